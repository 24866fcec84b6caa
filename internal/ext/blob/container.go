package blob

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// azureVersion is the version of the REST API that [Container] speaks.
const azureVersion = "2023-11-03"

// Container gives what the SDK's clients for single blobs lack: listing and leases.
type Container struct{ azure azure }

// OpenContainer takes an azblob:// location as [Open] does.
func OpenContainer(location string) (*Container, error) {
	store, err := open(location)
	if err != nil {
		return nil, err
	}
	if s, ok := store.(categories); ok {
		if a, ok := s.objects.(azure); ok {
			return &Container{a}, nil
		}
	}
	return nil, errors.New("give a folder's path or azblob://CONTAINER")
}

// Location is the same for all ways to write the container's, and opens it again.
func (c *Container) Location() string {
	return fmt.Sprintf("%s?endpoint=%s", c.azure.place, strings.TrimSuffix(c.azure.endpoint.String(), "/"))
}

// Prefix is what the names of its blobs begin with.
func (c *Container) Prefix() string { return strings.TrimPrefix(c.azure.prefix+"/", "/") }

// Refusal is an answer of the service that is no success. It wraps one of this package's errors.
type Refusal struct {
	Status int
	Code   string
}

func (r *Refusal) Error() string { return r.Unwrap().Error() }
func (r *Refusal) Unwrap() error { return answerFault(r.Status, r.Code) }

// Do sends one request about a blob below the prefix, or without a name about the container. The caller closes the body.
func (c *Container) Do(ctx context.Context, method, name string, query url.Values, header map[string]string, body []byte) (*http.Response, error) {
	address := *c.azure.endpoint
	address.Path, address.RawPath = strings.TrimSuffix(address.Path, "/")+"/"+c.azure.bucket, ""
	if address.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20"); name != "" {
		address.Path += "/" + c.Prefix() + name
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, networkFault(err)
	}
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Header.Set("x-ms-version", azureVersion)
	request.Header.Set("x-ms-date", time.Now().UTC().Format(http.TimeFormat))
	if c.azure.key != nil {
		request.Header.Set("Authorization", c.sign(request))
	}
	response, err := c.azure.transport.Do(request)
	if err != nil {
		return nil, networkFault(err)
	}
	if response.StatusCode/100 != 2 {
		return nil, errors.Join(&Refusal{response.StatusCode, response.Header.Get("x-ms-error-code")}, response.Body.Close())
	}
	return response, nil
}

// sign is the scheme Shared Key.
func (c *Container) sign(r *http.Request) string {
	length := ""
	if r.ContentLength > 0 {
		length = strconv.FormatInt(r.ContentLength, 10)
	}
	lines := []string{r.Method, "", "", length, "", r.Header.Get("Content-Type"), "", "", r.Header.Get("If-Match"), "", "", ""}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if lower := strings.ToLower(name); strings.HasPrefix(lower, "x-ms-") {
			lines = append(lines, lower+":"+r.Header.Get(name))
		}
	}
	account, query := c.azure.key.AccountName(), r.URL.Query()
	lines = append(lines, "/"+account+r.URL.EscapedPath())
	for _, name := range slices.Sorted(maps.Keys(query)) {
		lines = append(lines, name+":"+query.Get(name))
	}
	key, _ := base64.StdEncoding.DecodeString(c.azure.secret) // The SDK has decoded it before.
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(strings.Join(lines, "\n")))
	return "SharedKey " + account + ":" + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
