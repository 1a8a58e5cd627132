package usage

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Called returns the operations that the Go package in dir calls, sorted, with those of the functions
// that it uses from the service's other packages. Another service's are spelt "kms:DescribeKey".
// home is the service's folder, and importPath that folder's import path.
func Called(service *model.Service, home, importPath, dir string) ([]string, error) {
	return CalledOnceWritten(service, home, importPath, dir, nil)
}

// CalledOnceWritten is Called as if the files, by their paths below home, were on disk.
func CalledOnceWritten(service *model.Service, home, importPath, dir string, files map[string][]byte) ([]string, error) {
	s := &scan{
		service: service, home: home, importPath: importPath, unwritten: files,
		packages: map[string][]declaration{}, seen: map[ast.Decl]bool{}, found: map[string]bool{},
	}
	err := s.visit(dir, func(ast.Decl) bool { return true })
	return slices.Sorted(maps.Keys(s.found)), err
}

type scan struct {
	service          *model.Service
	home, importPath string
	unwritten        map[string][]byte
	packages         map[string][]declaration
	seen             map[ast.Decl]bool
	found            map[string]bool
}

type declaration struct {
	ast.Decl
	generated bool
	// imports holds paths by local name.
	imports map[string]string
}

func (s *scan) declarations(dir string) ([]declaration, error) {
	if known, ok := s.packages[dir]; ok {
		return known, nil
	}
	sources, err := s.sources(dir)
	for name, text := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		imports := map[string]string{}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if spec.Name != nil {
				imports[spec.Name.Name] = imported
			} else {
				imports[path.Base(imported)] = imported
			}
		}
		for _, decl := range file.Decls {
			s.packages[dir] = append(s.packages[dir], declaration{decl, ast.IsGenerated(file), imports})
		}
	}
	return s.packages[dir], err
}

// sources returns the text of a package's files, tests aside, by path.
func (s *scan) sources(dir string) (map[string][]byte, error) {
	isSource := func(name string) bool {
		return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && strings.IndexAny(filepath.Base(name), "._") != 0
	}
	sources := map[string][]byte{}
	for name, text := range s.unwritten {
		if name = filepath.Join(s.home, name); filepath.Dir(name) == dir && isSource(name) {
			sources[name] = text
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return nil, err
	}
	for _, entry := range entries {
		if name := filepath.Join(dir, entry.Name()); isSource(name) && sources[name] == nil {
			if sources[name], err = os.ReadFile(name); err != nil {
				return nil, err
			}
		}
	}
	return sources, nil
}

// visit scans the wanted declarations of a package, and what they name. Names are matched without
// types, so two methods of one name both count.
func (s *scan) visit(dir string, wanted func(ast.Decl) bool) error {
	all, err := s.declarations(dir)
	if err != nil {
		return err
	}
	named, folders := map[string]bool{}, map[string]bool{}
	for _, d := range all {
		if s.seen[d.Decl] || !wanted(d.Decl) {
			continue
		}
		s.seen[d.Decl], folders[dir] = true, true
		for node := range ast.Preorder(d.Decl) {
			switch node := node.(type) {
			case *ast.Ident:
				named[node.Name] = true
			case *ast.SelectorExpr:
				s.note(d, node)
			}
		}
		for _, imported := range d.imports {
			if rest, ours := strings.CutPrefix(imported, s.importPath+"/"); ours && !strings.HasPrefix(rest, "apis/") {
				folders[filepath.Join(s.home, rest)] = true
			}
		}
	}
	for folder := range folders {
		err := s.visit(folder, func(decl ast.Decl) bool {
			function, ok := decl.(*ast.FuncDecl)
			return ok && named[function.Name.Name]
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var namesOperation = regexp.MustCompile(`^(?:(\w+)Input|New(\w+)Paginator)$`)

// note knows a call by the client's method, and in a hook by its input's type or its paginator too.
// Generated code also names inputs that it only converts.
func (s *scan) note(d declaration, selector *ast.SelectorExpr) {
	switch owner := selector.X.(type) {
	case *ast.SelectorExpr:
		if owner.Sel.Name == "Client" && s.service.Operations[selector.Sel.Name] != nil {
			s.found[selector.Sel.Name] = true
		}
	case *ast.Ident:
		sdk, isSDK := strings.CutPrefix(d.imports[owner.Name], model.SDKModulePrefix)
		match := namesOperation.FindStringSubmatch(selector.Sel.Name)
		if isSDK && match != nil && !d.generated && !strings.Contains(sdk, "/") {
			s.found[strings.TrimPrefix(sdk+":"+match[1]+match[2], s.service.Package+":")] = true
		}
	}
}
