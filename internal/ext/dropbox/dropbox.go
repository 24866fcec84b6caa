// Package dropbox is a place with named files that several runners share: a folder, or a container of Azure Blob Storage.
package dropbox

import (
	"context"
	"errors"
	"strings"
	"time"
)

// Why a file cannot be had, or kept.
var (
	// ErrTaken is a lease that another holds.
	ErrTaken = errors.New("another runner holds it")
	// ErrLost is a lease that has gone to another.
	ErrLost = errors.New("the lease has been lost")
	// ErrChanged is a file that is gone, or no longer as it was listed.
	ErrChanged = errors.New("the file has changed")
	// ErrBusy is a file that a program has open for writing.
	ErrBusy = errors.New("it is still being written")
)

// File is an entry of a box.
type File struct {
	// Name has slashes between its folders.
	Name     string
	Size     int64
	Modified time.Time
	// Changed is the later of Modified and the time of the last change that no program can date back, where that is known.
	Changed time.Time
	// Version changes whenever the content does.
	Version string
	// Fault says why the entry cannot be taken.
	Fault error
	// Whole is set where an entry appears only once it is complete, as a mail on its server does.
	Whole bool
}

// Source is a place that files are taken from. It is safe for concurrent use, also by several processes.
type Source interface {
	// List gives the files at any depth, without those whose names mark them as unfinished or as a system's own.
	List(ctx context.Context) ([]File, error)
	// Claim leases a file as it was listed.
	Claim(ctx context.Context, file File, term time.Duration) (Claim, error)
	// Location is the same for all ways to name the place, and has no credentials.
	Location() string
}

// Box is a source that can also be written to.
type Box interface {
	Source
	// Write makes a file appear whole. Metadata may be nil, and is ASCII.
	Write(ctx context.Context, name string, content []byte, metadata map[string]string) error
	// Remove deletes a file with its metadata. One that is not there is no error.
	Remove(ctx context.Context, name string) error
	// Probe returns an error if nothing can be written.
	Probe(ctx context.Context) error
}

// Lease is the sole right to something until its term ends.
type Lease interface {
	// Renew starts the term again, or returns [ErrLost].
	Renew(ctx context.Context) error
	Release(ctx context.Context) error
}

// Claim is a leased file. It must be released, also after Delete.
type Claim interface {
	Lease
	// Read gives the content, or [ErrBusy] if a program is known to have the file open for writing.
	Read(ctx context.Context) ([]byte, error)
	// Delete removes the file, if the lease holds and the file is as it was listed and read.
	Delete(ctx context.Context) error
}

// Open takes a folder's path or an azblob:// URL. Only to list and claim in a folder are the options needed.
func Open(location string, options Options) (Box, error) {
	if strings.Contains(location, "://") || strings.Contains(strings.ToLower(location), "accountkey=") {
		return openContainer(location)
	}
	return openFolder(location, options)
}

// ignored knows the names that programs give to what they are still writing, those of systems' own files, and settings.
func ignored(name string) bool {
	name = strings.ToLower(name[strings.LastIndexByte(name, '/')+1:])
	for _, suffix := range []string{".tmp", ".part", ".partial", ".filepart", ".crdownload", ".toml"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	hidden := strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".pdf")
	return hidden || name == "" || name == "thumbs.db" || name == "desktop.ini" || strings.HasPrefix(name, "._") || strings.HasPrefix(name, "~$")
}
