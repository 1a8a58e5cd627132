package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strconv"
)

// maxFileMiB bounds each file of a model. EC2's largest is about 2 MiB.
const maxFileMiB = 32

var byteOrderMark = []byte("\xef\xbb\xbf")

// jsonFile keeps a file's text so that later checks can name a line.
type jsonFile struct {
	path string
	data []byte
}

func readJSON[T any](path string, into *T) (*jsonFile, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > maxFileMiB<<20:
		return nil, fmt.Errorf("%s: the file has %d bytes, and the limit for a model is %d MiB", path, info.Size(), maxFileMiB)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &jsonFile{path: path, data: bytes.TrimPrefix(data, byteOrderMark)}
	if err := json.Unmarshal(f.data, into); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// readOptionalJSON leaves into alone if the file is absent.
func readOptionalJSON[T any](path string, into *T) error {
	if _, err := readJSON(path, into); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f *jsonFile) explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: invalid JSON: %w", f.path, f.line(syntax.Offset-1), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := mismatch.Field
		if subject == "" {
			subject = "the file"
		}
		return fmt.Errorf("%s:%d: %s: expected %s, found %s",
			f.path, f.line(mismatch.Offset-1), subject, jsonTypeName(mismatch.Type.Kind()), mismatch.Value)
	}
	return fmt.Errorf("%s: %w", f.path, err)
}

func jsonTypeName(kind reflect.Kind) string {
	switch kind {
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.Slice:
		return "an array"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	default:
		return "a number"
	}
}

// errorAt reports a fault at the line of a path of keys and array indexes,
// or of as much of the path as exists.
func (f *jsonFile) errorAt(path []string, format string, args ...any) error {
	decoder := json.NewDecoder(bytes.NewReader(f.data))
	var offset int64
	for _, key := range path {
		if !seek(decoder, key) {
			break
		}
		offset = decoder.InputOffset()
	}
	return fmt.Errorf("%s:%d: %s", f.path, f.line(offset), fmt.Sprintf(format, args...))
}

// seek enters the next object or array and stops before the value of key.
func seek(decoder *json.Decoder, key string) bool {
	open, err := decoder.Token()
	if err != nil || open != json.Delim('{') && open != json.Delim('[') {
		return false
	}
	for i := 0; decoder.More(); i++ {
		var name json.Token = strconv.Itoa(i)
		if open == json.Delim('{') {
			if name, err = decoder.Token(); err != nil {
				return false
			}
		}
		if name == key {
			return true
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			return false
		}
	}
	return false
}

func (f *jsonFile) line(offset int64) int {
	return 1 + bytes.Count(f.data[:min(max(offset, 0), int64(len(f.data)))], []byte("\n"))
}
