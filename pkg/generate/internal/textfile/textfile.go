// Package textfile reads a model or a config as people save it: compressed with gzip or not, and
// with a byte order mark or without.
package textfile

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const gzipMagic = "\x1f\x8b"

// Read returns a file's text. The limit applies to the file and to the text.
func Read(path string, limitMiB int) ([]byte, error) {
	limit := int64(limitMiB) << 20
	text, stored, err := read(path, limit+1)
	if stored > limit || int64(len(text)) > limit {
		return nil, fmt.Errorf("%s: the file, or what it decompresses to, is larger than the limit of %d MiB", path, limitMiB)
	}
	return text, err
}

// Head returns at most the first size bytes of a file's text.
func Head(path string, size int64) ([]byte, error) {
	text, _, err := read(path, size)
	return text, err
}

// read takes at most limit bytes from the file, and returns as many at most.
func read(path string, limit int64) (text []byte, stored int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = file.Close() }()
	// A gzip stream can be endless and yet hold no text, so what goes in is bounded too.
	bounded := &io.LimitedReader{R: file, N: limit}
	if text, err = decode(bufio.NewReader(bounded), limit); err != nil {
		err = fmt.Errorf("%s: cannot read the file: %w", path, err)
	}
	return text, limit - bounded.N, err
}

func decode(file *bufio.Reader, limit int64) (text []byte, err error) {
	var plain io.Reader = file
	if start, _ := file.Peek(len(gzipMagic)); string(start) == gzipMagic {
		if plain, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(transform.NewReader(plain, unicode.BOMOverride(transform.Nop)), limit))
}
