package toys

import (
	"go/scanner"
	"go/token"
	"strings"
)

// Code returns what of a Go file has an effect: all but the text of strings and of plain comments.
func Code(source string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, scanner.ScanComments)
	var tokens []string
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return tokens
		case kind == token.STRING:
			tokens = append(tokens, kind.String())
		case kind != token.COMMENT, strings.HasPrefix(strings.TrimLeft(text, "/ \t"), "+"), !strings.HasPrefix(text+" ", "// "):
			tokens = append(tokens, kind.String()+text)
		}
	}
}
