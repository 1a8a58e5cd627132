package render_test

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// code returns what of a Go file has an effect: all but the text of strings and of plain comments.
func code(source string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, scanner.ScanComments)
	var tokens []string
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return tokens
		case kind == token.STRING:
			tokens = append(tokens, kind.String())
		case kind != token.COMMENT, strings.HasPrefix(strings.TrimLeft(text, "/ \t"), "+"), strings.HasPrefix(text, "//go:"):
			tokens = append(tokens, kind.String()+text)
		}
	}
}

func TestModelTextStaysText(t *testing.T) {
	withText := func(text string) map[string]string {
		service := toys.Model(t)
		service.Title = text
		describe := func(shape *model.Shape) {
			shape.Doc = text
			for _, member := range shape.Members {
				member.Doc = text
			}
		}
		for _, shape := range service.Shapes {
			describe(shape)
		}
		for _, operation := range service.Operations {
			describe(operation.Input)
			describe(operation.Output)
		}
		service.Shapes["Color"].Values = []string{text}
		service.Waiters[0].Acceptors[2].Expected = text
		service.Shapes["ResourceType"].Values = []string{"net", text}
		return generate(t, service, toys.Config(t))
	}
	want := withText("Plain.")
	for _, text := range []string{
		"+kubebuilder:validation:Required",
		"a\n+kubebuilder:skip\n\n+groupName=other\n\n  +optional",
		strings.Repeat("+kubebuilder:skip ", 20),
		"*/ var injected = 1 /*",
		"`\"\nvar injected = 1\r\nvar other = 2\x00\ufeff\xff",
		"//go:generate touch file\n\ngo:build ignore",
		"{{.Name}} %s",
	} {
		for name, source := range withText(text) {
			if !slices.Equal(code(source), code(want[name])) {
				t.Errorf("%q changed the code of %s", text, name)
			}
		}
	}
}
