package inbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beleg/internal/ext/config"
	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/mail"
)

// place is a folder or container with its links resolved. role says in a message what it is for.
type place struct{ role, location string }

// openChannels keeps every channel apart from the others, and from all that beleg writes.
func (in *Inbox) openChannels() error {
	others, err := in.ownPlaces()
	if err != nil {
		return err
	}
	for _, c := range in.settings.AllChannels() {
		from, err := in.openChannel(c)
		if err != nil {
			return refuse("the inbox's channel: %w", err)
		}
		this := place{"the channel", from.Location()}
		if err := this.apartFrom(others); err != nil {
			return err
		}
		if folder, ok := from.(*mail.Folder); ok {
			moved := place{"move_to", folder.Destination()}
			if i := slices.IndexFunc(others, func(o place) bool { return o.location == moved.location && o.role == this.role }); i >= 0 {
				return moved.overlap(others[i])
			}
			others = append(others, moved)
		}
		classifier, _ := in.settings.ClassifierNamed(c.Classifier) // Validate has found it.
		in.channels, others = append(in.channels, &channel{Source: from, classifier: classifier.Name}), append(others, this)
	}
	return nil
}

func (in *Inbox) openChannel(c config.Channel) (dropbox.Source, error) {
	if mail.IsLocation(c.From) {
		return mail.Open(c, in.leases)
	}
	from, err := dropbox.Open(c.From, dropbox.Options{Leases: in.leases})
	if err != nil {
		return nil, err
	}
	if err := dropbox.CheckTerm(from, in.settings.Lease.Duration); err != nil {
		return nil, fmt.Errorf("%s: %w", from.Location(), err)
	}
	return from, nil
}

// ownPlaces lists those that beleg writes to. The output's folders are among them, since each may be a link.
func (in *Inbox) ownPlaces() (places []place, err error) {
	add := func(role, location string) place {
		t, failed := dropbox.Open(location, dropbox.Options{})
		if err = errors.Join(err, failed); failed != nil {
			return place{}
		}
		places = append(places, place{role, t.Location()})
		return places[len(places)-1]
	}
	add("the output", in.area.Location())
	add("the output", in.below(finalFolder))
	add("the output", in.below(failedFolder))
	add("the data folder", in.storage.Folder())
	if folder, ok := in.storage.BlobFolder(); ok {
		add("the blob store", string(folder))
	}
	var passed []place
	for _, folder := range in.passedFolders() {
		passed = append(passed, add("the output", in.below(folder)))
	}
	for _, t := range in.targets {
		if t.Path == "" {
			continue
		}
		target := add("the target "+t.Name, t.Path)
		for _, p := range passed { // What is final is cleared out of these.
			if err == nil && within(target.location, p.location) {
				return nil, target.overlap(p)
			}
		}
	}
	return places, err
}

func (p place) apartFrom(others []place) error {
	for _, other := range others {
		if within(p.location, other.location) || within(other.location, p.location) {
			return p.overlap(other)
		}
	}
	return nil
}

func (p place) overlap(other place) error {
	return refuse("%s %s overlaps with %s %s; give each a folder of its own, and neither within the other", p.role, p.location, other.role, other.location)
}

// passedFolders lists those of the area that a document has left once it is final.
func (in *Inbox) passedFolders() []string {
	folders := []string{analysisFolder, config.LocalClassifier}
	for _, c := range in.settings.Classifiers {
		folders = append(folders, c.Name)
	}
	return folders
}

// below gives the location of one of the area's folders.
func (in *Inbox) below(folder string) string {
	root, server, remote := strings.Cut(in.area.Location(), "?endpoint=")
	if remote {
		return root + "/" + folder + "?endpoint=" + server
	}
	return filepath.Join(root, folder)
}

// within reports whether a location is another, or lies below it.
func within(inner, outer string) bool {
	if mail.IsLocation(inner) { // A mail folder's subfolders are not listed.
		return inner == outer
	}
	// Two paths may name one folder: through a mount, or on a disk that ignores case.
	if folder, err := os.Stat(outer); err == nil && filepath.IsAbs(inner) {
		for path := inner; path != filepath.Dir(path); path = filepath.Dir(path) {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, folder) {
				return true
			}
		}
	}
	a, serverA, _ := strings.Cut(filepath.ToSlash(inner), "?endpoint=")
	b, serverB, _ := strings.Cut(filepath.ToSlash(outer), "?endpoint=")
	return serverA == serverB && strings.HasPrefix(a+"/", strings.TrimSuffix(b, "/")+"/")
}
