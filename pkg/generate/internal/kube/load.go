package kube

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"
)

// stubFile exists only in the go command's overlay.
const stubFile = "ack-generate-overlay/imports.go"

// load has the go command resolve a stub that holds only the imports, then
// gives the package the real syntax. Overlaying the sources would not do, as
// controller-tools reads files from disk itself.
func (g *Generator) load(ctx context.Context, sources map[string][]byte) (*loader.Package, error) {
	if g.stub != nil {
		for _, file := range g.stub.Syntax {
			g.files.RemoveFile(g.files.File(file.Pos()))
		}
		g.stub.Syntax, g.stub.Types, g.stub.TypesInfo, g.stub.Errors = nil, nil, nil, nil
	}
	syntax, err := parse(g.files, sources)
	if err != nil {
		return nil, err
	}
	if text := importStub(syntax); text != g.stubText {
		stub, err := resolveImports(ctx, g.moduleDir, g.files, text)
		if err != nil {
			return nil, err
		}
		g.stub, g.stubText = stub, text
	}
	g.stub.Syntax = syntax
	return g.stub, ctx.Err()
}

func resolveImports(ctx context.Context, moduleDir string, fset *token.FileSet, stub string) (*loader.Package, error) {
	dir, err := filepath.Abs(moduleDir)
	if err != nil {
		return nil, err
	}
	roots, err := loader.LoadRootsWithConfig(&packages.Config{
		Context: ctx,
		Dir:     dir,
		Fset:    fset,
		// With cgo on, listing the standard library runs the C compiler.
		Env:     append(os.Environ(), "CGO_ENABLED=0"),
		Overlay: map[string][]byte{filepath.Join(dir, stubFile): []byte(stub)},
	}, stubFile)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("resolving the API package's imports: %w", err)
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("resolving the API package's imports in %s: the go command found %d packages; is it in a Go module?", dir, len(roots))
	}
	if err := packageErrors(roots[0]); err != nil {
		return nil, fmt.Errorf("resolving the API package's imports in %s: %w", dir, err)
	}
	return roots[0], nil
}

func parse(fset *token.FileSet, sources map[string][]byte) ([]*ast.File, error) {
	if len(sources) == 0 {
		return nil, errors.New("the API package has no files")
	}
	var syntax []*ast.File
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		file, err := parser.ParseFile(fset, name, sources[name], parser.ParseComments)
		if err != nil {
			return nil, err
		}
		syntax = append(syntax, file)
		if first := syntax[0].Name.Name; file.Name.Name != first {
			return nil, fmt.Errorf("%s is in package %s, not %s", name, file.Name.Name, first)
		}
	}
	return syntax, nil
}

func importStub(syntax []*ast.File) string {
	lines := map[string]bool{}
	for _, file := range syntax {
		for _, spec := range file.Imports {
			lines["import _ "+spec.Path.Value+"\n"] = true
		}
	}
	return "package " + syntax[0].Name.Name + "\n" + strings.Join(slices.Sorted(maps.Keys(lines)), "")
}

// packageErrors gathers the errors recorded on pkg and its imports. Checking
// only a part of each package always causes type errors, so one is kept only
// when it explains another error on its line.
func packageErrors(pkg *loader.Package) error {
	var all []packages.Error
	for p := range packages.Postorder([]*packages.Package{pkg.Package}) {
		all = append(all, p.Errors...)
	}
	failedLines := map[string]bool{}
	for _, err := range all {
		if err.Kind != packages.TypeError {
			failedLines[withoutColumn(err.Pos)] = true
		}
	}
	byText := map[string]error{}
	for _, err := range all {
		if failedLines[withoutColumn(err.Pos)] {
			byText[err.Error()] = err
		}
	}
	var errs []error
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		errs = append(errs, byText[text])
	}
	return errors.Join(errs...)
}

func withoutColumn(position string) string {
	return strings.TrimRight(position, "0123456789")
}
