package llm

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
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

// ErrQuota is a spend limit or an empty account at the service. It comes within a [retry.Error] that has a time.
var ErrQuota = errors.New("the account at the service has no credit left or has reached its spend limit")

const (
	// longestPause bounds a Retry-After.
	longestPause = 18 * time.Hour
	// quotaPause is the time between two looks at whether someone has raised the limit.
	quotaPause = time.Hour
)

// quotaWords are looked for in an error's type, code and message, since some of these answers have nothing but the message.
var quotaWords = regexp.MustCompile(`(?i)billing|spend.limit|credit.balance|API usage limit`)

func isQuota(answer *anthropic.Error) bool {
	return answer.StatusCode == http.StatusPaymentRequired ||
		answer.StatusCode < http.StatusInternalServerError && quotaWords.MatchString(fmt.Sprintln(answer.Type(), answer.Details.ErrorCode, answer.Message))
}

// WaitsForQuota gives the time of the next attempt if err is an [ErrQuota].
func WaitsForQuota(err error) (until time.Time, ok bool) {
	if temporary, ok := errors.AsType[*retry.Error](err); ok && errors.Is(err, ErrQuota) {
		return temporary.NotBefore, true
	}
	return time.Time{}, false
}

func classify(model string, err error) error {
	answer, ok := errors.AsType[*anthropic.Error](err)
	if !ok {
		return &retry.Error{Err: fmt.Errorf("ask %s: %w", model, err)}
	}
	what := fmt.Sprintf("status %d %s %.200q", answer.StatusCode, answer.Type(), answer.Message)
	pause := retry.After(answer.Response.Header, time.Now(), longestPause)
	switch code := answer.StatusCode; {
	case isQuota(answer):
		return &retry.Error{NotBefore: time.Now().Add(max(pause, quotaPause)), Err: fmt.Errorf("ask %s: %w: %s; add credit or raise the limit there", model, ErrQuota, what)}
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return fmt.Errorf("ask %s: %w: %s; check %s", model, ErrRejected, what, config.KeyVariable)
	case code < http.StatusInternalServerError && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout && code != http.StatusConflict:
		return fmt.Errorf("ask %s: %w: %s; check the settings under [models]", model, ErrRejected, what)
	}
	temporary := &retry.Error{Err: fmt.Errorf("ask %s: %s", model, what)}
	if pause > 0 {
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
