package manifest

import (
	"bytes"
	"iter"
)

// document is one JSON value or YAML document.
type document struct {
	// json is what kubectl would make of it.
	json    []byte
	outline *outline
}

// documents splits a file as kubectl does: JSON values one after another, or YAML between lines of "---". Unlike
// kubectl it goes on after a bad YAML document. aliased counts the bytes that aliases repeat.
func documents(text []byte, aliased *int) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		var start, end, line int
		firstLine := 1
		flush := func() bool {
			for document, err := range parse(text[start:end], firstLine, aliased) {
				if !yield(document, err) {
					return false
				}
			}
			return true
		}
		for content := range bytes.Lines(text) {
			line++
			rest, separates := bytes.CutPrefix(content, []byte("---"))
			if !separates {
				end += len(content)
				continue
			}
			if !flush() {
				return
			}
			if rest = bytes.TrimSpace(rest); len(rest) > 0 && rest[0] != '#' {
				if !yield(document{}, at(line, `only a comment may follow "---" on its line`)) {
					return
				}
			}
			end += len(content)
			start, firstLine = end, line+1
		}
		flush()
	}
}

// parse reads the text between two separators.
func parse(text []byte, firstLine int, aliased *int) iter.Seq2[document, error] {
	return func(yield func(document, error) bool) {
		// Files that were joined together each bring their own mark.
		text = bytes.TrimPrefix(text, byteOrderMark)
		var values []document
		var jsonErr error
		if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("{")) {
			values, jsonErr = parseJSON(text, firstLine)
			if jsonErr == nil || len(values) > 0 && !onlyComments(text, values) {
				for _, value := range values {
					if !yield(value, nil) {
						return
					}
				}
				if jsonErr != nil {
					yield(document{}, jsonErr)
				}
				return
			}
		}
		// YAML too can start with a brace.
		value, err := parseYAML(text, firstLine, aliased)
		switch {
		case err != nil && jsonErr != nil && jsonStart.Match(text):
			yield(document{}, jsonErr)
		case err != nil || value.outline != nil:
			yield(value, err)
		}
	}
}

// onlyComments reports whether the text is one JSON value and then a YAML comment.
func onlyComments(text []byte, values []document) bool {
	_, rest, _ := bytes.Cut(text, values[0].json)
	return len(values) == 1 && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("#"))
}
