package config

import "strings"

// lower puts the words of closed lists into small letters.
func (c *Config) lower() {
	for i := range c.Inbox.Classifiers {
		lower(&c.Inbox.Classifiers[i].Engine)
	}
	for i := range c.Inbox.Models {
		lower(&c.Inbox.Models[i].Engine)
	}
	for i := range c.Inbox.Targets {
		lower(&c.Inbox.Targets[i].Type)
	}
}

func lower[T ~string](word *T) { *word = T(strings.ToLower(string(*word))) }
