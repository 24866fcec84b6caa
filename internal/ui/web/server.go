// Package web serves the pages and the JSON API. Each handler parses a request, calls one function and renders.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
)

//go:embed pages static german.toml messages.toml
var files embed.FS

// Options configure a [Server].
type Options struct {
	config.Config
	Version string
	// Token, if set, must come with each request but that for /healthz. Without one, the server makes its own: see [Server.LoginPath].
	Token string
	// Hosts are the names that the server answers to, besides localhost and addresses.
	Hosts []string
	// Inbox is the one that this node works, or nil.
	Inbox *inbox.Inbox
	// Log is told of faults. It may be nil.
	Log *slog.Logger
}

// Server is an [http.Handler].
type Server struct {
	http.Handler
	options Options
	// token is that of the options, or else a random one.
	token    string
	driver   *driver.Driver
	data     *driver.Data
	library  *browse.Library
	operator inbox.Operator
	layouts  map[language]layouts
	status   statusMemo
	// slots lets few lookups run at once, in the order of asking. All at once would make each as slow as the slowest.
	slots chan struct{}
}

// New makes the server of a running driver.
func New(driver *driver.Driver, options Options) (*Server, error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s := &Server{options: options, driver: driver, data: driver.Data, library: browse.New(driver), operator: inbox.OperatorOf(driver)}
	s.token = cmp.Or(options.Token, rand.Text())
	s.slots = make(chan struct{}, slotsPerCore*runtime.GOMAXPROCS(0))
	var err error
	if s.layouts, err = parseLayouts(); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.FileServerFS(files))
	s.routePages(mux)
	s.routeForms(mux)
	s.routeReview(mux)
	s.routeAPI(mux)
	s.Handler = s.protect(s.measure(mux))
	return s, nil
}

// slotsPerCore leaves room for lookups that wait for the database or the blobs.
const slotsPerCore = 2

// inTurn runs a lookup when its turn has come.
func inTurn[T any](ctx context.Context, s *Server, look func() (T, error)) (found T, err error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		return look()
	case <-ctx.Done():
		return found, ctx.Err()
	}
}

// Serve answers until ctx ends, and then lets the requests at work finish for a moment.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const headerTime, idleTime, grace = 10 * time.Second, 2 * time.Minute, 3 * time.Second
	server := &http.Server{Handler: s, ReadHeaderTimeout: headerTime, IdleTimeout: idleTime, ErrorLog: slog.NewLogLogger(s.options.Log.Handler(), slog.LevelWarn)}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(ending); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
