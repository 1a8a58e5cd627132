// Package render writes a resolved service as Go source.
package render

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/templates"
)

const header = "// " + output.Marker

var goTemplates = template.Must(template.New("").Funcs(template.FuncMap{
	"header":  func() string { return header },
	"quote":   strconv.Quote,
	"strings": stringList,
	"comment": comment,
	"goType":  func(t typed) string { return fieldType(t, "") },
	"markers": markers,
	"tag":     structTag,
}).ParseFS(templates.FS, "go/*.tmpl"))

// execute fills in a template, drops the imports that the result does not use, and formats it.
func execute[T any](name string, data T) ([]byte, error) {
	var source bytes.Buffer
	if err := goTemplates.ExecuteTemplate(&source, name, data); err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source.Bytes(), parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("the generator wrote Go that does not parse: %w", err)
	}
	used := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok {
				used[qualifier.Name] = true
			}
		}
	}
	for _, spec := range slices.Clone(file.Imports) {
		importPath, alias := strings.Trim(spec.Path.Value, `"`), ""
		local := path.Base(importPath)
		if spec.Name != nil {
			alias, local = spec.Name.Name, spec.Name.Name
		}
		if !used[local] {
			astutil.DeleteNamedImport(files, file, alias, importPath)
		}
	}
	var printed bytes.Buffer
	if err := format.Node(&printed, files, file); err != nil {
		return nil, err
	}
	// A second pass closes the gaps that the dropped imports left.
	return format.Source(printed.Bytes())
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}

func stringList(texts []string) string { return "[]string{" + quoteAll(texts) + "}" }

// namer hands out distinct identifiers.
type namer map[string]bool

// take returns the first candidate that is free, or else the last with a number.
func (n namer) take(candidates ...string) string {
	for number := 2; ; number++ {
		for _, name := range candidates {
			if !n[name] {
				n[name] = true
				return name
			}
		}
		last := candidates[len(candidates)-1]
		candidates = []string{last + strconv.Itoa(number), last}
	}
}
