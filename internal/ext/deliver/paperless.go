package deliver

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver/call"
	"beleg/internal/ext/retry"
)

const (
	// One attempt asks about a task after firstPoll, and then after pauses that double up to lastPoll: 1.5 s in all.
	firstPoll, lastPoll = 100 * time.Millisecond, time.Second
	// longestTitle is paperless-ngx's limit.
	longestTitle = 128
)

// paperless speaks version 9 of paperless-ngx's API, which both 2.20 and 3.0 accept.
type paperless struct {
	base   string
	header http.Header
	tags   []int
}

func init() { constructors[config.TargetPaperless] = overHTTP(newPaperless) }

func newPaperless(t config.Target, base string, header http.Header) (Target, error) {
	header.Set("Accept", "application/json; version=9")
	if token := variable(t.SecretEnv); token != "" {
		header.Set("Authorization", "Token "+token)
	}
	return paperless{strings.TrimSuffix(strings.TrimRight(base, "/"), "/api"), header, t.Tags}, nil
}

func (p paperless) ask(ctx context.Context, method, path, media string, body []byte, answer any) error {
	_, err := p.askVersion(ctx, method, path, media, body, answer)
	return err
}

// askVersion also gives the server's version, as in "2.20.0".
func (p paperless) askVersion(ctx context.Context, method, path, media string, body []byte, answer any) (string, error) {
	header := p.header.Clone()
	if media != "" {
		header.Set("Content-Type", media)
	}
	got, err := call.Do(ctx, "paperless-ngx", method, p.base+path, header, body)
	switch {
	case got.Status == http.StatusNotAcceptable:
		err = call.Lasting("this paperless-ngx does not speak version 9 of the API, so it is too old or too new; 2.20 and 3.0 do")
	case got.Status == http.StatusUnauthorized:
		err = call.Lasting("paperless-ngx does not know the token; check the variable of secret_env")
	case got.Status == http.StatusForbidden:
		err = call.Lasting("the token's user lacks the permission %q in paperless-ngx", permissionFor(path))
	case got.Status == http.StatusBadRequest && method == http.MethodPost && answer == nil: // Check has sent no document.
		err = nil
	case err == nil && json.Unmarshal(got.Body, answer) != nil:
		err = call.Lasting("the answer is not that of paperless-ngx; check the URL")
	default:
		err = call.Explained(err, got, p.base, header)
	}
	return got.Header.Get("X-Version"), err
}

const uploadPath = "/api/documents/post_document/"

// permissionFor names it as the settings of a user do.
func permissionFor(path string) string {
	switch {
	case path == uploadPath:
		return "Document: Add"
	case strings.HasPrefix(path, "/api/tasks/"):
		return "PaperlessTask: View"
	}
	return "Document: View"
}

// Check tries each permission. An upload without a document is refused as incomplete only to a user who may upload.
func (p paperless) Check(ctx context.Context) (string, error) {
	_, version, err := p.find(ctx, nil)
	if err != nil {
		return "", err
	}
	var empty bytes.Buffer
	form := multipart.NewWriter(&empty)
	err = errors.Join(form.WriteField("title", "beleg doctor"), form.Close(),
		p.ask(ctx, http.MethodGet, "/api/tasks/?task_id=00000000-0000-0000-0000-000000000000", "", nil, new([]task)),
		p.ask(ctx, http.MethodPost, uploadPath, form.FormDataContentType(), empty.Bytes(), nil))
	return fmt.Sprintf("paperless-ngx %.20s lets the token view and add documents, and view tasks", version), err
}

// Deliver uploads only what is neither queued nor stored there, since version 3 would store it twice.
func (p paperless) Deliver(ctx context.Context, parcel Parcel, last Receipt) (Receipt, error) {
	var refusal error
	if last.Task != "" {
		receipt, err := p.await(ctx, last)
		if receipt != (Receipt{}) {
			return receipt, err
		}
		refusal = err // It may have been refused as a duplicate.
	}
	stored, version, err := p.find(ctx, parcel.PDF)
	switch {
	case stored != "" || err != nil:
		return Receipt{Reference: stored}, err
	case refusal != nil:
		return Receipt{}, refusal
	}
	// Version 2 refuses a second copy by itself, and would answer with every task that it has ever had.
	if !strings.HasPrefix(version, "2.") {
		if earlier, err := p.unnoted(ctx, parcel); earlier != (Receipt{}) || err != nil {
			return earlier, err
		}
	}
	return p.upload(ctx, parcel)
}

// task is an upload that paperless-ngx has taken.
type task struct {
	ID       string      `json:"task_id"`
	File     string      `json:"task_file_name"`
	Status   string      `json:"status"`
	Result   string      `json:"result"`
	Document json.Number `json:"related_document"`
}

func fileName(parcel Parcel) string { return parcel.ID + ".pdf" }

// unnoted looks for an upload whose task was lost to a crash or a broken connection. Its receipt is empty if there is none.
func (p paperless) unnoted(ctx context.Context, parcel Parcel) (Receipt, error) {
	var tasks []task
	if err := p.ask(ctx, http.MethodGet, "/api/tasks/?task_name=consume_file&name="+url.QueryEscape(fileName(parcel)), "", nil, &tasks); err != nil {
		return Receipt{}, err
	}
	succeeded := false
	for _, t := range tasks {
		switch status := strings.ToUpper(t.Status); {
		case t.File != fileName(parcel), status == "FAILURE", status == "REVOKED":
		case status == "SUCCESS":
			succeeded = true
		default:
			return Receipt{Task: t.ID}, nil
		}
	}
	if !succeeded {
		return Receipt{}, nil
	}
	// Either it was stored a moment ago, or someone has deleted it since.
	stored, _, err := p.find(ctx, parcel.PDF)
	return Receipt{Reference: stored}, err
}

// await gives an empty receipt for a task that has failed or is unknown.
func (p paperless) await(ctx context.Context, queued Receipt) (Receipt, error) {
	const unknownFor = time.Second // A task is listed only once a worker has been told of it.
	for wait := firstPoll; ; wait *= 2 {
		var tasks []task
		if err := p.ask(ctx, http.MethodGet, "/api/tasks/?task_id="+url.QueryEscape(queued.Task), "", nil, &tasks); err != nil {
			return queued, err
		}
		known := false
		for _, t := range tasks {
			if t.ID != queued.Task {
				continue
			}
			known = true
			switch status := strings.ToUpper(t.Status); {
			case status == "SUCCESS" && t.Document != "":
				return Receipt{Reference: t.Document.String()}, nil
			case status == "SUCCESS", status == "FAILURE", status == "REVOKED":
				return Receipt{}, call.Lasting("paperless-ngx has not stored it: %s %.300s", status, t.Result)
			}
		}
		if !known && wait > unknownFor {
			return Receipt{}, errors.New("paperless-ngx does not know the upload's task")
		}
		if wait > lastPoll {
			return queued, ErrQueued
		}
		if err := retry.Pause(ctx, wait); err != nil {
			return queued, err
		}
	}
}

// find looks a file up by its checksum, which is MD5 in version 2 and SHA-256 in version 3.
func (p paperless) find(ctx context.Context, content []byte) (id, version string, err error) {
	for _, sum := range []string{fmt.Sprintf("%x", sha256.Sum256(content)), fmt.Sprintf("%x", md5.Sum(content))} {
		var found struct{ Results []struct{ ID json.Number } }
		if version, err = p.askVersion(ctx, http.MethodGet, "/api/documents/?checksum__iexact="+sum, "", nil, &found); err != nil {
			return "", "", err
		}
		if len(found.Results) > 0 {
			return found.Results[0].ID.String(), version, nil
		}
	}
	return "", version, nil
}

func (p paperless) upload(ctx context.Context, parcel Parcel) (Receipt, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	errs := []error{form.WriteField("title", fmt.Sprintf("%.*s", longestTitle, parcel.Title))}
	if parcel.Date != "" {
		errs = append(errs, form.WriteField("created", parcel.Date))
	}
	for _, tag := range p.tags {
		errs = append(errs, form.WriteField("tags", strconv.Itoa(tag)))
	}
	file, err := form.CreateFormFile("document", fileName(parcel))
	if err == nil {
		_, err = file.Write(parcel.PDF)
	}
	if err := errors.Join(append(errs, err, form.Close())...); err != nil {
		return Receipt{}, err
	}
	var queued Receipt
	err = p.ask(ctx, http.MethodPost, uploadPath, form.FormDataContentType(), body.Bytes(), &queued.Task)
	if err == nil && queued.Task == "" {
		err = errors.New("paperless-ngx has named no task for the upload")
	}
	return queued, err
}
