package model

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// sdkSource is the parsed source of one service module.
type sdkSource struct {
	fset                    *token.FileSet
	service, types, schemas *sdkPackage
}

// sdkPackage indexes a package's declarations.
type sdkPackage struct {
	files []*ast.File
	types map[string]sdkType
	// funcs is keyed by "Name" or "Receiver.Name".
	funcs map[string]*ast.FuncDecl
}

type sdkType struct {
	expr ast.Expr
	doc  *ast.CommentGroup
}

func parseSDK(dir string) (*sdkSource, error) {
	src := &sdkSource{fset: token.NewFileSet()}
	var err error
	if src.service, err = src.parsePackage(dir, func(name string) bool {
		return strings.HasPrefix(name, "api_op_") ||
			slices.Contains([]string{"options.go", "api_client.go", "handwritten_paginators.go", "deserializers.go"}, name)
	}); err != nil {
		return nil, err
	}
	if len(src.service.files) == 0 {
		return nil, fmt.Errorf("%s: not a service module of aws-sdk-go-v2: it has no api_op_*.go file", dir)
	}
	if src.types, err = src.parsePackage(filepath.Join(dir, "types"), func(name string) bool {
		return name == "types.go" || name == "enums.go" || name == "errors.go"
	}); err != nil {
		return nil, err
	}
	src.schemas, err = src.parsePackage(filepath.Join(dir, "schemas"), func(name string) bool { return name == "schemas.go" })
	return src, err
}

// parsePackage gives an empty package for a folder that this SDK version lacks.
func (s *sdkSource) parsePackage(dir string, wanted func(name string) bool) (*sdkPackage, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return !wanted(e.Name()) || filepath.Ext(e.Name()) != ".go" || strings.HasSuffix(e.Name(), "_test.go")
	})
	pkg := &sdkPackage{files: make([]*ast.File, len(entries)), types: map[string]sdkType{}, funcs: map[string]*ast.FuncDecl{}}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		group.Go(func() (err error) {
			pkg.files[i], err = parser.ParseFile(s.fset, filepath.Join(dir, entry.Name()), nil, parser.ParseComments|parser.SkipObjectResolution)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, file := range pkg.files {
		for _, decl := range file.Decls {
			pkg.index(decl)
		}
	}
	return pkg, nil
}

func (p *sdkPackage) index(decl ast.Decl) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		name := d.Name.Name
		if d.Recv != nil && len(d.Recv.List) == 1 {
			name = identName(d.Recv.List[0].Type) + "." + name
		}
		p.funcs[name] = d
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok {
				p.types[t.Name.Name] = sdkType{expr: t.Type, doc: d.Doc}
			}
		}
	}
}

// body returns the body of a function, or nil if there is none.
func (p *sdkPackage) body(name string) ast.Node {
	if fn := p.funcs[name]; fn != nil && fn.Body != nil {
		return fn.Body
	}
	return nil
}

// fields returns the fields of a struct type, and nothing for any other.
func (t sdkType) fields() []*ast.Field {
	if s, ok := t.expr.(*ast.StructType); ok {
		return s.Fields.List
	}
	return nil
}
