// Package check judges bound kinds. Its input is what bind returns, and its output is an error for what is surely
// wrong and doubts for what may be. It never asks where a setting came from, so shipped and inferred kinds pass the
// same checks.
package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
)

// Service refuses a service that would accept an edit and ignore it, or that could not tell absent from unreadable.
func Service(service *bind.Service) error {
	for _, kind := range service.Kinds {
		if err := cmp.Or(Kind(kind), ownReferences(service, kind)); err != nil {
			return err
		}
	}
	return nil
}

// Kind makes the checks that need no other kind.
func Kind(kind *bind.Kind) error {
	// Nothing is created or let go of on the word of a kind that is only observed, so its errors can stay errors.
	if read := kind.Read; !TellsAbsence(kind) && kind.ObserveOnly == "" {
		return kind.Pos.In("read").Errorf(
			"no error of %s is known to mean that the resource is missing; list its code under notFound", read.Name())
	}
	for _, policy := range kind.Policies {
		if err := cmp.Or(covered(kind, policy), secretDepth(kind, policy)); err != nil {
			return err
		}
	}
	return nil
}

// TellsAbsence reports whether a read can show that the resource is not there. One whose id AWS picks is read only
// once it has been made, so a state that says it is gone will do.
func TellsAbsence(kind *bind.Kind) bool {
	read := kind.Read
	return len(read.NotFound)+len(read.AbsentWithout) > 0 || read.Lists() || read.Hooked() ||
		!kind.Fields.Named() && kind.Lifecycle != nil && len(kind.Lifecycle.Gone) > 0
}

// covered makes sure that a top-level field is updatable or immutable, and is read back or write-only.
func covered(kind *bind.Kind, policy *bind.Policy) error {
	if policy.Identity || strings.Count(policy.Path, ".") > 1 {
		return nil
	}
	switch update := kind.UpdateOf(policy.Path); {
	case update == nil && !policy.AtCreate:
		return policy.Pos.Errorf("%s is sent by no operation; give it a step or a collection", policy.Path)
	case update == nil && !policy.Immutable:
		return Unchangeable(policy)
	case policy.WriteOnly && update != nil && update.Config.Collection != "":
		return policy.Pos.In("writeOnly").Errorf("a collection must be readable")
	case len(policy.WriteOnlyBelow) > 0 && update != nil && update.Config.Collection != "":
		return policy.Pos.In("writeOnly").Errorf("a collection must be readable, and %s is write-only",
			strings.Join(policy.WriteOnlyBelow, ", "))
	case len(policy.Unread) > 0 && !policy.WriteOnly:
		return Unread(policy)
	}
	return nil
}

// Unchangeable says what to write for a field that is neither updatable nor immutable.
func Unchangeable(policy *bind.Policy) error {
	return policy.Pos.Errorf(
		"no operation updates %s; give it a step or a collection, or list it under immutable", policy.Path)
}

// Unread says what to write for a field that is neither read back nor write-only.
func Unread(policy *bind.Policy) error {
	return policy.Pos.Errorf("no read returns %[1]s; map it under output, omit it, or mark %[1]s writeOnly",
		strings.Join(policy.Unread, ", "))
}

// secretDepth refuses a secret within a field that can hold itself. The runtime fills secrets
// by their paths, which end at such a field, so it would send this one empty.
func secretDepth(kind *bind.Kind, policy *bind.Policy) error {
	if policy.Field.Recursive && policy.Field.ReachesSecret() {
		return kind.Pos.Errorf("%s can hold itself, so no value within it can come from a Secret; "+
			"under shapes, omit that member or set secret: false", policy.Path)
	}
	return nil
}

// ownReferences checks the references whose target is a kind that is being generated.
func ownReferences(service *bind.Service, kind *bind.Kind) error {
	for _, reference := range kind.References {
		index := slices.IndexFunc(service.Kinds, func(k *bind.Kind) bool { return k.Name == reference.Kind })
		if reference.Service != service.Model.Name() || index < 0 || reference.From == api.ARNPath {
			continue
		}
		if _, err := service.Kinds[index].Fields.Place(reference.From, nil, reference.Pos.In("from")); err != nil {
			return err
		}
	}
	return nil
}
