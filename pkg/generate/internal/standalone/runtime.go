package standalone

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"

	"github.com/ackord/ackord"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

const (
	// RuntimePath is the path of Ackord's module.
	RuntimePath = "github.com/ackord/ackord"
	// copyFolder holds the runtime when no module proxy can be relied on for it.
	copyFolder = "third_party/ackord"
)

// published returns the release that this program was built from; nil if it was built from anything else.
func published() *debug.Module {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil
	}
	return releaseIn(info)
}

// releaseIn goes by the checksum, which only a downloaded module has. An untagged commit may have come
// from a clone that nobody else can reach.
func releaseIn(info *debug.BuildInfo) *debug.Module {
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if m.Path == RuntimePath && m.Sum != "" && m.Replace == nil && !module.IsPseudoVersion(m.Version) {
			return m
		}
	}
	return nil
}

// addRuntime has a module require the release or, if that is nil, a copy. It returns lines for go.sum.
func addRuntime(file *modfile.File, request *output.Request, release *debug.Module) ([]byte, error) {
	request.Owned = append(request.Owned, copyFolder)
	if slices.ContainsFunc(file.Replace, func(r *modfile.Replace) bool { return r.Old.Path == RuntimePath && r.New.Path != "./"+copyFolder }) {
		// The user has chosen a runtime.
		if slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return r.Mod.Path == RuntimePath }) {
			return nil, nil
		}
		return nil, file.AddRequire(RuntimePath, "v0.0.0")
	}
	if release != nil {
		goModSum, err := dirhash.Hash1([]string{"go.mod"}, func(name string) (io.ReadCloser, error) { return ackord.Sources.Open(name) })
		sums := fmt.Appendf(nil, "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", RuntimePath, release.Version, release.Sum, goModSum)
		return sums, cmp.Or(err, file.DropReplace(RuntimePath, ""), file.AddRequire(RuntimePath, release.Version))
	}
	files, err := runtimeCopy()
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Generated, files)
	for _, name := range []string{"LICENSE", "NOTICE"} {
		if request.Once[copyFolder+"/"+name], err = ackord.Sources.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return nil, useCopy(file)
}

func useCopy(file *modfile.File) error {
	return cmp.Or(file.AddRequire(RuntimePath, "v0.0.0"), file.AddReplace(RuntimePath, "", "./"+copyFolder, ""))
}

// runtimeCopy returns the runtime without its tests and tools, marked as generated so that the next run replaces it.
func runtimeCopy() (output.Files, error) {
	files := output.Files{}
	err := fs.WalkDir(ackord.Sources, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "internal/pins" || entry.Name() == "testdata":
			return fs.SkipDir
		case name != "go.mod" && path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := ackord.Sources.ReadFile(name)
		if !bytes.Contains(text, []byte("\npackage main\n")) {
			files[copyFolder+"/"+name] = append([]byte("// "+output.Marker+"\n\n"), text...)
		}
		return err
	})
	return files, err
}
