package inbox

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/store"
)

// Decision says who has decided on a document, and why. The reason may be empty.
type Decision struct{ By, Reason string }

// The actions of the logbook.
const (
	actionRelease store.Action = "inbox_release"
	actionCorrect store.Action = "inbox_correct"
	actionSplit   store.Action = "inbox_split"
	actionDismiss store.Action = "inbox_dismiss"
)

// log names a document only by its id, since no purge reaches the logbook.
func (by Decision) log(ctx context.Context, tx Tx, action store.Action, d Document, what string) error {
	message := reasonOf(strings.TrimSuffix(fmt.Sprintf("document %s: %s", d.ID, what), ": "), []string{by.Reason})
	return tx.AddLog(ctx, store.Log{At: store.At(time.Now()), Actor: by.By, Action: action, Message: message})
}

func (by Decision) entry(outcome store.Outcome, what string) store.Entry {
	return store.Entry{Stage: stageReview, Outcome: outcome, Message: reasonOf("by "+by.By, []string{what, by.Reason})}
}

// reasonOf joins those of its parts that say something.
func reasonOf(first string, more []string) string {
	return strings.Join(slices.DeleteFunc(append([]string{first}, more...), func(s string) bool { return strings.TrimSpace(s) == "" }), "; ")
}
