package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

// LoginPath is the link that gives a browser the server's own token. Only a server without [Options.Token] takes it.
func (s *Server) LoginPath() string { return "/?token=" + s.token }

// authenticate lets a request through that has the token or needs none.
func (s *Server) authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.options.Token == "" && r.URL.Path == "/" && s.isToken(r.URL.Query().Get("token")) {
			http.SetCookie(w, &http.Cookie{Name: cookieName(r), Value: s.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
			http.Redirect(w, r, "/", http.StatusSeeOther) // This takes the token out of the address bar.
			return
		}
		switch {
		case s.hasToken(r) || s.isPublic(r):
			next.ServeHTTP(w, r)
		case s.options.Token == "":
			w.Header().Set("WWW-Authenticate", `Bearer realm="beleg"`)
			http.Error(w, "open the link that 'beleg serve' printed when it started, or give that link's token as a bearer token", http.StatusUnauthorized)
		default:
			w.Header().Set("WWW-Authenticate", `Basic realm="beleg", charset="UTF-8"`)
			http.Error(w, "give the token, as the password or as a bearer token", http.StatusUnauthorized)
		}
	})
}

// cookieName has the port, since the servers of one host share their cookies.
func cookieName(r *http.Request) string { return "beleg-token-" + (&url.URL{Host: r.Host}).Port() }

func (s *Server) hasToken(r *http.Request) bool {
	if cookie, err := r.Cookie(cookieName(r)); err == nil && s.isToken(cookie.Value) {
		return true
	}
	_, given, basic := r.BasicAuth()
	if !basic {
		given = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	}
	return s.isToken(given)
}

func (s *Server) isToken(given string) bool {
	want, got := sha256.Sum256([]byte(s.token)), sha256.Sum256([]byte(given))
	return subtle.ConstantTimeCompare(want[:], got[:]) == 1
}

// isPublic lets the machine's other users read an installation that has only budgets. With an inbox no route is public,
// since a dropped budget's text reaches documents, pictures, search, exports and the status.
func (s *Server) isPublic(r *http.Request) bool {
	if r.URL.Path == "/healthz" {
		return true
	}
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	if !reads || s.options.Token != "" || s.options.Inbox != nil || strings.Contains(r.URL.Path, "/inbox") {
		return false
	}
	dropped, err := s.operator.Any(r.Context())
	return err == nil && !dropped
}
