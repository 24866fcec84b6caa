package llm

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
)

// The errors that asking again does not fix.
var (
	ErrOff = errors.New("models are off; they need models.enabled = true and " + config.KeyVariable)
	// ErrLimit is a call that was not made for its cost. Where the next day's budget will do, it comes within a [retry.Error].
	ErrLimit = errors.New("the spending limit is reached")
	// ErrRejected lasts until the setup changes: a wrong key, an unknown model, a request that is too large.
	ErrRejected = errors.New("the service rejects the request")
	// ErrNoAnswer is a call that was paid for and gave nothing of use. The next three are kinds of it.
	ErrNoAnswer  = errors.New("the model gave no usable answer")
	ErrRefused   = fmt.Errorf("%w: it refused", ErrNoAnswer)
	ErrCutOff    = fmt.Errorf("%w: it was cut off", ErrNoAnswer)
	ErrMalformed = fmt.Errorf("%w: it is not in the form that was asked for", ErrNoAnswer)
)

// longestPause bounds a Retry-After.
const longestPause = 18 * time.Hour

func classify(model string, err error) error {
	answer, ok := errors.AsType[*anthropic.Error](err)
	if !ok {
		return &retry.Error{Err: fmt.Errorf("ask %s: %w", model, err)}
	}
	what := fmt.Sprintf("status %d %s %.200q", answer.StatusCode, answer.Type(), answer.Message)
	switch code := answer.StatusCode; {
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return fmt.Errorf("ask %s: %w: %s; check %s", model, ErrRejected, what, config.KeyVariable)
	case code < http.StatusInternalServerError && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout && code != http.StatusConflict:
		return fmt.Errorf("ask %s: %w: %s; check the settings under [models]", model, ErrRejected, what)
	}
	temporary := &retry.Error{Err: fmt.Errorf("ask %s: %s", model, what)}
	if pause := retry.After(answer.Response.Header, time.Now(), longestPause); pause > 0 {
		temporary.NotBefore = time.Now().Add(pause)
	}
	return temporary
}

// costsNothing reports whether a failed call surely was not worked on. One that timed out may have been.
func costsNothing(err error) bool {
	_, answered := errors.AsType[*anthropic.Error](err)
	op, ok := errors.AsType[*net.OpError](err)
	return answered || ok && op.Op == "dial"
}

func stopError(reason anthropic.StopReason) error {
	switch reason {
	case anthropic.StopReasonEndTurn, anthropic.StopReasonToolUse:
		return nil
	case anthropic.StopReasonRefusal:
		return ErrRefused
	}
	return ErrCutOff
}
