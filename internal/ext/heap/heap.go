// Package heap makes it cheaper for a short process to grow its heap.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// expected is what a budget of a thousand pages allocates, which then needs no collection at all.
	expected = 96 << 20
	// smallestHeap is the size from which Go reckons its first collection.
	smallestHeap = 4 << 20
)

var once sync.Once

// Prepare asks for huge pages and puts off the next collection. It takes no memory yet, and works once in a process.
// Page faults and early collections otherwise cost a tenth of the time that a budget takes to read.
func Prepare() { once.Do(prepare) }

func prepare() {
	usual := debug.SetGCPercent(-1)
	if usual < 0 {
		return
	}
	// The advice sticks to addresses, so it is given for a block that is never touched, and freed for the heap to grow into.
	adviseHugePages(make([]byte, expected))
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	debug.SetGCPercent(max(usual, int(100*expected/max(stats.HeapAlloc, smallestHeap))))
	// The next collection finds this pointer unreachable.
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
