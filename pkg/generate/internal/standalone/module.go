// Package standalone makes a folder of generated code a Go module of its own, with no checkout of Ackord.
package standalone

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ackord/ackord"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/source"
)

// Module is the module in an output folder, which need not exist yet.
type Module struct {
	// Stage is a temporary module that requires all that the folder's does, and all that Ackord does.
	// The go command runs there, so that a failed run leaves the folder alone.
	Stage string
	// Controller names the binary, and a new module.
	Controller string

	file     *modfile.File
	sums     []byte
	progress io.Writer
}

// Open reads the folder's go.mod and go.sum, if it has them, and changes nothing there.
func Open(folder string, progress io.Writer) (*Module, error) {
	name := filepath.Join(folder, "go.mod")
	text, err := readIfThere(name)
	if err != nil {
		return nil, err
	}
	m := &Module{progress: progress}
	if m.file, err = modfile.Parse(name, text, nil); err != nil {
		return nil, err
	}
	if m.Path() == RuntimePath {
		return nil, fmt.Errorf("%s is the root of a checkout of Ackord; choose another folder", folder)
	}
	if m.sums, err = readIfThere(filepath.Join(folder, "go.sum")); err != nil {
		return nil, err
	}
	if m.Stage, err = os.MkdirTemp("", "ack-generate-"); err != nil {
		return nil, err
	}
	if err := m.fillStage(folder); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// Close removes the stage.
func (m *Module) Close() error { return os.RemoveAll(m.Stage) }

// Path returns the module's path.
func (m *Module) Path() string {
	if m.file.Module == nil {
		return m.Controller + "-controller"
	}
	return m.file.Module.Mod.Path
}

func (m *Module) fillStage(folder string) error {
	stage, err := stageGoMod(m.file, folder)
	if err != nil {
		return err
	}
	sums, err := ackord.Sources.ReadFile("go.sum")
	if err != nil {
		return err
	}
	files, err := runtimeCopy()
	if err != nil {
		return err
	}
	_, err = output.Request{Generated: files, Once: output.Files{"go.mod": stage, "go.sum": slices.Concat(sums, m.sums)}}.Write(m.Stage)
	return err
}

// Complete adds to a request what makes its Go files build: the runtime, go.mod, go.sum, a Makefile and a Dockerfile.
// It downloads the modules that the build needs. arguments are those with which ack-generate writes the module again.
func (m *Module) Complete(ctx context.Context, request *output.Request, arguments []string) error {
	build, err := buildFiles(m.Controller, arguments)
	if err != nil {
		return err
	}
	maps.Copy(request.Once, build)
	needed, err := m.neededModules(ctx, request.All(), m.Path())
	if err != nil {
		return err
	}
	staged, stagedSums, err := readStage(m.Stage)
	if err != nil {
		return err
	}
	before := modfile.Format(m.file.Syntax)
	if err := m.file.AddModuleStmt(m.Path()); err != nil {
		return err
	}
	if err := require(m.file, staged, needed); err != nil {
		return err
	}
	runtimeSums, err := addRuntime(m.file, request, published())
	if err != nil {
		return err
	}
	m.file.SortBlocks()
	m.file.Cleanup()
	request.Edited["go.mod"] = modfile.Format(m.file.Syntax)
	// While the requirements stay, what `go mod tidy` took out is not put back.
	newGraph := len(m.sums) == 0 || !bytes.Equal(before, request.Edited["go.mod"])
	request.Edited["go.sum"] = mergeSums(m.sums, runtimeSums, sumsOf(stagedSums, needed, newGraph))
	return nil
}

// neededModules returns the modules that the files draw on. The value is true for those that they import themselves.
func (m *Module) neededModules(ctx context.Context, files output.Files, ownPath string) (map[string]bool, error) {
	imports := map[string]bool{}
	for name, text := range files {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		for _, spec := range file.Imports {
			if path := strings.Trim(spec.Path.Value, `"`); !strings.HasPrefix(path, ownPath+"/") {
				imports[path] = true
			}
		}
	}
	needed := map[string]bool{}
	// The image is built for Linux, wherever the module is written.
	for _, system := range slices.Compact([]string{"linux", runtime.GOOS}) {
		tool := source.Go{Dir: m.Stage, Env: []string{"GOOS=" + system}, Progress: m.progress}
		args := []string{"list", "-mod=mod", "-deps", "-f", "{{with .Module}}{{.Path}} {{$.DepOnly}}{{end}}"}
		out, err := tool.Run(ctx, append(args, slices.Sorted(maps.Keys(imports))...)...)
		if err != nil {
			return nil, fmt.Errorf("finding the modules that the controller needs: %w", err)
		}
		for line := range strings.Lines(string(out)) {
			if path, depOnly, ok := strings.Cut(strings.TrimSpace(line), " "); ok && path != RuntimePath {
				needed[path] = needed[path] || depOnly == "false"
			}
		}
	}
	return needed, nil
}

func readIfThere(name string) ([]byte, error) {
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
