// Package deliver sends things to other systems.
package deliver

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"beleg/internal/ext/deliver/call"
)

// Webhook is a receiver of Standard Webhooks. Its errors never quote the URL, which may be a secret.
type Webhook struct {
	URL string
	// Secret is "whsec_" and a key in base64. Without one, messages go unsigned.
	Secret string
	// Header is sent too.
	Header http.Header
}

// Sign gives the value of the header webhook-signature.
func Sign(secret, id string, at time.Time, body []byte) (string, error) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil {
		return "", call.Lasting("the webhook's secret must be whsec_ and a key in base64")
	}
	mac := hmac.New(sha256.New, key)
	mac.Write(fmt.Appendf(nil, "%s.%d.%s", id, at.Unix(), body))
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)), nil
}

// Post sends JSON once. The id must be the same in each attempt, so that the receiver can drop repeats.
func (w Webhook) Post(ctx context.Context, id string, at time.Time, body []byte) error {
	header := http.Header{}
	maps.Copy(header, w.Header)
	header.Set("Content-Type", "application/json")
	header.Set("webhook-id", id)
	header.Set("webhook-timestamp", strconv.FormatInt(at.Unix(), 10))
	if w.Secret != "" {
		signature, err := Sign(w.Secret, id, at, body)
		if err != nil {
			return err
		}
		header.Set("webhook-signature", signature)
	}
	answer, err := call.Do(ctx, "the webhook", http.MethodPost, w.URL, header, body)
	return call.Explained(err, answer, w.URL, header)
}
