// Package release says which build of Rouse this is.
package release

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Version is replaced by the linker when the Makefile finds a tag, or is given a VERSION.
var Version = "0.1.0-dev"

// Describe returns the lines that a bug report needs.
func Describe() string {
	recorded := map[string]string{"vcs.revision": "unknown"}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			recorded[setting.Key] = setting.Value
		}
	}
	commit := recorded["vcs.revision"]
	if recorded["vcs.modified"] == "true" {
		commit += " with uncommitted changes"
	}
	return fmt.Sprintf("version   %s\ncommit    %s\ngo        %s\nplatform  %s/%s\n", Version, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
