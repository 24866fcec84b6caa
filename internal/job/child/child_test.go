package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "child":
		if err := Serve(os.Stdin, os.Stdout, misbehave); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	case "stranger":
		fmt.Println("beleg core 0")
	default:
		m.Run()
	}
}

func misbehave(ctx context.Context, r Request) Answer {
	switch r.Stage {
	case "crash":
		panic("out of order")
	case "hang":
		<-ctx.Done()
	case "hoard":
		hoard := bytes.Repeat([]byte{1}, 200<<20)
		<-ctx.Done()
		return Answer{Artifact: hoard}
	case "refuse":
		return Answer{Fault: &Fault{Class: "gap", Message: "no PDF"}}
	}
	return Answer{Artifact: bytes.Join(r.Inputs, []byte(r.Settings["glue"])), Facts: strconv.Itoa(os.Getpid())}
}

func newPool(t *testing.T, role string, timeout time.Duration) *Pool {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	pool := NewPool(Options{Command: []string{self, role}, Children: 1, Timeout: timeout, Memory: 100 << 20})
	t.Cleanup(pool.Close)
	return pool
}

// pid has the pool answer a sound request, and returns who did.
func pid(t *testing.T, pool *Pool) string {
	t.Helper()
	answer, err := pool.Compute(t.Context(), Request{Inputs: [][]byte{{0, 255}, nil, {'\n'}}, Settings: map[string]string{"glue": "+"}})
	if err != nil || string(answer.Artifact) != "\x00\xff++\n" {
		t.Fatalf("got %q, %v", answer.Artifact, err)
	}
	return answer.Facts
}

func TestChildOutlivesAFault(t *testing.T) {
	pool := newPool(t, "child", time.Hour)
	before := pid(t, pool)
	_, err := pool.Compute(t.Context(), Request{Stage: "refuse"})
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Class != "gap" || pid(t, pool) != before {
		t.Errorf("got %v, or another child", err)
	}
}

func TestBadJobEndsOnlyItself(t *testing.T) {
	pool := newPool(t, "child", time.Hour)
	for stage, want := range map[string]string{"crash": "panic: out of order", "hoard": "memory limit of 100 MiB", "hang": "time limit of 50ms"} {
		before := pid(t, pool)
		if stage == "hang" {
			pool.options.Timeout = 50 * time.Millisecond
		}
		if _, err := pool.Compute(t.Context(), Request{Stage: stage}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", stage, err, want)
		}
		if pool.options.Timeout = time.Hour; pid(t, pool) == before {
			t.Errorf("%s: the child was kept", stage)
		}
	}
}

func TestOtherProtocolIsRefused(t *testing.T) {
	if _, err := newPool(t, "stranger", time.Hour).Compute(t.Context(), Request{}); !errors.Is(err, errProtocol) {
		t.Errorf("got %v", err)
	}
}

func TestChildEndsWithItsParentEvenAtWork(t *testing.T) {
	in, parent := io.Pipe()
	go func() { _, _ = parent.Write([]byte("\x00\x00\x00\x1d" + `{"memory_limit":999999999999}`)) }()
	err := Serve(in, io.Discard, func(context.Context, Request) Answer {
		_ = parent.Close()
		<-t.Context().Done()
		return Answer{}
	})
	if err != nil {
		t.Error(err)
	}
}
