// Package manifest reads Kubernetes objects from files, folders and standard input. Values are those that kubectl would
// send, and each object and each error knows its file and line.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Input past a limit is refused.
const (
	// MaxFileSize is the most bytes in one file, or on standard input.
	MaxFileSize = 32 << 20
	// MaxDepth is how deep maps and lists may nest.
	MaxDepth = 200
	// MaxAliasSize is the most bytes that YAML aliases may repeat, over all the input.
	MaxAliasSize = 8 << 20
	// MaxErrors is how many errors are reported.
	MaxErrors = 50
)

// Stdin is the File of an object from standard input.
const Stdin = "<stdin>"

// Object is one object of a manifest.
type Object struct {
	*unstructured.Unstructured
	File string
	// Line is that of the object's first key, counted from 1.
	Line int

	outline *outline
}

// Where returns file:line.
func (o Object) Where() string { return where(o.File, o.Line) }

// WhereIs returns file:line for a field, as LineOf finds it.
func (o Object) WhereIs(path string) string { return where(o.File, o.LineOf(path)) }

// LineOf returns the line of a field such as spec.rules[2].name or spec.tags[team]. For one that is not written, it is
// that of the nearest parent which is.
func (o Object) LineOf(path string) int { return o.outline.find(path, o.Line) }

// Error is a fault in the input.
type Error struct {
	File string
	// Line is 0 if the fault is the whole file's.
	Line    int
	Message string
}

func (e *Error) Error() string { return where(e.File, e.Line) + ": " + printable(e.Message) }

// at returns an error whose file the reader fills in.
func at(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Read returns the objects of every kind in some files and folders, in order. The path "-" stands for stdin. Lists are
// replaced by their items. The error joins an *Error for each fault, and then no object is returned: acting on a part
// of the input would take the rest for deleted. For the same reason, input with no object is an error.
func Read(paths []string, stdin io.Reader, recursive bool) ([]Object, error) {
	r := &reader{stdin: stdin, recursive: recursive, seen: map[string]bool{}}
	for _, path := range paths {
		r.path(path)
	}
	if err := join(append(r.errors, repeats(r.objects)...)); err != nil {
		return nil, err
	}
	if len(r.objects) == 0 {
		return nil, r.nothingIn(paths)
	}
	return r.objects, nil
}

// Unique returns an error for each object that repeats an earlier one. Read checks that too, but cannot know which
// namespace an object without one will get.
func Unique(objects []Object) error { return join(repeats(objects)) }

func repeats(objects []Object) []error {
	type identity struct {
		kind            schema.GroupKind
		namespace, name string
	}
	var found []error
	first := map[identity]Object{}
	for _, object := range objects {
		id := identity{object.GroupVersionKind().GroupKind(), object.GetNamespace(), object.GetName()}
		if earlier, ok := first[id]; ok && id.name != "" {
			found = append(found, &Error{object.File, object.Line,
				fmt.Sprintf("%s %s is also defined at %s", id.kind.Kind, quote(id.name), earlier.Where())})
			continue
		}
		first[id] = object
	}
	return found
}

func join(all []error) error {
	if len(all) > MaxErrors {
		all = append(all[:MaxErrors], fmt.Errorf("stopped after %d errors", MaxErrors))
	}
	return errors.Join(all...)
}

func where(file string, line int) string {
	if line == 0 {
		return printable(file)
	}
	return printable(file) + ":" + strconv.Itoa(line)
}

// printable escapes what a terminal would obey rather than show.
func printable(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}

// quote shows the start of a user's text in a message.
func quote(text string) string { return fmt.Sprintf("%.100q", text) }
