// Package bind joins a config to a model. Its input is a config that leaves nothing to infer, and its output is each
// kind's fields and table of parts. It matches members to fields by name, and never asks where a setting came from.
package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// Bind binds every kind of a config that leaves nothing to infer.
func Bind(service *model.Service, cfg *config.Config) (*Service, error) {
	binder, err := NewBinder(service, cfg)
	if err != nil {
		return nil, err
	}
	bound := &Service{Model: service, Limits: cfg.Limits, IAM: cfg.IAM, IAMPos: cfg.Pos.In("iam")}
	var roots []*api.Struct
	var taken []string
	for _, name := range slices.Sorted(maps.Keys(cfg.Kinds)) {
		if err := CheckKindName(name, taken, cfg.Kinds[name].Pos); err != nil {
			return nil, err
		}
		draft, err := binder.Draft(name, cfg.Kinds[name], Whole)
		if err == nil {
			err = draft.checkUsed()
		}
		if err == nil {
			draft.Kind.Inventory, err = draft.BindInventory(cfg.Kinds[name].Inventory)
		}
		if err != nil {
			return nil, err
		}
		bound.Kinds, taken = append(bound.Kinds, draft.Kind), append(taken, name)
		roots = append(roots, draft.Spec, draft.Status)
	}
	bound.Structs = api.Reachable(roots...)
	return bound, cmp.Or(
		binder.registry.CheckUsed(bound.Structs), checkLimits(service, cfg), bindAwaits(bound, cfg), bindProtocol(bound, cfg),
	)
}

// Binder binds the kinds of one service, which share its nested types.
type Binder struct {
	service  *model.Service
	registry *api.Registry
}

// NewBinder takes from a config only what it says of nested types, and the names of its kinds.
func NewBinder(service *model.Service, cfg *config.Config) (*Binder, error) {
	// A nested type keeps its name whichever of the things that can be created are kinds.
	reserved := slices.AppendSeq(slices.Sorted(maps.Keys(cfg.Kinds)), maps.Keys(naming.Created(service)))
	registry, err := api.NewRegistry(service, cfg, reserved)
	return &Binder{service, registry}, err
}

// ShapeError returns the first fault that a draft has met in what config says of nested types.
func (b *Binder) ShapeError() error { return b.registry.Err() }

// MaxKindName leaves room for the suffix List in a name of 63 characters.
const MaxKindName = 59

// CheckKindName refuses a name that a kind cannot have beside some others.
func CheckKindName(name string, others []string, pos config.Pos) error {
	if !naming.IsWord(name) || len(name) > MaxKindName || slices.Contains(api.Declared, name) {
		return pos.Errorf("%q cannot be the name of a kind", name)
	}
	for _, other := range others {
		types := []string{other + "Spec", other + "Status", other + "List"}
		if names.Plural(other) == names.Plural(name) || slices.Contains(types, name) {
			return pos.Errorf("the name clashes with the types or the plural of %s", other)
		}
	}
	return nil
}
