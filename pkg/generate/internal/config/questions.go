package config

import (
	"maps"
	"path"
	"reflect"
	"slices"
)

// TakesAllKinds reports whether every kind that can be inferred is generated, and not only those that are listed.
func (c *Config) TakesAllKinds() bool { return c.Infer || len(c.Kinds) == 0 }

// IsPartial reports whether an operation is known to leave alone what it is not sent.
func (c *Config) IsPartial(operation string) bool {
	return slices.ContainsFunc(c.Partial, func(pattern string) bool {
		matched, _ := path.Match(pattern, operation) // A malformed pattern matches nothing, which is reported.
		return matched
	})
}

// FieldPos returns where a field's settings are written.
func (k Kind) FieldPos(path string) Pos {
	if pos := k.Fields[path].Pos; pos != (Pos{}) {
		return pos
	}
	return k.Pos.In("fields", path)
}

// UpdatedPaths returns the fields that steps and collections name.
func (k Kind) UpdatedPaths() []string {
	var paths []string
	for _, update := range k.Updates {
		if paths = append(paths, update.Step...); update.Collection != "" {
			paths = append(paths, update.Collection)
		}
	}
	return paths
}

// OwnReads returns the fields whose updates have a read of their own.
func (k Kind) OwnReads() []string {
	updates := slices.DeleteFunc(slices.Clone(k.Updates), func(update Update) bool { return update.Read == nil })
	return Kind{Updates: updates}.UpdatedPaths()
}

// Writes returns where an update keeps each binding that writes, by key. Some of the bindings are nil.
func (u *Update) Writes() map[string]**Binding {
	return map[string]**Binding{
		"write": &u.Write, "finish": &u.Finish, "delete": &u.Delete,
		"add": &u.Add, "change": &u.Change, "remove": &u.Remove,
	}
}

// Binding returns the binding under the key read, add or remove.
func (t Tags) Binding(key string) *Binding {
	return map[string]*Binding{"read": t.Read, "add": t.Add, "remove": t.Remove}[key]
}

// SaysSame reports whether two kinds say the same.
func (k Kind) SaysSame(other Kind) bool { return reflect.DeepEqual(k, other) }

// Clone returns a copy that inference can add to without changing the original.
func (k Kind) Clone() Kind {
	k.Rename, k.Input, k.Fields = maps.Clone(k.Rename), maps.Clone(k.Input), maps.Clone(k.Fields)
	k.Omit, k.Immutable, k.ARNMembers = slices.Clone(k.Omit), slices.Clone(k.Immutable), slices.Clone(k.ARNMembers)
	k.Create, k.Find, k.Read, k.Delete = k.Create.clone(), k.Find.clone(), k.Read.clone(), k.Delete.clone()
	k.FindByToken = k.FindByToken.clone()
	if k.Tags != nil {
		k.Tags = new(*k.Tags)
		k.Tags.Read, k.Tags.Add, k.Tags.Remove = k.Tags.Read.clone(), k.Tags.Add.clone(), k.Tags.Remove.clone()
	}
	if k.Lifecycle != nil {
		k.Lifecycle = new(*k.Lifecycle)
	}
	k.Updates = slices.Clone(k.Updates)
	for index := range k.Updates {
		for _, write := range k.Updates[index].Writes() {
			*write = (*write).clone()
		}
	}
	return k
}

func (b *Binding) clone() *Binding {
	if b == nil {
		return nil
	}
	c := *b
	c.Input, c.Output, c.Filters = maps.Clone(c.Input), maps.Clone(c.Output), maps.Clone(c.Filters)
	c.Constants, c.Omit, c.NotFound = maps.Clone(c.Constants), slices.Clone(c.Omit), slices.Clone(c.NotFound)
	c.TrimPrefix, c.Flags = maps.Clone(c.TrimPrefix), maps.Clone(c.Flags)
	return &c
}
