package main

import (
	"bytes"
	_ "embed"
	"slices"
	"strings"
	"text/template"
)

//go:embed coverage.md.tmpl
var pageText string

var pageTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"list": func(names []string) string { return strings.Join(names, ", ") },
}).Parse(pageText))

func writePage(services []service) ([]byte, error) {
	page := struct {
		Models   int
		Total    counts
		Services []service
		// Empty lists the services with neither a triple nor a kind.
		Empty []string
	}{Models: len(services), Total: sum(services)}
	for _, s := range slices.SortedFunc(slices.Values(services), func(a, b service) int { return strings.Compare(a.Package, b.Package) }) {
		if s.Triples+s.Kinds == 0 {
			page.Empty = append(page.Empty, s.Package)
		} else {
			page.Services = append(page.Services, s)
		}
	}
	var text bytes.Buffer
	err := pageTemplate.Execute(&text, page)
	return text.Bytes(), err
}
