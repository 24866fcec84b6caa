package blob

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"net/url"
	"time"
)

func (a azure) list(ctx context.Context, folder string, visit func(string, int64, time.Time)) error {
	query := url.Values{"restype": {"container"}, "comp": {"list"}, "prefix": {a.name(folder) + "/"}}
	for {
		response, err := (&Container{a}).Do(ctx, http.MethodGet, "", query, nil, nil)
		if err != nil {
			return err
		}
		var page struct {
			Blobs []struct {
				Name    string
				Size    int64  `xml:"Properties>Content-Length"`
				Written string `xml:"Properties>Last-Modified"`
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
			visit(a.place.key(b.Name), b.Size, written)
		}
		if query.Set("marker", page.NextMarker); page.NextMarker == "" {
			return nil
		}
	}
}
