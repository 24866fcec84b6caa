package blob

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Listed is a blob of a [Container].
type Listed struct {
	// Name is that below the container's prefix.
	Name, ETag string
	Size       int64
	Written    time.Time
}

func (a azure) list(ctx context.Context, folder string, visit func(string, int64, time.Time)) error {
	return (&Container{a}).List(ctx, folder+"/", func(b Listed) { visit(b.Name, b.Size, b.Written) })
}

// List visits the blobs whose names begin with start.
func (c *Container) List(ctx context.Context, start string, visit func(Listed)) error {
	query := url.Values{"restype": {"container"}, "comp": {"list"}}
	if prefix := c.Prefix() + start; prefix != "" {
		query.Set("prefix", prefix)
	}
	for {
		response, err := c.Do(ctx, http.MethodGet, "", query, nil, nil)
		if err != nil {
			return err
		}
		var page struct {
			Blobs []struct {
				Name    string
				Size    int64  `xml:"Properties>Content-Length"`
				Written string `xml:"Properties>Last-Modified"`
				Tag     string `xml:"Properties>Etag"`
				Type    string `xml:"Properties>ResourceType"`
			} `xml:"Blobs>Blob"`
			NextMarker string
		}
		if err := errors.Join(xml.NewDecoder(response.Body).Decode(&page), response.Body.Close()); err != nil {
			return networkFault(err)
		}
		for _, b := range page.Blobs {
			written, err := http.ParseTime(b.Written)
			if err != nil {
				return networkFault(err)
			}
			if b.Type != "directory" {
				visit(Listed{strings.TrimPrefix(b.Name, c.Prefix()), `"` + strings.Trim(b.Tag, `"`) + `"`, b.Size, written})
			}
		}
		if query.Set("marker", page.NextMarker); page.NextMarker == "" {
			return nil
		}
	}
}
