package config

import (
	"fmt"

	"beleg/internal/paper/pdf"
)

// TokenVariable holds the token of the web pages and the API.
const TokenVariable = "BELEG_TOKEN"

// Serve says where and to whom the pages and the API are served. docs/reference.md explains each setting.
type Serve struct {
	Listen       string   `toml:"listen"`
	Hosts        []string `toml:"hosts"`
	MaxUploadMiB int64    `toml:"max_upload_mib"`
}

func defaultServe() Serve { return Serve{Listen: "127.0.0.1:8080", MaxUploadMiB: 512} }

func (s Serve) validate() error {
	if s.MaxUploadMiB < 1 || s.MaxUploadMiB > pdf.MaxMiB {
		return fmt.Errorf("serve.max_upload_mib must be between 1 and %d", pdf.MaxMiB)
	}
	return nil
}
