package generate

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/iampolicy"
	"github.com/ackord/ackord/pkg/generate/internal/render"
	"github.com/ackord/ackord/pkg/generate/internal/usage"
)

// renderFromCalls returns the files that depend on what a controller calls: its IAM policies, and its table of
// CloudTrail's events. The controller is about to be written to home, beside the hooks that are there.
func renderFromCalls(
	shipped fs.FS, service *bind.Service, home, importPath string, controller map[string][]byte,
) (map[string][]byte, error) {
	calls := map[*bind.Kind][]string{}
	for _, kind := range service.Kinds {
		var err error
		dir := filepath.Join(home, "pkg", "resource", render.Folder(kind))
		if calls[kind], err = usage.CalledOnceWritten(service.Model, home, importPath, dir, controller); err != nil {
			return nil, fmt.Errorf("finding the calls of %s, for its IAM policy: %w", kind.Name, err)
		}
	}
	lists, err := usage.CalledOnceWritten(
		service.Model, home, importPath, filepath.Join(home, render.InventoryFolder), controller)
	if err != nil {
		return nil, fmt.Errorf("finding the calls that list, for the IAM policy of ackord: %w", err)
	}
	policies, err := iampolicy.Render(shipped, service, calls, lists...)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, text := range policies {
		files[iampolicy.Folder+"/"+name] = text
	}
	files[render.TrailFile], err = render.Trail(service, calls)
	return files, err
}
