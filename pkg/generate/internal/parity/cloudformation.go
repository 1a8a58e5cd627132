package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/published"
)

// compareUpdates takes the names of the properties from the built-in table, since the schemas' facts name only those
// that are special.
func (t *tally) compareUpdates(label string, kind *bind.Kind, r *published.Resource, s schema) {
	if !s.updates {
		return
	}
	var frozen, unmatched []string
	for _, property := range r.Writable() {
		if slices.Concat(s.createOnly, s.conditional, s.readOnly).Has(property) {
			continue
		}
		field := fieldFor(kind, r, property)
		if field == nil {
			unmatched = append(unmatched, property)
		} else if !t.updates.count(canUpdate(kind, field)) {
			frozen = append(frozen, field.JSON)
		}
	}
	t.unmatched += len(unmatched)
	t.miss(label, "cannot update", frozen...)
	t.miss(label, "has no field for", unmatched...)
}

func holdsTags(kind *bind.Kind, field *api.Field) bool {
	return kind.Tagging != nil && slices.Contains(kind.Tagging.Fields, "spec."+field.JSON)
}

func canUpdate(kind *bind.Kind, field *api.Field) bool {
	path := "spec." + field.JSON
	if kind.ObserveOnly != "" || slices.ContainsFunc(kind.Policies, func(p *bind.Policy) bool { return p.Path == path && p.Immutable }) {
		return false
	}
	if holdsTags(kind, field) {
		return kind.Tagging.Add != nil
	}
	return slices.ContainsFunc(kind.Updates, func(update *bind.Update) bool {
		return slices.ContainsFunc(update.Fields, func(sent string) bool {
			return topOf(strings.TrimPrefix(sent, "spec.")) == field.JSON
		})
	})
}

func (t *tally) compareIdentity(label string, kind *bind.Kind, s schema) {
	if !t.identity.count(identityAgrees(kind, s)) {
		t.miss(label, "identity", fmt.Sprintf("%v, and not %v", kind.Identity, s.identifier))
	}
}

// identityAgrees reports whether an identity picks out the resource that the identifier does: it has all the
// identifier's parts, and no more than what CloudFormation cannot change.
func identityAgrees(kind *bind.Kind, s schema) bool {
	var parts []identityPart
	for _, path := range kind.Identity {
		parts = append(parts, partAt(kind, path))
	}
	fixed := slices.Concat(s.identifier, s.createOnly, s.conditional, s.readOnly)
	for _, part := range parts {
		if !part.assigned && !slices.ContainsFunc(fixed, part.is) {
			return false
		}
	}
	for _, property := range s.identifier {
		// An ARN tells all. Where AWS assigns the property, so does another value that it assigns, or the name.
		if !slices.ContainsFunc(parts, func(part identityPart) bool {
			return part.is(property) || part.assigned && strings.HasSuffix(part.names[0], "arn") ||
				s.readOnly.Has(property) && (part.assigned || part.is("Name"))
		}) {
			return false
		}
	}
	return true
}

// identityPart is one field of an identity.
type identityPart struct {
	noun string
	// names are in lower case, with the field's own first.
	names []string
	// assigned is set when AWS picks the value.
	assigned bool
}

func partAt(kind *bind.Kind, path string) identityPart {
	names := []string{path[strings.LastIndexByte(path, '.')+1:]}
	visit := func(at string, field *api.Field) {
		if at == path {
			names = append(names, field.Members...)
		}
	}
	api.Walk(kind.Spec, "spec", visit)
	api.Walk(kind.Status, "status", visit)
	return identityPart{
		noun: strings.ToLower(kind.Noun), names: strings.Fields(strings.ToLower(strings.Join(names, " "))),
		assigned: !strings.HasPrefix(path, "spec."),
	}
}

// is lets either side put the noun or its end first, as in Name, PolicyName and ScalingPolicyName.
func (p identityPart) is(property string) bool {
	property = strings.ToLower(property[strings.LastIndexByte(property, '.')+1:])
	return slices.ContainsFunc(p.names, func(name string) bool {
		return p.qualifies(name, property) || p.qualifies(property, name)
	})
}

func (p identityPart) qualifies(long, short string) bool {
	qualifier, ok := strings.CutSuffix(long, short)
	return ok && strings.HasSuffix(p.noun, qualifier)
}
