package blob

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Open returns the store at a location, which is one of
//
//	a folder's path, or file:///PATH
//	s3://BUCKET[/PREFIX][?endpoint=URL&region=NAME&path_style=BOOL&credentials=machine]
//	azblob://CONTAINER[/PREFIX][?endpoint=URL&account=NAME]
//
// Credentials come from the environment. Open connects to nothing, so its errors are mistakes in the setup.
// They never repeat the location, in case a secret has been put into it.
func Open(location string) (Store, error) {
	store, err := open(location)
	if err != nil {
		return nil, fmt.Errorf("blob store: %w", err)
	}
	return store, nil
}

func open(location string) (Store, error) {
	switch lower := strings.ToLower(location); {
	case location == "":
		return nil, errors.New("the location is empty")
	case strings.Contains(lower, "accountkey="), strings.Contains(lower, "sharedaccesssignature="):
		return nil, errors.New("a connection string belongs in AZURE_STORAGE_CONNECTION_STRING; the location is azblob://CONTAINER")
	case strings.Contains(location, "://"):
	case strings.HasPrefix(lower, "s3:"), strings.HasPrefix(lower, "azblob:"):
		return nil, errors.New("the URL needs two slashes, as in s3://BUCKET")
	default:
		return Folder(location), nil
	}
	u, err := url.Parse(location)
	if err != nil || u.User != nil || u.Fragment != "" {
		return nil, errors.New("the URL is malformed or holds credentials; write s3://BUCKET/PREFIX or azblob://CONTAINER/PREFIX, and put credentials in the environment")
	}
	switch u.Scheme {
	case "file":
		return openFolder(u)
	case "s3":
		return openS3(u)
	case "azblob":
		return openAzure(u)
	}
	return nil, fmt.Errorf("unknown scheme %q; use a folder, s3://BUCKET or azblob://CONTAINER, and name a server of your own with ?endpoint=URL", u.Scheme)
}

func openFolder(u *url.URL) (Store, error) {
	if u.Host != "" && u.Host != "localhost" || u.Path == "" || u.RawQuery != "" {
		return nil, errors.New("a folder's URL is file:///PATH, with three slashes and no options")
	}
	folder := filepath.FromSlash(u.Path)
	if filepath.VolumeName(folder[1:]) != "" { // file:///C:/blobs
		folder = folder[1:]
	}
	return Folder(folder), nil
}

// place is a bucket or container, and the prefix of the keys in it.
type place struct{ scheme, bucket, prefix string }

// parsePlace refuses unknown options, because a mistyped endpoint would send the blobs to the public cloud.
func parsePlace(u *url.URL, known ...string) (place, url.Values, error) {
	if u.Host == "" || strings.Contains(u.Host, ":") {
		return place{}, nil, fmt.Errorf("%s:// must be followed by the name of a bucket or container; a server is named with ?endpoint=URL", u.Scheme)
	}
	options, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return place{}, nil, errors.New("the URL's options are malformed; write ?NAME=VALUE&NAME=VALUE")
	}
	for name, values := range options {
		if !slices.Contains(known, name) {
			return place{}, nil, fmt.Errorf("the URL has an unknown option; %s:// takes %s, and credentials come from the environment", u.Scheme, strings.Join(known, ", "))
		}
		if len(values) != 1 || values[0] == "" {
			return place{}, nil, fmt.Errorf("the option %s needs exactly one value", name)
		}
	}
	return place{u.Scheme, u.Host, path.Clean("/" + u.Path)[1:]}, options, nil
}

func (p place) name(key string) string { return path.Join(p.prefix, key) }

func (p place) key(name string) string { return strings.TrimPrefix(name[len(p.prefix):], "/") }

func (p place) String() string { return p.scheme + "://" + path.Join(p.bucket, p.prefix) }

func parseEndpoint(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return nil, errors.New("the endpoint must be http://HOST[:PORT] or https://HOST[:PORT], without credentials or options")
	}
	return u, nil
}
