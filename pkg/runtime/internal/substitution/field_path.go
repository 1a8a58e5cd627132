package substitution

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const maxPathLength = 512

// FieldPath leads to one value of an object, as status.nodes[0].address and spec.tags['team'] do.
type FieldPath []step

// step is into a list if its key is empty.
type step struct {
	key   string
	index int
}

var (
	stepForm    = regexp.MustCompile(`^(?:\.([\w-]+)|\['([^']+)'\]|\[(\d{1,6})\])`)
	patternStep = regexp.MustCompile(`\w+|\[\]|\{\}`)
)

// ParseFieldPath reads a path, with or without a dot before it.
func ParseFieldPath(text string) (FieldPath, error) {
	var path FieldPath
	for rest := "." + strings.TrimPrefix(text, "."); rest != ""; {
		match := stepForm.FindStringSubmatch(rest)
		if match == nil || len(text) > maxPathLength {
			return nil, fmt.Errorf("the fieldPath %.100q is not a path, such as status.queueURL, "+
				"spec.cidrBlocks[0] or spec.tags['team']", text)
		}
		index, _ := strconv.Atoi(match[3]) // A key has none.
		path, rest = append(path, step{match[1] + match[2], index}), rest[len(match[0]):]
	}
	return path, nil
}

// InSpec reports whether the path leads into spec.
func (p FieldPath) InSpec() bool { return p[0].key == "spec" }

// Get returns the value as the object has it written.
func (p FieldPath) Get(value tree.Value) tree.Value {
	for _, s := range p {
		switch items := value.Items(); {
		case s.key != "":
			value = value.Field(s.key)
		case s.index < len(items):
			value = items[s.index]
		default:
			return tree.Value{}
		}
	}
	return value
}

// Supply returns an object in which Read finds a value. The object's spec stays as it is.
func (p FieldPath) Supply(object, value tree.Value) tree.Value {
	if p.InSpec() {
		p = slices.Concat(FieldPath{{key: "status"}, {key: "observed"}}, p[1:])
	}
	return p.set(object, value)
}

func (p FieldPath) set(parent, value tree.Value) tree.Value {
	switch {
	case len(p) == 0:
		return value
	case p[0].key != "":
		return parent.WithField(p[0].key, p[1:].set(parent.Field(p[0].key), value))
	}
	items := parent.Items()
	for len(items) <= p[0].index {
		items = append(items, tree.Object())
	}
	items[p[0].index] = p[1:].set(items[p[0].index], value)
	return tree.List(items...)
}

// Read returns the value as other objects take it: expanded, and absent while it waits for a name of its own.
// It looks in status.observed for what spec leaves out, as a read-only object may its very name.
func (p FieldPath) Read(object tree.Value) tree.Value {
	if !p.InSpec() {
		return p.Get(object)
	}
	pinned := object.Get("status.ownership.identity").Field("spec." + p[len(p)-1].key)
	switch value := p.Get(Applied(nil, object)); {
	case !value.Exists():
		return p[1:].Get(object.Get("status.observed"))
	case len(p) == 2 && pinned.Exists() && pinned.Text() != parts.MaskPasswords(value.Text()):
		// Admission lets a substitution take the place of a name, and cannot tell whether its value is the same.
		return pinned
	case value.Text() != plan.Unresolved:
		return value
	}
	return tree.Value{}
}

// asSpec returns the field of spec that a path into status.observed stands for, and any other path as it is.
func (p FieldPath) asSpec() FieldPath {
	if len(p) >= 2 && p[0].key == "status" && p[1].key == "observed" {
		return slices.Concat(FieldPath{{key: "spec"}}, p[2:])
	}
	return p
}

// meets reports whether the path agrees with one of a kind's table for as far as both go, and how many more steps
// that one has.
func (p FieldPath) meets(pattern string) (agrees bool, more int) {
	steps := patternStep.FindAllString(pattern, -1)
	for index, s := range p[:min(len(p), len(steps))] {
		if want := steps[index]; want != s.key && (want != "[]" || s.key != "") && (want != "{}" || s.key == "") {
			return false, 0
		}
	}
	return true, len(steps) - len(p)
}
