// Package docintel speaks to Azure Document Intelligence.
package docintel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver/call"
	"beleg/internal/ext/retry"
)

// Version is that of the API.
const Version = "2024-11-30"

const (
	service = "Document Intelligence"
	// Without a word from the service, the pauses between two polls double from firstPoll to lastPoll.
	firstPoll, lastPoll = 250 * time.Millisecond, 5 * time.Second
	patience            = 30 * time.Minute
)

// Classify has a classifier split a PDF, and returns the service's JSON for [Parts].
func Classify(ctx context.Context, at config.Azure, pdf []byte) ([]byte, error) {
	return run(ctx, at, "documentClassifiers", "&split=auto", pdf)
}

// Analyse has a model read a PDF, and returns the service's JSON for [Read].
func Analyse(ctx context.Context, at config.Azure, pdf []byte) ([]byte, error) {
	return run(ctx, at, "documentModels", "", pdf)
}

func run(ctx context.Context, at config.Azure, collection, options string, pdf []byte) ([]byte, error) {
	key := strings.TrimSpace(os.Getenv(at.KeyEnv))
	if key == "" {
		return nil, call.Lasting("%s needs its key in %s", service, at.KeyEnv)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("%s has not finished in %s", service, patience))
	defer cancel()
	header := http.Header{"Ocp-Apim-Subscription-Key": {key}}
	posted := header.Clone()
	posted.Set("Content-Type", "application/pdf")
	address := fmt.Sprintf("%s/documentintelligence/%s/%s:analyze?api-version=%s%s", strings.TrimRight(at.Endpoint, "/"), collection, url.PathEscape(at.ID), Version, options)
	answer, err := call.Do(ctx, service, http.MethodPost, address, posted, pdf)
	if err != nil {
		return nil, err
	}
	operation := answer.Header.Get("Operation-Location")
	if origin(operation) != origin(address) {
		return nil, call.Lasting("%s names no operation at its own endpoint, and the key is sent nowhere else", service)
	}
	return await(ctx, operation, header, call.RetryAfter(answer.Header))
}

func origin(address string) string {
	u, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, ":443")
}

// await sits out being throttled, since starting again would be paid for again.
func await(ctx context.Context, operation string, header http.Header, asked time.Duration) ([]byte, error) {
	const mostFaults = 5
	for wait, faults := firstPoll, 0; ; wait = min(2*wait, lastPoll) {
		if err := retry.Pause(ctx, max(wait, asked)); err != nil {
			return nil, err
		}
		answer, err := call.Do(ctx, service, http.MethodGet, operation, header, nil)
		if asked = call.RetryAfter(answer.Header); err != nil {
			if later, ok := errors.AsType[*retry.Error](err); ok {
				asked = time.Until(later.NotBefore)
			} else if faults++; faults == mostFaults {
				return nil, err
			}
			continue
		}
		var state struct {
			Status string
			Error  struct {
				Code, Message string
				Inner         struct{ Message string } `json:"innererror"`
			}
		}
		if err := json.Unmarshal(answer.Body, &state); err != nil {
			return nil, fmt.Errorf("read the answer of %s: %w", service, err)
		}
		failure := fmt.Sprintf("%s ended with %q: %.100s %.300s %.300s", service, state.Status, state.Error.Code, state.Error.Message, state.Error.Inner.Message)
		switch {
		case state.Status == "succeeded":
			return answer.Body, nil
		case state.Status == "notStarted", state.Status == "running":
		case state.Error.Code == "InternalServerError", state.Error.Code == "ServiceUnavailable":
			return nil, errors.New(failure)
		default:
			return nil, call.Lasting("%s", strings.TrimSpace(failure))
		}
	}
}
