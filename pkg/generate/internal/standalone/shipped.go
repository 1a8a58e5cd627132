package standalone

import (
	"bytes"
	"go/format"
	"io/fs"
	"path"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/iampolicy"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// Shipped returns the hand-written files of a service that Ackord ships, as they must be in the
// folder that importPath names: its config, hooks, tests and examples. For another service there are none.
func Shipped(shipped fs.FS, service, importPath string) (output.Files, error) {
	files, home := output.Files{}, RuntimePath+"/services/"+service
	if _, err := fs.Stat(shipped, service+"/generator.yaml"); err != nil {
		return files, nil
	}
	return files, fs.WalkDir(shipped, service, func(name string, entry fs.DirEntry, err error) error {
		// A copy of the built-in facts would look as if it could be edited.
		if err != nil || entry.IsDir() || name == service+"/"+iampolicy.FactsFile {
			return err
		}
		text, err := fs.ReadFile(shipped, name)
		if err == nil && path.Ext(name) == ".go" {
			text, err = format.Source(bytes.ReplaceAll(text, []byte(`"`+home+"/"), []byte(`"`+importPath+"/")))
		}
		files[strings.TrimPrefix(name, service+"/")] = text
		return err
	})
}
