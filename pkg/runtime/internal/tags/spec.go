// Package tags works out which tags a resource should have.
package tags

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Spec is the tags that a user asked for.
type Spec struct {
	Tags map[string]string
	// Advisories show the text sent for values that YAML may have rewritten.
	Advisories []string
}

// FromSpec reads the tags at paths, each a map or a list of keys and values.
func FromSpec(object tree.Value, paths []tree.Path) (Spec, error) {
	spec := Spec{Tags: map[string]string{}}
	for _, path := range paths {
		if err := spec.addAll(path, object.Get(path)); err != nil {
			return Spec{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return spec, nil
}

func (s *Spec) addAll(path tree.Path, tags tree.Value) error {
	if tags.Exists() && !tags.IsObject() && !tags.IsList() {
		return fmt.Errorf("tags must be a map, or a list of {key, value}, not %s", tags.JSON())
	}
	for _, key := range tags.Keys() {
		if err := s.add(path, key, tags.Field(key)); err != nil {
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
			return fmt.Errorf("item %d must be {key, value} with a string key, not %s", index+1, item.JSON())
		}
		if err := s.add(path, key.Text(), item.Field(valueField)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Spec) add(path tree.Path, key string, value tree.Value) error {
	if err := CheckKey(key); err != nil {
		return err
	}
	switch {
	case value.IsList() || value.IsObject():
		return fmt.Errorf("the value of tag %q must be text, not %s", key, value.JSON())
	case value.IsFraction():
		return fmt.Errorf("tag %q was read as the number %s, which may not be what was typed; put the value in quotes", key, value.Text())
	case value.Exists() && !value.IsString():
		s.Advisories = append(s.Advisories,
			fmt.Sprintf("%s: tag %q is not quoted, and is sent as %q; quote it if you typed something else", path, key, value.Text()))
	}
	if earlier, seen := s.Tags[key]; seen && earlier != value.Text() {
		return fmt.Errorf("tag %q is given twice, as %q and %q", key, earlier, value.Text())
	}
	s.Tags[key] = value.Text()
	return nil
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
