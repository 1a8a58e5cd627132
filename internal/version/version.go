// Package version says which release of Ackord is running.
package version

import (
	"runtime/debug"
	"sync"
)

// Version is set with -ldflags "-X github.com/ackord/ackord/internal/version.Version=v1.2.3".
var Version string

var buildInfo = sync.OnceValues(debug.ReadBuildInfo)

// String returns Version, else the module version that Go recorded in the binary, else "dev".
func String() string {
	info, _ := buildInfo()
	return choose(Version, info)
}

func choose(linked string, info *debug.BuildInfo) string {
	switch {
	case linked != "":
		return linked
	case info != nil && info.Main.Version != "" && info.Main.Version != "(devel)":
		return info.Main.Version
	default:
		return "dev"
	}
}

// Release is the version that generated charts carry. Unlike Version it is the same in every
// build of one commit, so that generating twice gives the same bytes.
const Release = "v0.1.0"
