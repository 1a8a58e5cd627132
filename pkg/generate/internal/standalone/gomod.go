package standalone

import (
	goversion "go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/ackord/ackord"
)

func ackordGoMod() (*modfile.File, error) {
	text, err := ackord.Sources.ReadFile("go.mod")
	if err != nil {
		return nil, err
	}
	return modfile.Parse("go.mod", text, nil)
}

// stageGoMod returns Ackord's go.mod, with what the folder's own adds, raises or replaces.
func stageGoMod(own *modfile.File, folder string) ([]byte, error) {
	stage, err := ackordGoMod()
	if err != nil {
		return nil, err
	}
	if err := stage.AddModuleStmt("stage"); err != nil {
		return nil, err
	}
	all := map[string]bool{}
	for _, r := range own.Require {
		all[r.Mod.Path] = false
	}
	if err := require(stage, own, all); err != nil {
		return nil, err
	}
	for _, r := range own.Replace {
		target := r.New.Path
		if r.New.Version == "" && !filepath.IsAbs(target) {
			if target, err = filepath.Abs(filepath.Join(folder, target)); err != nil {
				return nil, err
			}
		}
		if err := stage.AddReplace(r.Old.Path, r.Old.Version, target, r.New.Version); err != nil {
			return nil, err
		}
	}
	if err := useCopy(stage); err != nil {
		return nil, err
	}
	stage.Cleanup()
	return stage.Format()
}

func readStage(stage string) (*modfile.File, []byte, error) {
	text, err := os.ReadFile(filepath.Join(stage, "go.mod"))
	if err != nil {
		return nil, nil, err
	}
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		return nil, nil, err
	}
	sums, err := os.ReadFile(filepath.Join(stage, "go.sum"))
	return file, sums, err
}

// require raises file's versions to those of another go.mod, and adds the wanted modules that it lacks,
// whose value says that they are imported directly. Nothing is lowered or dropped.
func require(file, from *modfile.File, wanted map[string]bool) error {
	if from.Go != nil && (file.Go == nil || goversion.Compare("go"+file.Go.Version, "go"+from.Go.Version) < 0) {
		if err := file.AddGoStmt(from.Go.Version); err != nil {
			return err
		}
	}
	for _, r := range from.Require {
		direct, isWanted := wanted[r.Mod.Path]
		i := slices.IndexFunc(file.Require, func(own *modfile.Require) bool { return own.Mod.Path == r.Mod.Path })
		switch {
		case r.Mod.Path == RuntimePath:
		case i < 0 && isWanted:
			file.AddNewRequire(r.Mod.Path, r.Mod.Version, !direct)
		case i >= 0 && semver.Compare(file.Require[i].Mod.Version, r.Mod.Version) < 0:
			if err := file.AddRequire(r.Mod.Path, r.Mod.Version); err != nil {
				return err
			}
		}
	}
	return nil
}

// sumsOf keeps the checksums of the modules' files and, for a new graph, of every go.mod, since Go may load them all.
func sumsOf(sums []byte, modules map[string]bool, newGraph bool) []byte {
	var kept []byte
	for line := range strings.Lines(string(sums)) {
		path, _, _ := strings.Cut(line, " ")
		_, needed := modules[path]
		if ofGoMod := strings.Contains(line, "/go.mod "); ofGoMod && newGraph || !ofGoMod && needed {
			kept = append(kept, line...)
		}
	}
	return kept
}

// mergeSums joins go.sum files, in the go command's order. Two checksums of one file are both kept, for it to refuse.
func mergeSums(files ...[]byte) []byte {
	lines := map[module.Version][]string{}
	var versions []module.Version
	for _, file := range files {
		for line := range strings.Lines(string(file)) {
			words := strings.Fields(line)
			if len(words) < 2 {
				continue
			}
			version, text := module.Version{Path: words[0], Version: words[1]}, strings.Join(words, " ")+"\n"
			if lines[version] == nil {
				versions = append(versions, version)
			}
			if !slices.Contains(lines[version], text) {
				lines[version] = append(lines[version], text)
			}
		}
	}
	module.Sort(versions)
	var merged []byte
	for _, version := range versions {
		merged = append(merged, strings.Join(lines[version], "")...)
	}
	return merged
}
