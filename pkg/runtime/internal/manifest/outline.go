package manifest

import (
	"fmt"
	"strconv"
	"strings"
)

// outline holds the lines of a value and of all within it.
type outline struct {
	line   int
	fields map[string]field
	items  []*outline
}

type field struct {
	// line is the key's.
	line  int
	value *outline
}

// find follows a path as far as it goes, and returns the last line that it reached.
func (o *outline) find(path string, line int) int {
	for o != nil && path != "" {
		name, rest := o.step(strings.TrimPrefix(path, "."))
		if next, ok := o.fields[name]; ok {
			o, line = next.value, next.line
		} else if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(o.items) {
			o, line = o.items[i], o.items[i].line
		} else {
			break
		}
		path = rest
	}
	return line
}

// step splits off the first name or index of a path. Keys may hold dots, as those of annotations do, so the longest
// that exists is taken.
func (o *outline) step(path string) (name, rest string) {
	if inner, ok := strings.CutPrefix(path, "["); ok {
		name, rest, _ = strings.Cut(inner, "]")
		return strings.Trim(name, `"'`), rest
	}
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], ".[{") {
		if _, ok := o.fields[path[:end]]; ok {
			return path[:end], path[end:]
		}
	}
	return "", ""
}

var tooDeep = fmt.Sprintf("maps and lists nest deeper than the limit of %d", MaxDepth)

// nesting words a parser's error, whose own limit of depth is higher than ours.
func nesting(err error) string {
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep
	}
	return err.Error()
}

func repeatedKey(key string, line, earlier int) error {
	return at(line, "key %s is already set at line %d", quote(key), earlier)
}

// item returns the outline of an item of a list field, or failing that its own line.
func (o *outline) item(list string, i int) *outline {
	if value := o.fields[list].value; value != nil && i < len(value.items) {
		return value.items[i]
	}
	return &outline{line: o.line}
}
