package standalone

import (
	"bytes"
	"go/format"
	"io/fs"
	"path"
	"strings"

	"github.com/ackord/ackord"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

const (
	// sharedSource holds the packages that the hooks of several services import, and sharedFolder a service's copies of them.
	sharedSource = "services/internal"
	sharedFolder = "internal/shared"
)

// Shipped returns the hand-written files of a service that Ackord ships, as they must be in the
// folder that importPath names: its config, hooks, tests and examples. For another service there are none.
func Shipped(service, importPath string) (output.Files, error) {
	files, home := output.Files{}, "services/"+service
	if _, err := fs.Stat(ackord.Sources, home+"/generator.yaml"); err != nil {
		return files, nil
	}
	if err := copyTree(files, home, ""); err != nil {
		return nil, err
	}
	if err := addShared(files); err != nil {
		return nil, err
	}
	imports := strings.NewReplacer(
		`"`+RuntimePath+"/"+home+"/", `"`+importPath+"/",
		`"`+RuntimePath+"/"+sharedSource+"/", `"`+importPath+"/"+sharedFolder+"/",
	)
	for name, text := range files {
		if path.Ext(name) != ".go" {
			continue
		}
		var err error
		if files[name], err = format.Source([]byte(imports.Replace(string(text)))); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// addShared adds the shared packages that the files import, until they import no more.
func addShared(files output.Files) error {
	packages, err := ackord.Sources.ReadDir(sharedSource)
	if err != nil {
		return err
	}
	for count := 0; count < len(files); {
		count = len(files)
		for _, shared := range packages {
			if from := sharedSource + "/" + shared.Name(); anyHolds(files, `"`+RuntimePath+"/"+from+`"`) {
				if err := copyTree(files, from, sharedFolder+"/"+shared.Name()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func anyHolds(files output.Files, text string) bool {
	for _, content := range files {
		if bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func copyTree(files output.Files, from, to string) error {
	return fs.WalkDir(ackord.Sources, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[path.Join(to, strings.TrimPrefix(name, from+"/"))], err = ackord.Sources.ReadFile(name)
		return err
	})
}
