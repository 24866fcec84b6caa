package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/retry"
)

// channel is a place that files are dropped into.
type channel struct {
	dropbox.Source
	classifier string
	// seen has the files of the last listing, by name.
	seen map[string]*listedFile
}

// listedFile is what a runner remembers of a file that it has not taken yet.
type listedFile struct {
	dropbox.File
	in *channel
	// first is when its name was first listed, and steady when its version was.
	first, steady time.Time
	// why it is still there. It is not looked at before rest, and awaited says whether a run stays for it.
	why      error
	rest     time.Time
	awaited  bool
	failures int
	// held is set while this runner is at work on it.
	held bool
	// taken is since when another runner has been holding it.
	taken time.Time
}

func (s *listedFile) is(f dropbox.File) bool {
	return s.Version == f.Version && s.Changed.Equal(f.Changed)
}

// unchanged is for how long the file has been as it is: since one of its own times, or under our eyes if that clock is ahead.
func (s *listedFile) unchanged(since time.Time) time.Duration {
	return max(time.Since(since), time.Since(s.steady))
}

// list keeps what is known of the files that are still there.
func (c *channel) list(ctx context.Context) error {
	files, err := c.List(ctx)
	if err != nil {
		return fmt.Errorf("list %s: %w", c.Location(), err)
	}
	now, seen := time.Now(), map[string]*listedFile{}
	for _, f := range files {
		s := c.seen[f.Name]
		if s == nil {
			s = &listedFile{in: c, first: now, steady: now}
		} else if !s.is(f) {
			s = &listedFile{in: c, first: s.first, steady: now, held: s.held}
		}
		s.File, seen[f.Name] = f, s
	}
	c.seen = seen
	return nil
}

// claimed is what has come of a file.
type claimed struct {
	listedFile
	err error
}

// pass lists the channels and claims their files, the oldest first. It holds at most a batch of them at a time, and does not
// wait for the last ones, so a slow file blocks only its own place. It reports whether there may be more to do soon.
// A channel that cannot be listed does not hold up the others.
func (in *Inbox) pass(ctx context.Context) (more bool, err error) {
	for len(in.claimed) > 0 {
		in.collect()
	}
	var due []*listedFile
	for _, c := range in.channels {
		if failed := c.list(ctx); failed != nil {
			err, c.seen = errors.Join(err, failed), nil
		}
		for _, s := range c.seen {
			if !s.held && !time.Now().Before(s.rest) {
				due = append(due, s)
			}
		}
	}
	slices.SortFunc(due, func(a, b *listedFile) int {
		return cmp.Or(a.Modified.Compare(b.Modified), strings.Compare(a.Name, b.Name))
	})
	for _, s := range due {
		if in.holding == in.settings.Batch {
			in.collect()
		}
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		s.held = true
		in.holding++
		go func(s listedFile) {
			in.claimed <- claimed{s, contained(func() error { return in.claim(ctx, &s) })}
			in.runner.Progressed()
		}(*s)
	}
	for _, c := range in.channels {
		for _, s := range c.seen {
			more = more || s.awaited
		}
	}
	return more || in.holding > 0, err
}

// collect waits for one of the files that are held.
func (in *Inbox) collect() {
	c := <-in.claimed
	in.holding--
	if s := c.in.seen[c.Name]; s != nil {
		if s.held = false; s.is(c.File) {
			in.remember(s, c.err)
		} else {
			s.awaited = true
		}
	}
}

func (in *Inbox) claim(ctx context.Context, s *listedFile) error {
	if s.Fault != nil {
		return s.Fault
	}
	if most := in.runner.Options.Fetch.MaxMiB; s.Size > most<<20 {
		return fmt.Errorf("it is larger than fetch.max_mib, which is %d", most)
	}
	if blob.IsBlob(path.Join(filepath.ToSlash(s.in.Location()), s.Name)) {
		return errors.New("it belongs to a data folder or backup of beleg")
	}
	// Even a file that looks complete may go on, with an incremental update.
	if !s.Whole && s.unchanged(s.Modified) < in.settings.Settle.Duration {
		return errSettling
	}
	term := in.settings.Lease.Duration
	claim, err := s.in.Claim(ctx, s.File, term)
	if err != nil {
		return err
	}
	return dropbox.Hold(ctx, claim, term, func(ctx context.Context) error {
		content, err := claim.Read(ctx)
		if err == nil {
			err = in.admit(ctx, s, content)
		}
		if err != nil {
			return err
		}
		return claim.Delete(ctx)
	})
}

var errSettling = fmt.Errorf("%w, or has been a moment ago", dropbox.ErrBusy)

// remember decides when a file is looked at again, so that one that always fails takes no turn from the others.
func (in *Inbox) remember(s *listedFile, err error) {
	now, settings := time.Now(), in.runner.Options
	repeated, untried := fmt.Sprint(s.why) == fmt.Sprint(err), s.why == nil || errors.Is(s.why, errSettling)
	s.why, s.rest, s.awaited = err, now.Add(settings.Node.Poll.Duration), true
	if !errors.Is(err, dropbox.ErrTaken) {
		s.taken = time.Time{}
	}
	later, postponed := errors.AsType[*notBefore](err)
	switch {
	case err == nil:
		// The same name and version again is another file.
		s.rest, s.first, s.steady = now, now, now
	case errors.Is(err, dropbox.ErrTaken):
		if s.taken.IsZero() {
			s.taken = now
		}
		// If its holder has crashed, it comes free within a term.
		s.awaited = now.Sub(s.taken) <= in.settings.Lease.Duration+time.Second
	case errors.Is(err, errSettling):
		// A run does not stay for a file that keeps growing.
		s.awaited = s.steady.Sub(s.first) < in.settings.Settle.Duration
	case errors.Is(err, dropbox.ErrBusy), errors.Is(err, dropbox.ErrChanged):
		// A slow machine may spend all that time on the first try.
		s.awaited = untried || now.Sub(s.first) < in.settings.Settle.Duration+settings.Node.Poll.Duration
	case errors.Is(err, dropbox.ErrLost), errors.Is(err, context.Canceled):
	case postponed:
		s.rest, s.awaited = later.at, later.at.Sub(now) <= settings.Retry.Patience.Duration
	default:
		s.failures++
		s.rest, s.awaited = now.Add(retry.Backoff(settings.Retry.Backoff.Duration, s.failures)), false
		if !repeated {
			in.log.Warn("a file stays in the inbox", "channel", s.in.Location(), "name", s.Name, "why", err)
		}
	}
}

// Left is a file that is still in its channel.
type Left struct {
	Channel string `json:"channel"`
	Name    string `json:"name"`
	Reason  string `json:"reason"`
}

func (in *Inbox) left() []Left {
	left := []Left{}
	for _, c := range in.channels {
		for _, s := range c.seen {
			if s.why != nil && !errors.Is(s.why, dropbox.ErrTaken) {
				left = append(left, Left{c.Location(), s.Name, s.why.Error()})
			}
		}
	}
	slices.SortFunc(left, func(a, b Left) int { return strings.Compare(a.Channel+a.Name, b.Channel+b.Name) })
	return left
}
