package call

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

var markup = regexp.MustCompile(`(?is)<style.*?</style>|<script.*?</script>|<[^>]*>`)

// Explained adds to an error what the refusal says, in one short line. Since a server may repeat the request, the parts of its
// address and the values of its headers are blanked out.
func Explained(err error, refusal Answer, address string, sent http.Header) error {
	const longest, shortestSecret = 300, 6
	if err == nil {
		return nil
	}
	text := string(refusal.Body)
	if strings.Contains(refusal.Header.Get("Content-Type"), "html") {
		text = markup.ReplaceAllString(text, " ")
	}
	var secrets []string
	if u, err := url.Parse(address); err == nil {
		password, _ := u.User.Password()
		parts := strings.Join([]string{u.EscapedPath(), u.Path, u.RawQuery, password}, "/")
		for _, values := range u.Query() {
			secrets = append(secrets, values...)
		}
		secrets = append(append(secrets, password), strings.FieldsFunc(parts, func(r rune) bool { return strings.ContainsRune("/&=", r) })...)
	}
	for name, values := range sent {
		if name != "Content-Type" && name != "Accept" {
			secrets = append(secrets, strings.Fields(strings.Join(values, " "))...)
		}
	}
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "…")
		}
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool { return !unicode.IsGraphic(r) || unicode.IsSpace(r) })
	if len(words) == 0 {
		return err
	}
	return fmt.Errorf("%w; it says: %.*s", err, longest, strings.Join(words, " "))
}

// Reach connects to a URL's server, or to the proxy for it, and sends no request.
func Reach(ctx context.Context, service, address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return CheckURL(address)
	}
	if proxy, err := http.ProxyFromEnvironment(&http.Request{URL: u}); err == nil && proxy != nil {
		u = proxy
	}
	dial := new(net.Dialer).DialContext
	if u.Scheme == "https" {
		dial = new(tls.Dialer).DialContext
	}
	conn, err := dial(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme)))
	if err != nil {
		return unanswered(service, err)
	}
	return conn.Close()
}
