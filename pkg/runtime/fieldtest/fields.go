package fieldtest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// field is a leaf of spec. A list or a map of plain values is one leaf, as is a reference.
type field struct {
	path tree.Path
	// values holds three where the type has that many, and else two.
	values []tree.Value
}

// fields lists the leaves of the CRD's spec, except those of connection and substitutions, which are not for AWS.
func (s *subject) fields() []field {
	return slices.DeleteFunc(s.leaves("spec", s.crd.spec), func(f field) bool {
		return f.path.Within("spec.connection") || f.path.Within("spec.substitutions")
	})
}

func (s *subject) leaves(path tree.Path, of schema) []field {
	var values []tree.Value
	for _, value := range s.notes.setupOf(path).Values {
		values = append(values, value.Value)
	}
	if values == nil {
		values = s.samples(path, of)
	}
	switch {
	case values != nil:
		return []field{{path, values}}
	case of.Items != nil:
		return s.leaves(path+"[]", *of.Items.Schema)
	case of.AdditionalProperties != nil:
		return s.leaves(path+"{}", *of.AdditionalProperties.Schema)
	}
	var fields []field
	for _, name := range slices.Sorted(maps.Keys(of.Properties)) {
		fields = append(fields, s.leaves(path.Child(name), of.Properties[name])...)
	}
	return fields
}

// samples returns values for a leaf; nil if the schema is not one.
func (s *subject) samples(path tree.Path, of schema) []tree.Value {
	each := func(inner schema, wrap func(tree.Value) tree.Value) (values []tree.Value) {
		if inner.Type == "object" && len(inner.Properties) == 0 && inner.AdditionalProperties == nil {
			return nil
		}
		for _, value := range s.samples(path, inner) {
			values = append(values, wrap(value))
		}
		return values
	}
	policy := s.policyOf(path)
	switch {
	case of.Items != nil:
		return each(*of.Items.Schema, func(item tree.Value) tree.Value { return tree.List(item) })
	case of.AdditionalProperties != nil && policy.Switch:
		return []tree.Value{tree.Object(), {}}
	case of.AdditionalProperties != nil:
		return each(*of.AdditionalProperties.Schema, func(value tree.Value) tree.Value { return tree.Object().WithField(mapKey, value) })
	case policy.Secret:
		return numbered(`{"name": "secret%d", "key": "key"}`)
	case slices.ContainsFunc(s.kind.References, func(r parts.Reference) bool { return r.Field == path }):
		return numbered(`{"from": {"name": "target%d"}}`)
	case len(of.Properties) > 0:
		return nil
	case of.Type == "object":
		// An object with no fields says something by being there.
		return []tree.Value{tree.Object(), {}}
	case of.Type == "boolean", of.Type == "" && len(of.Enum) > 0:
		return []tree.Value{tree.MustParse("true"), tree.MustParse("false")}
	case of.Type == "integer", of.Type == "number", of.XIntOrString:
		return numbered("1%d")
	case of.Type == "":
		return numbered(`{"key": "value%d"}`)
	case of.Format == "date-time":
		return numbered(`"203%d-01-01T00:00:00Z"`)
	case of.Format == "byte", strings.Contains(of.Pattern, "0-9+/="):
		values := numbered(`"bytes%d"`)
		for i, value := range values {
			values[i] = tree.String(base64.StdEncoding.EncodeToString([]byte(value.Text())))
		}
		return values
	case policy.Compare == parts.CompareJSON, policy.Compare == parts.CompareLooseJSON,
		policy.Compare == parts.ComparePolicy:
		return numbered(`"{\"Id\": \"value%d\"}"`)
	case policy.Compare == parts.CompareCIDR:
		return numbered(`"10.%d.0.0/16"`)
	}
	return numbered(`"value%d"`)
}

func numbered(format string) []tree.Value {
	var values []tree.Value
	for number := 1; number <= 3; number++ {
		values = append(values, tree.MustParse(fmt.Sprintf(format, number)))
	}
	return values
}

func (s *subject) policyOf(path tree.Path) parts.Field {
	for _, policy := range s.kind.Fields {
		if tree.Path(strings.TrimRight(string(policy.Path), "[]{}")) == path {
			return policy
		}
	}
	return parts.Field{}
}

// mapKey is the key of the one entry that a made-up map has.
const mapKey = "key"

// put sets a path, in the first item of each list and map on the way, and makes what is missing.
func put(into tree.Value, path tree.Path, value tree.Value) tree.Value {
	rest := func(skip int) tree.Path { return tree.Path(strings.TrimPrefix(string(path[skip:]), ".")) }
	switch {
	case path == "":
		return value
	case strings.HasPrefix(string(path), "[]"):
		items := into.Items()
		if len(items) == 0 {
			items = []tree.Value{tree.Object()}
		}
		items[0] = put(items[0], rest(2), value)
		return tree.List(items...)
	case strings.HasPrefix(string(path), "{}"):
		key := append(into.Keys(), mapKey)[0]
		return into.WithField(key, put(into.Field(key), rest(2), value))
	case !into.Exists():
		into = tree.Object()
	}
	end := strings.IndexAny(string(path)+".", ".[{")
	name := string(path[:end])
	return into.WithField(name, put(into.Field(name), rest(end), value))
}

// merge lays the fields of one object over those of another.
func merge(under, over tree.Value) tree.Value {
	for _, key := range over.Keys() {
		under = under.WithField(key, over.Field(key))
	}
	return under
}
