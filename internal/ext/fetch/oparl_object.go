package fetch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"beleg/internal/ext/fetch/links"
)

// object holds what is needed of any OParl object or list page.
type object struct {
	ID, Type, Name string
	Deleted        bool
	// Body is a System's list of bodies, and Paper a Body's list of papers.
	Body, Paper string
	AGS         json.RawMessage

	MainFile      *object
	AuxiliaryFile []object

	AccessURL, DownloadURL, FileName, MimeType string

	Data  []object
	Links struct{ Next string }
}

// parseObject passes over fields of an unexpected type, such as the empty array
// that PHP writes for an empty object.
func parseObject(url string, data []byte) (object, error) {
	var o object
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &o)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return o, gapf(BadOParl, url, "the answer is no valid JSON: %v", err)
	}
	return o, nil
}

// class is the last part of the type, which is the same in OParl 1.0 and 1.1.
func (o object) class() string {
	if !strings.Contains(o.Type, "oparl") {
		return ""
	}
	return path.Base(o.Type)
}

func (o object) ags() string {
	ags := strings.ReplaceAll(strings.Trim(string(o.AGS), `"`), " ", "")
	if strings.Trim(ags, "0123456789") != "" {
		return ""
	}
	if len(ags) == 7 || len(ags) == 4 { // written as a number
		return "0" + ags
	}
	return ags
}

// attachment is a budget file of a paper.
type attachment struct {
	Paper, URL, Title string
	// Done is set once the file has been handed over since its paper last changed.
	Done bool
}

// attachments returns the files of a budget paper, and of any other paper those
// whose own name says that they are a budget.
func (o object) attachments() []attachment {
	if o.Deleted {
		return nil
	}
	files := o.AuxiliaryFile
	if o.MainFile != nil {
		files = append([]object{*o.MainFile}, files...)
	}
	var found []attachment
	for _, f := range files {
		url, name := cmp.Or(f.DownloadURL, f.AccessURL), f.Name+" "+f.FileName
		mime := strings.ToLower(f.MimeType)
		mayBePDF := mime == "" || strings.Contains(mime, "pdf") || strings.Contains(mime, "zip") || strings.Contains(mime, "octet-stream")
		wanted := links.NamesBudget(o.Name) && !links.NamesOther(name) || links.NamesBudget(name) && !links.NamesOther(o.Name)
		if wanted && mayBePDF && !f.Deleted && url != "" {
			found = append(found, attachment{Paper: o.ID, URL: url, Title: strings.Trim(o.Name+": "+f.Name, ": ")})
		}
	}
	return found
}
