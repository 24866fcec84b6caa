// Package robots reads robots.txt as RFC 9309 defines it.
package robots

import (
	"bytes"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// MaxSize is how much of a file is read. The RFC asks for at least 500 KiB.
const MaxSize = 512 << 10

// maxDelay keeps an absurd Crawl-delay from closing a host for good.
const maxDelay = 5 * time.Minute

// Rules are what a robots.txt says to one agent. The zero value allows everything.
type Rules struct {
	rules []rule
	// Delay is the Crawl-delay, which is no part of the RFC but a common wish.
	Delay time.Duration
	// Sitemaps are the URLs of the Sitemap lines, which belong to no group.
	Sitemaps []string
}

type rule struct {
	pattern string
	allow   bool
}

// Parse merges the groups that name the product token agent, or, if there is
// none, those for "*". It skips lines that it does not understand.
func Parse(data []byte, agent string) Rules {
	if len(data) > MaxSize {
		// A rule cut in two would match more than it was meant to.
		data = data[:bytes.LastIndexAny(data[:MaxSize+1], "\r\n")+1]
	}
	var own, anyone Rules
	var named, forOwn, forAnyone, inRules bool
	text := strings.TrimPrefix(string(data), "\ufeff")
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		if key == "sitemap" {
			own.Sitemaps = append(own.Sitemaps, value)
			anyone.Sitemaps = own.Sitemaps
		}
		if key == "user-agent" {
			if inRules {
				forOwn, forAnyone, inRules = false, false, false
			}
			forOwn = forOwn || strings.EqualFold(productToken(value), agent)
			forAnyone = forAnyone || value == "*"
			named = named || forOwn
			continue
		}
		inRules = inRules || key == "allow" || key == "disallow"
		if forOwn {
			own.add(key, value)
		}
		if forAnyone {
			anyone.add(key, value)
		}
	}
	if named {
		return own
	}
	return anyone
}

func productToken(s string) string {
	rest := strings.TrimLeft(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz_-")
	return strings.TrimSuffix(strings.ToLower(s), rest)
}

func (r *Rules) add(key, value string) {
	switch {
	case value == "":
	case key == "allow", key == "disallow":
		body, anchored := strings.CutSuffix(value, "$")
		pattern := normalize(body, "$")
		if anchored {
			pattern += "$"
		}
		r.rules = append(r.rules, rule{pattern, key == "allow"})
	case key == "crawl-delay":
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
			r.Delay = time.Duration(min(seconds, maxDelay.Seconds()) * float64(time.Second))
		}
	}
}

// Allows reports whether u may be fetched: the longest matching rule decides,
// and Allow wins a tie.
func (r Rules) Allows(u *url.URL) bool {
	path := normalize(u.RequestURI(), "*$")
	if path == "/robots.txt" {
		return true
	}
	allowed, longest := true, -1
	for _, rule := range r.rules {
		n := len(rule.pattern)
		if (n > longest || n == longest && rule.allow) && matches(rule.pattern, path) {
			allowed, longest = rule.allow, n
		}
	}
	return allowed
}

// matches takes each piece between stars at its first place, so it never backtracks.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	piece, pattern, more := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, piece)
	for ok && more {
		if piece, pattern, more = strings.Cut(pattern, "*"); !more && anchored {
			return strings.HasSuffix(path, piece)
		}
		_, path, ok = strings.Cut(path, piece)
	}
	return ok && (!anchored || path == "")
}

// normalize gives each octet one spelling. Reserved characters keep theirs,
// since "%2F" is not "/"; those in literal are encoded to lose their special meaning.
func normalize(s, literal string) string {
	const reserved = ":/?#[]@!$&'()*+,;="
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		c, encoded := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, encoded, i = byte(n), true, i+2
			}
		}
		unreserved := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0
		if unreserved || !encoded && strings.IndexByte(reserved, c) >= 0 && strings.IndexByte(literal, c) < 0 {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
