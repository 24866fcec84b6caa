package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func TestOnlyTheNextCollectionIsPutOff(t *testing.T) {
	const usual = 123
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	percent := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	if prepare(); percent() <= usual {
		t.Fatalf("the collector waits for %d %% of growth", percent())
	}
	for percent() != usual { // Cleanups run a little after their collection.
		runtime.GC()
	}
}
