package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"beleg/internal/ui/export"
)

// releaseTag is set by the linker, in cmd/beleg-release.
var releaseTag string

func version() string {
	if releaseTag != "" {
		return releaseTag
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}

// build is what 'beleg version' prints.
type build struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() build {
	return build{version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
}

func (b build) String() string { return fmt.Sprintf("beleg %s, %s, %s", b.Version, b.Go, b.Platform) }

func (a *app) versionCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use: "version", Short: "Print the version and the platform", Args: takes("only flags", 0, 0),
		RunE: func(*cobra.Command, []string) error {
			return a.printTextOrJSON(format, thisBuild(), []string{thisBuild().String()})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}
