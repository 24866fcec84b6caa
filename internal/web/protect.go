package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// formLimit bounds the body of each request that is no upload.
const formLimit = 1 << 20

// policy lets a page load nothing from elsewhere, and run no script of a document's making.
const policy = "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

func (s *Server) protect(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		limit := int64(formLimit)
		if r.URL.Path == "/upload" || r.URL.Path == apiPrefix+"/documents" {
			limit += s.options.Serve.MaxUploadMiB << 20
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		switch {
		case !s.answersTo(r.Host):
			http.Error(w, "beleg does not answer to this host name; add it to serve.hosts", http.StatusMisdirectedRequest)
		case r.URL.Path != "/healthz" && !s.authorized(r):
			header.Set("WWW-Authenticate", `Basic realm="beleg", charset="UTF-8"`)
			http.Error(w, "give the token, as the password or as a bearer token", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo keeps another site from reaching the server by pointing a name of its own at it. An address cannot be pointed.
func (s *Server) answersTo(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return address.IsLoopback() || s.options.Token != ""
	}
	return slices.ContainsFunc(append([]string{"localhost"}, s.options.Hosts...), func(name string) bool { return strings.EqualFold(name, host) })
}

func (s *Server) authorized(r *http.Request) bool {
	_, given, basic := r.BasicAuth()
	if !basic {
		given = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	}
	want, got := sha256.Sum256([]byte(s.options.Token)), sha256.Sum256([]byte(given))
	return s.options.Token == "" || subtle.ConstantTimeCompare(want[:], got[:]) == 1
}
