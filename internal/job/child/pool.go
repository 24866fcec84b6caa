package child

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Options describe the children of a [Pool].
type Options struct {
	// Command starts a process that calls [Serve]. It may be another build than the caller.
	Command  []string
	Children int
	// Timeout bounds one request, and Memory a child's bytes while it works.
	Timeout time.Duration
	Memory  int64
}

// Pool keeps children between requests, and starts one only when it is needed. It is safe for concurrent use.
type Pool struct {
	options Options
	// tokens has a token for each request at work, and idle the children between two.
	tokens chan struct{}
	idle   chan *process
}

// NewPool makes a pool with no child yet.
func NewPool(options Options) *Pool {
	return &Pool{options, make(chan struct{}, options.Children), make(chan *process, options.Children)}
}

// Compute has a child answer a request. The stage's own error is a [*Fault]. After any other
// the child has been ended, and the next request gets a new one.
func (p *Pool) Compute(ctx context.Context, request Request) (Answer, error) {
	select {
	case p.tokens <- struct{}{}:
		defer func() { <-p.tokens }()
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
	c, err := p.take()
	if err != nil {
		return Answer{}, fmt.Errorf("start a child process: %w", err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, p.options.Timeout, fmt.Errorf("it takes longer than the time limit of %s", p.options.Timeout))
	defer cancel()
	spare := context.AfterFunc(ctx, c.kill)
	answer, err := c.ask(requestHead{request, len(request.Inputs), p.options.Memory})
	if killed := !spare(); killed {
		_ = c.end() // Its last words are only that it was killed.
		return Answer{}, context.Cause(ctx)
	}
	if err != nil {
		if words := c.end(); words != "" && !errors.Is(err, errProtocol) {
			err = errors.New(words)
		}
		return Answer{}, fmt.Errorf("the child process ended: %w", err)
	}
	p.idle <- c
	if answer.Fault != nil {
		return Answer{}, answer.Fault
	}
	return answer, nil
}

func (p *Pool) take() (*process, error) {
	select {
	case c := <-p.idle:
		return c, nil
	default:
		return start(p.options.Command)
	}
}

// Close ends the children. No request may be at work.
func (p *Pool) Close() {
	for len(p.idle) > 0 {
		_ = (<-p.idle).end() // An idle child has nothing to lose.
	}
}
