// Package call makes single requests to services that the user has set up, and gives their errors a class.
// No error quotes a URL or a header, since each may hold a secret. An answer's body is quoted only by [Explained].
package call

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"beleg/internal/ext/retry"
)

const (
	// answerTime is the upper end of what Standard Webhooks recommend. A large request gets a second more for each slowestRate bytes.
	answerTime       = 30 * time.Second
	slowestRate      = 256 << 10
	mostBytes        = 512 << 20
	longestWait      = 24 * time.Hour
	mostRefusalBytes = 64 << 10
)

// Lasting is an error that another attempt would meet again.
func Lasting(format string, args ...any) error {
	return &retry.Rejected{Message: fmt.Sprintf(format, args...)}
}

// Answer is a success, or beside an error the beginning of a refusal.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

// CheckURL refuses what is no http or https URL.
func CheckURL(address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Lasting("the URL must begin with http:// or https:// and a host")
	}
	return nil
}

// Do follows no redirect. service names the other side in errors.
func Do(ctx context.Context, service, method, address string, header http.Header, body []byte) (Answer, error) {
	if err := CheckURL(address); err != nil {
		return Answer{}, fmt.Errorf("call %s: %w", service, err)
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return Answer{}, unanswered(service, err)
	}
	request.Header = header
	client := http.Client{
		Timeout:       answerTime + time.Duration(len(body)/slowestRate)*time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, unanswered(service, err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		said, _ := io.ReadAll(io.LimitReader(response.Body, mostRefusalBytes)) // The status is the error.
		return Answer{response.StatusCode, response.Header, said}, refused(service, response)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, mostBytes))
	if err != nil {
		return Answer{}, unanswered(service, err)
	}
	return Answer{response.StatusCode, response.Header, content}, nil
}

func unanswered(service string, err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("call %s: %w", service, err)
}

func refused(service string, response *http.Response) error {
	code := response.StatusCode
	err := fmt.Errorf("%s answered %d %s", service, code, http.StatusText(code))
	switch wait := RetryAfter(response.Header); {
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return Lasting("%v; check the secret", err)
	case code < http.StatusInternalServerError && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout:
		return Lasting("%v", err)
	case wait > 0:
		return &retry.Error{NotBefore: time.Now().Add(wait), Err: err}
	}
	return err
}

// RetryAfter reads that header, as seconds or as a date. It is 0 without one.
func RetryAfter(header http.Header) time.Duration {
	return retry.After(header, time.Now(), longestWait)
}
