// Package lazy puts off work that every start of the program would do, and most would not need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on first use, and panics then if it is malformed.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
