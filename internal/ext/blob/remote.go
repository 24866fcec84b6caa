package blob

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	// attempts rides out a hiccup. A longer outage is left to the caller, which can do other work meanwhile.
	attempts = 3
	// connectTime separates a distant server from one that is not there.
	connectTime = 10 * time.Second
	// stallTime separates a slow transfer, which may take any time, from one in which no byte moves.
	stallTime = time.Minute
)

func newTransport() *http.Transport {
	dialer := net.Dialer{Timeout: connectTime}
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return watchedConn{conn, stallTime}, nil
		},
		TLSHandshakeTimeout: connectTime,
		IdleConnTimeout:     stallTime / 2,
		MaxIdleConnsPerHost: 16,
		DisableCompression:  true,
	}
}

// watchedConn fails when it stalls. Traffic in either direction counts, since no answer is due during an upload.
type watchedConn struct {
	net.Conn
	patience time.Duration
}

func (c watchedConn) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.patience)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

func (c watchedConn) Write(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.patience)); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}

// answerFault words a server's refusal. It leaves out the server's own text, which may quote the credentials.
func answerFault(status int, code string) error {
	if strings.ContainsFunc(code, func(r rune) bool { return (r < 'A' || r > 'Z') && (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		code = ""
	}
	answer := fmt.Sprintf("%d %s", status, cmp.Or(code, http.StatusText(status)))
	switch {
	case code == "NoSuchKey", code == "BlobNotFound":
		return ErrNotFound
	case code == "NoSuchBucket":
		return fmt.Errorf("%w: there is no such bucket; create it, or correct its name", ErrRefused)
	case code == "ContainerNotFound":
		return fmt.Errorf("%w: there is no such container; create it, or correct its name", ErrRefused)
	case status >= 500, status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests, code == "RequestTimeout":
		return fmt.Errorf("%w: it answers %s", ErrUnavailable, answer)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("%w: it answers %s; check the credentials, their permissions and this machine's clock", ErrRefused, answer)
	}
	return fmt.Errorf("%w: it answers %s; check the endpoint and the URL's options", ErrRefused, answer)
}

// networkFault is a request that got no answer. Its URL adds nothing to the name of the blob.
func networkFault(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}
