// Command beleg reads municipal budgets from PDF and proves each figure by the document's own sums.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"beleg/internal/ui/cli"
)

// gcPercent trades memory for CPU time. Reading makes much short-lived garbage beside a small
// live heap, which Go's default of 100 would collect every few pages.
const gcPercent = 400

func main() { os.Exit(run()) }

func run() int {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal ends the work in order, and a second one at once.
	context.AfterFunc(ctx, stop)
	return cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
}
