package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

type object = map[string]any

// Reply is an answer of the server.
type Reply struct {
	// Usage is 1,000 tokens in and 100 out unless it is set.
	Usage Usage
	// RetryAfter goes with an error, in seconds.
	RetryAfter int

	block         object
	stop, message string
	code          string
	status        int
	hangs         bool
}

// Usage counts tokens.
type Usage struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
}

func text(text, stop string) Reply {
	return Reply{block: object{"type": "text", "text": text}, stop: stop}
}

// Text ends the model's turn with a text.
func Text(words string) Reply { return text(words, "end_turn") }

// JSON is a structured answer.
func JSON(value any) Reply {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Text(string(encoded))
}

// ToolUse calls a tool.
func ToolUse(name string, input any) Reply {
	return Reply{block: object{"type": "tool_use", "name": name, "input": input}, stop: "tool_use"}
}

// Refusal declines to answer.
func Refusal() Reply { return text("", "refusal") }

// CutOff ends at the limit of tokens.
func CutOff(start string) Reply { return text(start, "max_tokens") }

// Error answers with a status such as 429, or 529 for overload.
func Error(status int) Reply { return Reply{status: status, message: "as the script says"} }

// Failure answers with a status, a message and, unless it is empty, an error code.
func Failure(status int, code, message string) Reply {
	return Reply{status: status, code: code, message: message}
}

func invalid(why string) Reply { return Reply{status: http.StatusBadRequest, message: why} }

// Hang answers nothing until the client gives up.
func Hang() Reply { return Reply{hangs: true} }

var errorTypes = map[int]string{
	400: "invalid_request_error", 401: "authentication_error", 403: "permission_error", 404: "not_found_error",
	429: "rate_limit_error", 504: "timeout_error", 529: "overloaded_error",
}

func (r Reply) write(w http.ResponseWriter, from *http.Request, request Request) {
	if r.hangs {
		<-from.Context().Done()
		return
	}
	failure := object{"type": cmp.Or(errorTypes[r.status], "api_error"), "message": r.message}
	if r.code != "" {
		failure["details"] = object{"error_code": r.code}
	}
	body := object{"type": "error", "error": failure}
	if r.status == 0 {
		block := r.block
		if r.stop == "tool_use" {
			block = object{"type": "tool_use", "id": fmt.Sprint("toolu_", len(request.Messages)), "name": block["name"], "input": block["input"]}
		}
		body = object{
			"id": fmt.Sprint("msg_", request.Number), "type": "message", "role": "assistant", "model": request.Model,
			"content":     []object{{"type": "thinking", "thinking": "", "signature": "signed"}, block},
			"stop_reason": r.stop, "stop_sequence": nil, "usage": cmp.Or(r.Usage, Usage{Input: 1000, Output: 100}),
		}
	}
	if r.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(r.RetryAfter))
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(r.status, http.StatusOK))
	_ = json.NewEncoder(w).Encode(body) // a client that has left needs no answer
}
