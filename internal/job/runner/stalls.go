package runner

import (
	"fmt"
	"sync"
)

// stallAfter is how many failures in a row separate a full or broken disk from a hiccup.
const stallAfter = 3

// stalls follows the chores without which no job gets anywhere, so that nobody waits for a node that cannot write.
type stalls struct {
	mu     sync.Mutex
	chores map[string]streak
}

type streak struct {
	count int
	last  error
}

// note takes how a chore has ended.
func (s *stalls) note(chore string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.chores == nil {
		s.chores = map[string]streak{}
	}
	if err == nil {
		delete(s.chores, chore)
	} else {
		s.chores[chore] = streak{s.chores[chore].count + 1, err}
	}
}

// cause is the error of a chore that keeps failing, or nil.
func (s *stalls) cause() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for chore, failures := range s.chores {
		if failures.count >= stallAfter {
			return fmt.Errorf("%s keeps failing; the work goes on with the next run: %w", chore, failures.last)
		}
	}
	return nil
}

// stuck says why waiting for this node might never end, or is nil.
func (r *Runner) stuck() error {
	if failure := r.reviewFailure.Load(); failure != nil {
		return *failure
	}
	return r.stalls.cause()
}

// lasting drops an outage of Postgres, which is waited out.
func (r *Runner) lasting(err error) error {
	if r.away(err) {
		return nil
	}
	return err
}
