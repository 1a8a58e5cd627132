// Package tags works out which tags a resource should have.
package tags

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// rewrittenKey matches what YAML makes of a key such as on, NO or 012345. A key is text by the time that we see it.
var rewrittenKey = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)

// reader gathers the tags that a user asked for.
type reader struct {
	tags map[string]string
	// unquoted describes the keys and values that YAML may have rewritten.
	unquoted []string
	inAWS    func(key string) bool
}

// FromSpec reads the tags at paths, each a map or a list of keys and values.
// inAWS reports whether a key is known to be in AWS already, so that no doubt about it could undo anything.
func FromSpec(object tree.Value, paths []tree.Path, inAWS func(key string) bool) (map[string]string, error) {
	r := reader{tags: map[string]string{}, inAWS: inAWS}
	for _, path := range paths {
		if err := r.addAll(object.Get(path)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(r.unquoted) > 0 {
			return nil, fmt.Errorf("%s: YAML rewrites what is not quoted, so no tag is sent: %s", path, strings.Join(r.unquoted, "; "))
		}
	}
	return r.tags, nil
}

func (r *reader) addAll(tags tree.Value) error {
	if tags.Exists() && !tags.IsObject() && !tags.IsList() {
		return fmt.Errorf("tags must be a map, or a list of {key, value}, not %.200s", tags.JSON())
	}
	for _, key := range tags.Keys() {
		if rewrittenKey.MatchString(key) && !r.inAWS(key) {
			r.unquoted = append(r.unquoted, fmt.Sprintf(
				"a key was read as %.64s; quote it, or if that is what you typed, write the tags as a list of {key, value}", key))
		}
		if err := r.add(key, tags.Field(key)); err != nil {
			return err
		}
	}
	for index, item := range tags.Items() {
		keyField, valueField := "key", "value"
		if item.Field("tagKey").Exists() {
			keyField, valueField = "tagKey", "tagValue"
		} else if item.Field("Key").Exists() { // As AWS's own tools write them.
			keyField, valueField = "Key", "Value"
		}
		key := item.Field(keyField)
		stray := slices.ContainsFunc(item.Keys(), func(name string) bool { return name != keyField && name != valueField })
		if stray || !key.IsString() {
			return fmt.Errorf("item %d must be {key, value} with a string key, not %.200s", index+1, item.JSON())
		}
		if err := r.add(key.Text(), item.Field(valueField)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(key string, value tree.Value) error {
	if err := CheckKey(key); err != nil {
		return err
	}
	switch {
	case value.IsList() || value.IsObject():
		return fmt.Errorf("the value of tag %.128q must be text, not %.200s", key, value.JSON())
	case value.Exists() && !value.IsString():
		r.unquoted = append(r.unquoted, fmt.Sprintf("the value of %.128q was read as %s; put the value in quotes", key, value.Text()))
	}
	if earlier, seen := r.tags[key]; seen && earlier != value.Text() {
		return fmt.Errorf("tag %.128q is given twice, as %.64q and %.64q", key, earlier, value.Text())
	}
	r.tags[key] = value.Text()
	return nil
}

// AsList turns a map of tags into a list of keys and values, which exists even if there are none.
func AsList(tags tree.Value) tree.Value {
	var items []tree.Value
	for _, key := range tags.Keys() {
		items = append(items, tree.Object().WithField("key", tree.String(key)).WithField("value", tags.Field(key)))
	}
	return tree.List(items...)
}

// AsWritten returns a map of tags as spec takes it: as a list, if a key looks as if YAML had rewritten it.
func AsWritten(tags tree.Value) tree.Value {
	if slices.ContainsFunc(tags.Keys(), rewrittenKey.MatchString) {
		return AsList(tags)
	}
	return tags
}

// CheckKey refuses keys that are not the user's to set.
func CheckKey(key string) error {
	switch {
	case key == "":
		return fmt.Errorf("a tag has no key")
	case strings.EqualFold(key, parts.OwnerTag): // Some services ignore the case of keys.
		return fmt.Errorf("the tag %q is reserved for the controller", key)
	}
	return nil
}
