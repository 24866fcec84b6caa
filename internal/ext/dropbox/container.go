package dropbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"beleg/internal/ext/blob"
)

// The terms that Azure grants.
const shortestLease, longestLease = 15 * time.Second, time.Minute

type container struct{ *blob.Container }

func openContainer(location string) (Box, error) {
	c, err := blob.OpenContainer(location)
	return container{c}, err
}

// CheckTerm refuses a term of lease that a box does not grant.
func CheckTerm(t Box, term time.Duration) error {
	if _, azure := t.(container); azure && (term < shortestLease || term > longestLease || term%time.Second != 0) {
		return errors.New("a container's blobs are leased for 15 to 60 whole seconds")
	}
	return nil
}

func (c container) send(ctx context.Context, method, name string, query url.Values, header map[string]string, body []byte) ([]byte, error) {
	response, err := c.Do(ctx, method, name, query, header, body)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func (c container) List(ctx context.Context) (files []File, err error) {
	err = c.Container.List(ctx, "", func(b blob.Listed) {
		if !ignored(b.Name) {
			files = append(files, File{Name: b.Name, Size: b.Size, Modified: b.Written, Changed: b.Written, Version: b.ETag})
		}
	})
	return files, err
}

// Claim proposes the lease's id, so that a lease whose answer was lost can still be released.
func (c container) Claim(ctx context.Context, file File, term time.Duration) (Claim, error) {
	var id [16]byte
	_, _ = rand.Read(id[:]) // It never fails.
	b := claimedBlob{c, file, fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])}
	err := b.lease(ctx, "acquire", ErrTaken, map[string]string{
		"x-ms-proposed-lease-id": b.id, "x-ms-lease-duration": strconv.Itoa(int(term.Seconds())), "If-Match": file.Version,
	})
	if errors.Is(err, blob.ErrUnavailable) {
		_ = b.Release(ctx)
	}
	return b, err
}

type claimedBlob struct {
	in   container
	file File
	id   string
}

// leaseFault gives conflict for any refusal that concerns the lease.
func leaseFault(err, conflict error) error {
	refusal, ok := errors.AsType[*blob.Refusal](err)
	switch {
	case ok && strings.HasPrefix(refusal.Code, "Lease"):
		return conflict
	case ok && refusal.Code == "ConditionNotMet", errors.Is(err, blob.ErrNotFound):
		return ErrChanged
	}
	return err
}

func (b claimedBlob) lease(ctx context.Context, action string, conflict error, header map[string]string) error {
	header["x-ms-lease-action"] = action
	_, err := b.in.send(ctx, http.MethodPut, b.file.Name, url.Values{"comp": {"lease"}}, header, nil)
	return leaseFault(err, conflict)
}

func (b claimedBlob) Renew(ctx context.Context) error {
	err := b.lease(ctx, "renew", ErrLost, map[string]string{"x-ms-lease-id": b.id})
	if errors.Is(err, ErrChanged) {
		return ErrLost
	}
	return err
}

func (b claimedBlob) Release(ctx context.Context) error {
	return b.lease(ctx, "release", ErrLost, map[string]string{"x-ms-lease-id": b.id})
}

func (b claimedBlob) held(ctx context.Context, method string) ([]byte, error) {
	content, err := b.in.send(ctx, method, b.file.Name, nil, map[string]string{"x-ms-lease-id": b.id, "If-Match": b.file.Version}, nil)
	return content, leaseFault(err, ErrLost)
}

func (b claimedBlob) Read(ctx context.Context) ([]byte, error) { return b.held(ctx, http.MethodGet) }

func (b claimedBlob) Delete(ctx context.Context) error {
	_, err := b.held(ctx, http.MethodDelete)
	return err
}

func (c container) Write(ctx context.Context, name string, content []byte, metadata map[string]string) error {
	header := map[string]string{"x-ms-blob-type": "BlockBlob"}
	if media := mime.TypeByExtension(path.Ext(name)); media != "" {
		header["Content-Type"] = media
	}
	for key, value := range metadata {
		header["x-ms-meta-"+key] = value
	}
	_, err := c.send(ctx, http.MethodPut, name, nil, header, content)
	return err
}

func (c container) Remove(ctx context.Context, name string) error {
	if _, err := c.send(ctx, http.MethodDelete, name, nil, nil, nil); !errors.Is(err, blob.ErrNotFound) {
		return err
	}
	return nil
}

func (c container) Probe(ctx context.Context) error { return probe(ctx, c) }
