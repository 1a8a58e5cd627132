package substitution

import (
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// place is what a kind's table says of a string, or of a field above it.
type place struct {
	path                 tree.Path
	format               format
	sensitive, reference bool
}

func (p place) use(name string) Use {
	return Use{Name: name, Field: p.path.Top(), InReference: p.reference, Sensitive: p.sensitive}
}

// walk replaces each string of a spec that has "$(", the keys of maps too.
type walk struct {
	change func(place, string) string
	fields map[tree.Path]parts.Field
	// references holds the ...Ref fields, and maps those that the table has paths through with {}.
	references, maps map[tree.Path]bool
	clash            error
}

// rewrite returns the object with its strings changed. It fails if two keys of a map become the same.
func (t *Template) rewrite(change func(place, string) string) (tree.Value, error) {
	if t.plain {
		return t.object, nil
	}
	w := &walk{
		change: change, fields: map[tree.Path]parts.Field{}, references: map[tree.Path]bool{}, maps: map[tree.Path]bool{},
	}
	if t.kind != nil {
		for _, field := range t.kind.Fields {
			w.fields[field.Path] = field
			w.noteMaps(field.Path)
		}
		for _, reference := range t.kind.References {
			w.references[reference.Field] = true
			w.noteMaps(reference.Field)
		}
	}
	object := t.object
	for _, name := range object.Field("spec").Keys() {
		if path := tree.Path("spec").Child(name); path != Declarations {
			object = object.With(path, w.value(place{path: path}, object.Get(path)))
		}
	}
	return object, w.clash
}

func (w *walk) noteMaps(path tree.Path) {
	for end := strings.LastIndex(string(path), "{}"); end >= 0; end = strings.LastIndex(string(path), "{}") {
		path = path[:end]
		w.maps[path] = true
	}
}

func (w *walk) value(at place, value tree.Value) tree.Value {
	field := w.fields[at.path]
	// A secret field holds only the name of a Secret.
	at.sensitive = at.sensitive || field.Sensitive && !field.Secret
	at.format, at.reference = max(at.format, formatOf(field.Compare)), at.reference || w.references[at.path]
	switch {
	case value.IsString():
		return tree.String(w.text(at, value.Text()))
	case value.IsList():
		items := value.Items()
		at.path += "[]"
		for index, item := range items {
			items[index] = w.value(at, item)
		}
		return tree.List(items...)
	case value.IsObject():
		return w.object(at, value)
	}
	return value
}

func (w *walk) object(at place, object tree.Value) tree.Value {
	fields, ofKey := map[string]tree.Value{}, at
	ofKey.format = plainText
	for _, key := range object.Keys() {
		child := at
		if child.path = at.path.Child(key); w.maps[at.path] {
			child.path = at.path + "{}"
		}
		name, value := w.text(ofKey, key), w.value(child, object.Field(key))
		if _, taken := fields[name]; name == plan.Unresolved && name != key {
			value = tree.String(plan.Unresolved)
		} else if taken {
			w.clash = fmt.Errorf("two keys in %s are the same once their names are expanded", at.path.Top())
		}
		fields[name] = value
	}
	return tree.ObjectOf(fields)
}

func (w *walk) text(at place, text string) string {
	if !strings.Contains(text, "$(") {
		return text
	}
	return w.change(at, text)
}
