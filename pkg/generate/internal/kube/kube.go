// Package kube runs controller-tools on an API package that is held in memory,
// to make its deepcopy methods and CRDs.
package kube

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/token"
	"io"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// Result holds the generated files, each headed by output.Marker.
type Result struct {
	// DeepCopy is the text of zz_generated.deepcopy.go.
	DeepCopy []byte
	// CRDs maps "<group>_<plural>.yaml" to its text.
	CRDs map[string][]byte
}

// Generator works on one package at a time. Loading the imports takes longer than all the rest,
// so it keeps them for the next package that has the same.
type Generator struct {
	moduleDir string
	files     *token.FileSet
	stub      *loader.Package
	stubText  string
}

// NewGenerator returns a Generator whose imports are resolved by the Go module that holds
// moduleDir. Nothing is written there.
func NewGenerator(moduleDir string) *Generator {
	return &Generator{moduleDir: moduleDir, files: token.NewFileSet()}
}

// Generate makes the deepcopy methods and CRDs of one API package. sources maps its file names to their text.
//
// The package needs the markers +groupName and +kubebuilder:object:generate=true.
func (g *Generator) Generate(ctx context.Context, sources map[string][]byte) (Result, error) {
	pkg, err := g.load(ctx, sources)
	if err != nil {
		return Result{}, err
	}
	code, err := run(deepcopy.Generator{}, pkg)
	if err != nil {
		return Result{}, fmt.Errorf("generating deepcopy methods: %w", err)
	}
	crds, err := run(crd.Generator{AllowDangerousTypes: new(true), OmitToolVersion: new(true)}, pkg)
	if err != nil {
		return Result{}, fmt.Errorf("generating CRDs: %w", err)
	}

	result := Result{CRDs: map[string][]byte{}}
	if result.DeepCopy, err = replaceHeader(code["zz_generated.deepcopy.go"]); err != nil {
		return Result{}, err
	}
	for name, text := range crds {
		if name[0] == '_' {
			return Result{}, errors.New("the API package has no +groupName marker")
		}
		result.CRDs[name] = append([]byte("# "+output.Marker+"\n"), text.Bytes()...)
	}
	return result, nil
}

// run stands in for genall.Runtime, which prints its errors.
func run(gen genall.Generator, pkg *loader.Package) (files memoryFiles, err error) {
	// controller-tools tends to record an error and then trip over its effects.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("controller-tools failed: %v", cause)
		}
		err = errors.Join(packageErrors(pkg), err)
	}()
	registry := &markers.Registry{}
	if err := gen.RegisterMarkers(registry); err != nil {
		return nil, err
	}
	// A package is type-checked only once, so the first run must cover both generators.
	filters := []loader.NodeFilter{deepcopy.Generator{}.CheckFilter(), crd.Generator{}.CheckFilter()}
	files = memoryFiles{}
	return files, gen.Generate(&genall.GenerationContext{
		Collector:  &markers.Collector{Registry: registry},
		Roots:      []*loader.Package{pkg},
		Checker:    &loader.TypeChecker{NodeFilters: filters},
		OutputRule: files,
	})
}

// replaceHeader drops the build tag that controller-tools puts before the
// package clause.
func replaceHeader(code *bytes.Buffer) ([]byte, error) {
	if code == nil {
		return nil, errors.New("the API package has no type marked for deepcopy; it needs +kubebuilder:object:generate=true")
	}
	_, rest, found := bytes.Cut(code.Bytes(), []byte("\npackage "))
	if !found {
		return nil, errors.New("controller-tools wrote deepcopy methods without a package clause")
	}
	return append([]byte("// "+output.Marker+"\n\npackage "), rest...), nil
}

// memoryFiles is a genall.OutputRule that keeps what is written.
type memoryFiles map[string]*bytes.Buffer

func (m memoryFiles) Open(_ *loader.Package, name string) (io.WriteCloser, error) {
	if m[name] != nil {
		return nil, fmt.Errorf("two kinds would share the file %s", name)
	}
	m[name] = &bytes.Buffer{}
	return nopCloser{m[name]}, nil
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
