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
	ID, Type, Name, Modified field
	Deleted                  bool
	// Body is a System's list of bodies, and Paper a Body's list of papers.
	Body, Paper field
	AGS         field

	MainFile, AuxiliaryFile objects

	AccessURL, DownloadURL, FileName, MimeType, Size, SHA1Checksum, SHA512Checksum field

	Data  objects
	Links struct{ Next field }
	// Code is an error object's.
	Code field
}

// field is a string or a number. It is empty where the server has put a blank or "N/A" for a missing value.
type field string

func (f *field) UnmarshalJSON(data []byte) error {
	var text string
	var number json.Number
	if json.Unmarshal(data, &text) != nil && json.Unmarshal(data, &number) == nil {
		text = number.String()
	}
	if text = strings.TrimSpace(text); !strings.EqualFold(text, "N/A") {
		*f = field(text)
	}
	return nil
}

// objects is a list, which may come as its one object. An object may come as its URL.
type objects []object

func (o *objects) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '[':
		var items []objects
		err := json.Unmarshal(data, &items)
		*o = objects{}
		for _, item := range items {
			*o = append(*o, item...)
		}
		return err
	case '{':
		*o = objects{{}}
		return unmarshalLoosely(data, &(*o)[0])
	}
	var id field
	err := json.Unmarshal(data, &id)
	if id != "" {
		*o = objects{{ID: id, AccessURL: id}}
	}
	return err
}

// unmarshalLoosely passes over fields of an unexpected type, such as the empty array that PHP writes for an empty object.
func unmarshalLoosely(data []byte, o *object) error {
	err := json.Unmarshal(data, o)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// parseObject takes a bare array for a list's only page. It changes data.
func parseObject(url string, data []byte) (o object, err error) {
	// JSON forbids control characters within a string, and outside one a space does as well.
	for i, c := range data {
		data[i] = max(c, ' ')
	}
	if data = bytes.TrimLeft(data, "\ufeff "); bytes.HasPrefix(data, []byte("[")) {
		err = json.Unmarshal(data, &o.Data)
	} else {
		err = unmarshalLoosely(data, &o)
	}
	if err != nil {
		return o, gapf(BadOParl, url, "the answer is no valid JSON: %v", err)
	}
	return o, nil
}

// class is the last part of the type, which is the same in OParl 1.0 and 1.1.
func (o object) class() string {
	if !strings.Contains(string(o.Type), "oparl") {
		return ""
	}
	return path.Base(string(o.Type))
}

// listClass is that of a list's entries. Deleted ones may have none.
func (o object) listClass() string {
	for _, item := range o.Data {
		if !item.Deleted || item.class() != "" {
			return item.class()
		}
	}
	if o.Data == nil {
		return ""
	}
	return "Paper"
}

func (o object) ags() string {
	ags := strings.ReplaceAll(string(o.AGS), " ", "")
	if strings.Trim(ags, "0123456789") != "" {
		return ""
	}
	if len(ags) == 7 || len(ags) == 4 { // written as a number
		return "0" + ags
	}
	return ags
}

func (o object) fileURL() string { return string(cmp.Or(o.DownloadURL, o.AccessURL)) }

// attachment is a file of a budget paper.
type attachment struct {
	Paper, URL, Title string
	// Stamp changes with the file. It is empty if the server gives nothing to tell by.
	Stamp string `json:",omitempty"`
	// Skip is set for one that is not to be fetched.
	Skip links.Skip `json:",omitempty"`
	// Done is set once the file has been handed over since it last changed.
	Done bool
}

// attachments returns the files of a budget paper, and of any other paper those
// whose own name says that they are a budget.
func (o object) attachments() (found []attachment) {
	if o.Deleted {
		return nil
	}
	paper := string(o.Name)
	ofBudget := links.NamesBudget(paper)
	for _, f := range append(o.MainFile, o.AuxiliaryFile...) {
		name := string(f.Name + " " + f.FileName)
		if f.Deleted || f.fileURL() == "" || !ofBudget && !links.NamesBudget(name) {
			continue
		}
		a := attachment{Paper: string(o.ID), URL: f.fileURL(), Title: strings.Trim(paper+": "+string(f.Name), ": ")}
		if version := cmp.Or(f.SHA512Checksum, f.SHA1Checksum, f.Modified+o.Modified); version != "" {
			a.Stamp = string(version + " " + f.Size)
		}
		switch mime := strings.ToLower(string(f.MimeType)); {
		case links.NamesOther(name), links.NamesOther(paper):
			a.Skip = links.Accompanying
		case mime != "" && !strings.Contains(mime, "pdf") && !strings.Contains(mime, "zip") && !strings.Contains(mime, "octet"):
			a.Skip = OtherFormat
		}
		found = append(found, a)
	}
	return found
}
