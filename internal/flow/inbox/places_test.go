package inbox_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/job/runner"
)

func TestFoldersThatContainEachOtherAreRefused(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	driver := must(o.data.Start(t.Context(), driver.Options{Options: runner.Options{Config: o.Config}}))
	defer func() { must(0, driver.Stop()) }()
	from, to, join := o.Inbox.From, o.Inbox.To, filepath.Join
	link, linkedOutput := join(t.TempDir(), "link"), t.TempDir()
	must(0, errors.Join(os.Symlink(from, link), os.Symlink(from, join(linkedOutput, "final"))))
	target := func(path string) []config.Target {
		return []config.Target{{Name: "archive", Type: config.TargetFolder, Path: path}}
	}
	for name, change := range map[string]func(*config.Inbox){
		"the same folder":                 func(s *config.Inbox) { s.To = from },
		"output in the channel":           func(s *config.Inbox) { s.To = join(from, "done") },
		"channel in the output":           func(s *config.Inbox) { s.From = join(to, "scans") },
		"through a link":                  func(s *config.Inbox) { s.To = join(link, "new", "done") },
		"by a relative path":              func(s *config.Inbox) { s.To = must(filepath.Rel(must(os.Getwd()), join(from, "done"))) },
		"final/ is a link to the channel": func(s *config.Inbox) { s.To = linkedOutput },
		"data in the channel":             func(s *config.Inbox) { s.From, s.To = filepath.Dir(o.data.Folder()), t.TempDir() },
		"channel in the data":             func(s *config.Inbox) { s.From = join(o.data.Folder(), "blobs") },
		"channel in a channel":            func(s *config.Inbox) { s.Channels = []config.Channel{{From: join(link, "paid")}} },
		"target in the channel":           func(s *config.Inbox) { s.Targets = target(join(from, "archive")) },
		"target where files are cleared":  func(s *config.Inbox) { s.Targets = target(join(to, "analysis")) },
	} {
		settings := o.Inbox
		change(&settings)
		if _, err := inbox.Open(t.Context(), driver, settings, nil); !errors.As(err, new(inbox.Refusal)) || !strings.Contains(fmt.Sprint(err), "overlaps") {
			t.Errorf("%s: %v", name, err)
		}
	}
	o.Inbox.To, o.Inbox.Targets = from+" done", target(join(from+" done", "archive"))
	must(inbox.Open(t.Context(), driver, o.Inbox, nil))
}
