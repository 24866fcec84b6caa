package child

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// memoryPoll is the time between two looks at a working child's memory.
const memoryPoll = 25 * time.Millisecond

// Serve is the child's side. It answers requests until in ends, which it notices also in the middle of
// one, so that no child outlives its parent. The process must exit when it returns: compute may still be running.
func Serve(in io.Reader, out io.Writer, compute func(context.Context, Request) Answer) error {
	if _, err := io.WriteString(out, Greeting); err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(context.Background())
	defer end(nil)
	requests := make(chan requestHead)
	go func() { end(receive(ctx, bufio.NewReader(in), requests)) }()
	for w := bufio.NewWriter(out); ctx.Err() == nil; {
		select {
		case head := <-requests:
			answer, err := within(ctx, head.MemoryLimit, func() Answer { return compute(ctx, head.Request) })
			if err == nil {
				err = send(w, answer, answer.Artifact)
			}
			if err != nil {
				end(err)
			}
		case <-ctx.Done():
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func receive(ctx context.Context, r io.Reader, requests chan<- requestHead) error {
	for {
		var head requestHead
		if err := readHead(r, &head); err != nil {
			return err
		}
		for range head.InputCount {
			input, err := readFrame(r)
			if err != nil {
				return err
			}
			head.Inputs = append(head.Inputs, input)
		}
		select {
		case requests <- head:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// within gives up on work once the process holds more than limit bytes. PDFium's memory counts too,
// because it lies in Go's heap. Collection begins well below the limit, so that garbage does not reach it.
func within(ctx context.Context, limit int64, work func() Answer) (Answer, error) {
	debug.SetMemoryLimit(limit / 4 * 3)
	done := make(chan Answer, 1)
	go func() { done <- work() }()
	ticker := time.NewTicker(memoryPoll)
	defer ticker.Stop()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for {
		select {
		case answer := <-done:
			return answer, nil
		case <-ctx.Done():
			return Answer{}, ctx.Err()
		case <-ticker.C:
			if metrics.Read(samples); samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(limit) {
				return Answer{}, fmt.Errorf("it needs more than the memory limit of %d MiB", limit>>20)
			}
		}
	}
}
