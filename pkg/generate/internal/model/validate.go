package model

import (
	"slices"
	"strconv"

	"github.com/ackord/ackord/internal/suggest"
)

var kindsByModelType = map[string]Kind{
	"string": String, "character": String, "boolean": Bool,
	"byte": Int8, "short": Int16, "integer": Int32, "long": Int64,
	"float": Float32, "double": Float64,
	"timestamp": Time, "blob": Blob, "document": Document,
	"list": List, "map": Map, "structure": Struct,
}

// validate makes sure that every later walk of the model finds what it looks for, and ends.
func (a *apiModel) validate() error {
	if a.Operations == nil {
		return a.file.errorAt([]string{"operations"}, "the model has no \"operations\"; expected Smithy JSON, an api-2.json or a service-2.json")
	}
	if len(a.Operations) > maxOperations {
		return a.file.errorAt([]string{"operations"}, "the model has %d operations, and the limit is %d", len(a.Operations), maxOperations)
	}
	// These go into ARNs and IAM actions, where a star or a colon would change the meaning.
	for _, name := range []string{a.Metadata.SigningName, a.Metadata.EndpointPrefix} {
		if !namespace.MatchString(name) {
			return a.file.errorAt([]string{"metadata"}, "the signing name or endpoint prefix %q may hold only letters, digits, '.', '_' and '-'", name)
		}
	}
	shapes := sortedKeys(a.Shapes)
	for _, name := range shapes {
		if err := a.validateShape(name); err != nil {
			return err
		}
	}
	for _, name := range shapes {
		if err := a.validateNesting(name); err != nil {
			return err
		}
	}
	if err := a.validateExtents(shapes); err != nil {
		return err
	}
	if err := a.validateNames("operation", sortedKeys(a.Operations), "operations"); err != nil {
		return err
	}
	for _, name := range sortedKeys(a.Operations) {
		if err := a.validateOperation(name); err != nil {
			return err
		}
	}
	return nil
}

func (a *apiModel) validateShape(name string) error {
	shape := a.Shapes[name]
	if !isIdentifier(name) {
		return a.file.errorAt([]string{"shapes", name}, "shape name %.*q is not an identifier of at most %[1]d characters", maxNameLength, name)
	}
	kind, known := kindsByModelType[shape.Type]
	if !known {
		return a.file.errorAt([]string{"shapes", name, "type"}, "shape %s has unknown type %q%s",
			name, shape.Type, suggest.Hint(shape.Type, sortedKeys(kindsByModelType)))
	}
	if kind != Struct && len(shape.Members) > 0 {
		return a.file.errorAt([]string{"shapes", name, "members"}, "shape %s has members, and is not a structure", name)
	}
	switch kind {
	case List:
		return a.validateRef(shape.Member, "shapes", name, "member")
	case Map:
		if err := a.validateRef(shape.Key, "shapes", name, "key"); err != nil {
			return err
		}
		if a.Shapes[shape.Key.Shape].Type != "string" {
			return a.file.errorAt([]string{"shapes", name, "key"}, "the key of map %s is not a string", name)
		}
		return a.validateRef(shape.Value, "shapes", name, "value")
	case Struct:
		return a.validateMembers(name)
	}
	return nil
}

func (a *apiModel) validateMembers(name string) error {
	shape := a.Shapes[name]
	if len(shape.Members) > maxMembers {
		return a.file.errorAt([]string{"shapes", name}, "shape %s has %d members, and the limit is %d", name, len(shape.Members), maxMembers)
	}
	members := sortedKeys(shape.Members)
	if err := a.validateNames("member", members, "shapes", name, "members"); err != nil {
		return err
	}
	for _, member := range members {
		if err := a.validateRef(shape.Members[member], "shapes", name, "members", member); err != nil {
			return err
		}
	}
	for _, member := range shape.Required {
		if _, ok := shape.Members[member]; !ok {
			return a.file.errorAt([]string{"shapes", name, "required"}, "shape %s requires %q, which is not one of its members%s",
				name, member, suggest.Hint(member, members))
		}
	}
	return nil
}

func (a *apiModel) validateNames(what string, names []string, parent ...string) error {
	byGoName := make(map[string]string, len(names))
	for _, name := range names {
		if !isIdentifier(name) {
			return a.file.errorAt(append(slices.Clip(parent), name), "%s name %.*q is not an identifier of at most %[2]d characters", what, maxNameLength, name)
		}
		goName := exported(name)
		if other, taken := byGoName[goName]; taken {
			return a.file.errorAt(append(slices.Clip(parent), name), "%ss %q and %q are both %s in Go", what, other, name, goName)
		}
		byGoName[goName] = name
	}
	return nil
}

func (a *apiModel) validateNesting(name string) error {
	inner := name
	for range maxNesting {
		if inner = a.Shapes[inner].element().Shape; inner == "" {
			return nil
		}
	}
	return a.file.errorAt([]string{"shapes", name}, "shape %s holds itself, or nests lists and maps %d deep, with no structure between", name, maxNesting)
}

func (a *apiModel) validateOperation(name string) error {
	op := a.Operations[name]
	if err := a.validateStructRef(op.Input, "operations", name, "input"); err != nil {
		return err
	}
	if err := a.validateStructRef(op.Output, "operations", name, "output"); err != nil {
		return err
	}
	for i := range op.Errors {
		if err := a.validateStructRef(&op.Errors[i], "operations", name, "errors", strconv.Itoa(i)); err != nil {
			return err
		}
	}
	return nil
}

func (a *apiModel) validateStructRef(ref *apiRef, path ...string) error {
	if ref == nil {
		return nil
	}
	if err := a.validateRef(*ref, path...); err != nil {
		return err
	}
	if found := a.Shapes[ref.Shape].Type; found != "structure" {
		return a.file.errorAt(append(path, "shape"), "%s of %s: shape %s has type %s, and must be a structure", path[2], path[1], ref.Shape, found)
	}
	return nil
}

func (a *apiModel) validateRef(ref apiRef, path ...string) error {
	if _, defined := a.Shapes[ref.Shape]; defined && ref.Shape != "" {
		return nil
	}
	if ref.Shape == "" {
		return a.file.errorAt(path, "%s: %q names no shape", path[1], path[len(path)-1])
	}
	return a.file.errorAt(append(path, "shape"), "%s refers to undefined shape %q%s",
		path[1], ref.Shape, suggest.Hint(ref.Shape, sortedKeys(a.Shapes)))
}
