package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver/call"
)

// ErrUnconfigured is a target that has no address. Its delivery is skipped.
var ErrUnconfigured = errors.New("it is not configured")

// ErrQueued is a parcel that a target has taken and not yet stored. That is no failure, however long it lasts.
var ErrQueued = errors.New("it is queued there, and not stored yet")

// Parcel is a document on its way to a target. All of it is the same in each attempt.
type Parcel struct {
	// ID is fit to be a file's name.
	ID string
	// Title and Date are for people. Date is a day in ISO 8601, or empty.
	Title, Date string
	At          time.Time
	// Record is the result as JSON.
	PDF, Record []byte
	// Originals has the file that the PDF was made of and the mail that it came with, by extensions like ".xml".
	Originals map[string][]byte
}

// Receipt is what a target has said of a parcel so far.
type Receipt struct {
	// Task is set while the target has taken the parcel but not yet stored it.
	Task string `json:"task,omitempty"`
	// Reference is the parcel's id in the target.
	Reference string `json:"reference,omitempty"`
}

// Target is a system that takes documents. It knows nothing of other targets, or of what happens to a document afterwards.
type Target interface {
	// Deliver makes one attempt, and may be called again for the same parcel. Its receipt is kept, also beside an error,
	// and comes back in the next attempt. A receipt with a Task asks for that attempt at once.
	Deliver(ctx context.Context, p Parcel, last Receipt) (Receipt, error)
	// Check finds out whether a delivery could work, and delivers nothing. It says what it has tried.
	Check(ctx context.Context) (string, error)
}

// constructors has one for each type, entered by that type's file.
var constructors = map[config.TargetType]func(t config.Target, address string) (Target, error){}

// New makes the target that the settings describe. It reads secrets from the environment, and connects to nothing.
func New(t config.Target) (Target, error) {
	address := cmp.Or(t.URL, t.Path, variable(t.URLEnv))
	switch {
	case address == "" && t.URLEnv != "" && t.Required: // A forgotten variable must not let a document past it.
		return unable{fmt.Errorf("%s is not set", t.URLEnv)}, nil
	case address == "" && t.URLEnv != "":
		return unable{fmt.Errorf("%w: %s is not set", ErrUnconfigured, t.URLEnv)}, nil
	case address == "":
		return unable{ErrUnconfigured}, nil
	}
	return constructors[t.Type](t, address)
}

// overHTTP gives a constructor a checked address and the configured headers.
func overHTTP(construct func(config.Target, string, http.Header) (Target, error)) func(config.Target, string) (Target, error) {
	return func(t config.Target, address string) (Target, error) {
		if err := call.CheckURL(address); err != nil {
			return nil, err
		}
		header, err := headerOf(t)
		if err != nil { // Unlike a target that nobody has set up, this one is meant to get the document.
			return unable{err}, nil //nolint:nilerr // Each delivery fails with it, and the other targets go on.
		}
		return construct(t, address, header)
	}
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// unable answers each parcel with the same error.
type unable struct{ why error }

func (u unable) Deliver(_ context.Context, _ Parcel, last Receipt) (Receipt, error) {
	return last, u.why
}

func (u unable) Check(context.Context) (string, error) { return "", u.why }
