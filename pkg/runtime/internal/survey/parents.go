package survey

import (
	"context"
	"fmt"
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Parent is the kind that another one's resources belong to.
type Parent struct {
	Kind
	// Field of the child holds the value that the parent has at From.
	Field, From tree.Path
}

// ParentOf returns the kind by which a kind is listed or, if it has no tags, the first of its service that it must
// refer to.
func ParentOf(kind Kind) (Parent, bool) {
	var listedBy tree.Path
	if kind.List != nil {
		listedBy = kind.List.Parent
	}
	for _, reference := range kind.References {
		field := ValueField(reference)
		required := slices.ContainsFunc(kind.Fields, func(f parts.Field) bool { return f.Path == field && f.Required })
		index := slices.IndexFunc(kind.Service.Kinds, func(other *parts.Kind) bool {
			return reference.Service == kind.Service.Name && other.Name == reference.Kind && other != kind.Kind
		})
		if index >= 0 && (field == listedBy || listedBy == "" && kind.Tagging == nil && required) {
			return Parent{Kind{kind.Service, kind.Service.Kinds[index]}, field, reference.From}, true
		}
	}
	return Parent{}, false
}

// ValueField returns the path of the field that takes a reference's value.
func ValueField(reference parts.Reference) tree.Path {
	holder, _ := reference.Field.Split()
	return holder.Child(reference.Into)
}

// hasEndlessParents reports whether a kind is listed by parents that the service lacks, or that lead in a circle.
func hasEndlessParents(kind Kind) bool {
	for range len(kind.Service.Kinds) {
		if kind.List == nil || kind.List.Parent == "" {
			return false
		}
		parent, found := ParentOf(kind)
		if kind = parent.Kind; !found {
			break
		}
	}
	return true
}

// parentValues returns a value for each call of a kind's list, and why there may be more.
func (s *Survey) parentValues(ctx context.Context, kind Kind) (values []string, failures []error) {
	if kind.List.Parent == "" {
		return []string{""}, nil
	}
	parent, _ := ParentOf(kind)
	findings := s.Of(ctx, parent.Kind)
	for _, failure := range findings.Failures {
		failures = append(failures, fmt.Errorf("they are listed by %s: %w", parent.Name, failure))
	}
	for _, item := range findings.Items {
		switch {
		case item.Listed.Err != nil:
			failures = append(failures,
				fmt.Errorf("the %s %s could not be read: %w", parent.Name, item.Label(), item.Listed.Err))
		case item.Existing != nil && !item.Existing.Value(parent.From).IsZero():
			values = append(values, item.Existing.Value(parent.From).Text())
		}
	}
	return values, failures
}
