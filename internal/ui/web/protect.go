package web

import (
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
	next = s.authenticate(http.NewCrossOriginProtection().Handler(next))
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
		if !s.answersTo(r.Host) {
			http.Error(w, "beleg does not answer to this host name; add it to serve.hosts", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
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
