// Package llmtest is a server on the loopback interface that speaks the Messages API and answers from a script.
package llmtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"beleg/internal/ext/config"
)

// Key is the one that the server accepts.
const Key = "test-key"

// Server records each request and answers it.
type Server struct {
	URL string

	mu       sync.Mutex
	requests []Request
}

// Start serves until the test ends. Calls of answer never overlap.
func Start(t testing.TB, answer func(Request) Reply) *Server {
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, refusal := parse(r)
		if refusal != nil {
			refusal.write(w, r, request)
			return
		}
		s.record(&request, answer).write(w, r, request)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Server) record(request *Request, answer func(Request) Reply) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	request.Number = len(s.requests)
	s.requests = append(s.requests, *request)
	return answer(*request)
}

// Script answers with each reply in turn, and rejects any further request.
func Script(replies ...Reply) func(Request) Reply {
	return func(r Request) Reply {
		if r.Number >= len(replies) {
			return invalid("the script has no more replies")
		}
		return replies[r.Number]
	}
}

// Requests lists the well-formed ones so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Settings turn the models on and point them here.
func (s *Server) Settings() config.Models {
	m := config.Default().Models
	m.Enabled, m.BaseURL, m.Key = true, s.URL, Key
	return m
}

// TOML is the same for a configuration file. [Key] must be put into the environment.
func (s *Server) TOML() string {
	return fmt.Sprintf("[models]\nenabled = true\nbase_url = %q\n", s.URL)
}

// parse refuses what the service would.
func parse(r *http.Request) (request Request, refusal *Reply) {
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, &request)
	}
	request.Body = string(body)
	switch {
	case r.Method != http.MethodPost || r.URL.Path != "/v1/messages":
		return request, new(Error(http.StatusNotFound))
	case r.Header.Get("Authorization") != "Bearer "+Key:
		return request, new(Error(http.StatusUnauthorized))
	case err != nil:
		return request, new(invalid(err.Error()))
	case r.Header.Get("Anthropic-Version") == "" || request.Model == "" || request.MaxTokens < 1 || len(request.Messages) == 0:
		return request, new(invalid("anthropic-version, model, max_tokens and messages are required"))
	case !request.answersEachTool():
		return request, new(invalid("each tool_use needs its tool_result in the next message"))
	}
	return request, nil
}
