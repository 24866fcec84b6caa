package fault

import (
	"strings"
	"testing"

	"beleg/internal/ext/store"
)

func TestPanicIsNotRetried(t *testing.T) {
	err := func(inputs []error) (err error) {
		defer Contain(&err)
		return inputs[0]
	}(nil)
	if got := Classify(err); got.Class != string(store.Failed) || !strings.Contains(got.Message, "fault_test.go:") {
		t.Errorf("got %+v", got)
	}
}
