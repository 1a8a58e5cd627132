package forecast

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// addFollowers adds the objects that are in no manifest, and would take a new value from something that is.
// It reports whether there were any.
func (f *forecast) addFollowers(ctx context.Context) (added bool, _ error) {
	var namespaces []string
	for key := range f.edited {
		namespaces = append(namespaces, key.Namespace)
	}
	for _, s := range f.subjects {
		if !s.deleted() && (s.stored == nil || s.result.Withheld != nil || s.stored.GetGeneration() != s.object.GetGeneration()) {
			namespaces = append(namespaces, s.key.Namespace)
		}
	}
	others, err := f.others(ctx, slices.Compact(slices.Sorted(slices.Values(namespaces))))
	if apierrors.IsForbidden(err) {
		f.Note("Objects that would follow a change may be left out, as you may not list every kind of AWS object")
	} else if err != nil {
		return false, fmt.Errorf("looking for objects that follow a change: %w", err)
	}
	for _, s := range others {
		if !s.deleted() && f.follows(s) {
			f.subjects[s.key], added = s, true
		}
	}
	return added, nil
}

func (f *forecast) follows(s *subject) bool {
	object := tree.Of(s.object)
	for _, selected := range secrets.Named(s.kind, object) {
		if f.edited[refs.Key{Kind: "Secret", Namespace: selected.Namespace, Name: selected.Name}] {
			return true
		}
	}
	return slices.ContainsFunc(refs.Named(s.kind, object), func(link refs.Link) bool {
		target := f.subjects[link.Key]
		if target == nil || target.deleted() {
			return f.edited[link.Key]
		}
		after := refs.ValueAt(target.afterwards(link.From), link.From)
		return target.stored == nil || !refs.ValueAt(tree.Of(target.stored), link.From).Equal(after)
	})
}
