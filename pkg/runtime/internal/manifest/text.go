package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText returns a file as UTF-8 with Unix line ends. With an error about its encoding, it returns the text too.
func readText(input io.Reader) ([]byte, error) {
	if input == nil {
		return nil, errors.New("there is no input")
	}
	text, err := io.ReadAll(io.LimitReader(input, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)
	}
	text = bytes.TrimPrefix(text, byteOrderMark)
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		switch {
		case r == utf8.RuneError && size == 1:
			return text, at(lineAt(text, offset), "byte %#x is not UTF-8: save the file as UTF-8", text[offset])
		case r < ' ' && r != '\n' && r != '\t' && r != '\r':
			return text, at(lineAt(text, offset), "control character %U is not allowed: is this a text file?", r)
		}
		offset += size
	}
	return text, nil
}

var byteOrderMark = []byte("\uFEFF")

// lineAt returns the line of a byte, counted from 1.
func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
