package bind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

// Stage says how far a kind is bound. Each stage builds on those before it.
type Stage int

// The stages.
const (
	CreateFields Stage = iota
	AddedFields
	AllFields
	WithIdentity
	WithTags
	WithLifecycle
	WithCreate
	WithRead
	WithFind
	WithDelete
	WithUpdates
	Whole
)

// Draft is a kind that is bound up to some stage. Inference looks at drafts to see what its config has come to.
type Draft struct {
	mapper
	Kind *Kind
	// Resource describes the resource in the read's output, and Created in the create's.
	Resource, Created Reply
	// CreateTags is where the create takes tags; nil if it takes none.
	CreateTags *SDKPath

	read, remove *model.Operation
	// given and stage are what the draft was made from.
	given config.Kind
	stage Stage
}

// Draft binds a kind through a stage.
func (b *Binder) Draft(name string, cfg config.Kind, through Stage) (*Draft, error) {
	noun := naming.Of(b.service, cmp.Or(cfg.Noun, name))
	fields := &Fields{
		Spec: &api.Struct{Name: name + "Spec"}, Status: &api.Struct{Name: name + "Status"},
		name: name, noun: noun, config: cfg, pos: cfg.Pos, used: map[string]bool{},
	}
	d := &Draft{mapper: mapper{fields, b.service, b.registry}, Kind: &Kind{
		Name: name, Plural: names.Plural(name), Noun: noun.Word, Pos: cfg.Pos,
		Doc:    cmp.Or(cfg.Doc, fmt.Sprintf("%s is a resource of %s.", name, b.service.Title)),
		Fields: fields, Spec: fields.Spec, Status: fields.Status, Consistency: cfg.Consistency, Normalize: cfg.Normalize,
	}}
	d.given, d.stage = cfg, through
	stages := [][]func() error{
		CreateFields:  {d.bindObserveOnly, d.findOperations, d.findCreateTags, d.addSpecFields},
		AddedFields:   {d.addConfiguredFields},
		AllFields:     {d.decideSecrets, d.addStatusFields, d.adjustFields},
		WithIdentity:  {d.bindIdentity, d.bindIncarnation},
		WithTags:      {d.bindTags},
		WithLifecycle: {d.bindLifecycle},
		WithCreate:    {d.bindCreate, d.bindAlternatives},
		WithRead:      {d.bindRead, d.bindAbsentWithout},
		WithFind:      {d.bindFind, d.checkFoundBy, d.bindTokenSearch, d.findBatches, d.bindListing},
		WithDelete:    {d.bindDelete, d.bindFinalSnapshot, d.bindRestore, d.bindData, d.bindUnique},
		WithUpdates:   {d.bindUpdates},
		Whole: {
			d.bindTask, d.bindPolicies, d.bindProtects, d.bindStatusRules, d.noteUnsent,
			d.bindPending, d.bindAnnotations, d.bindConnection,
		},
	}
	for _, bind := range slices.Concat(stages[:through+1]...) {
		if err := bind(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// IsOf reports whether the draft is what a config would give at a stage.
func (d *Draft) IsOf(cfg config.Kind, stage Stage) bool {
	return d.stage == stage && d.given.SaysSame(cfg)
}

func (d *Draft) findOperations() error {
	if d.config.Consistency < 0 {
		return d.pos.In("consistency").Errorf("consistency cannot be negative")
	}
	var createErr, readErr, deleteErr error
	d.create, createErr = d.operation(d.config.Create, d.pos.In("create"))
	d.read, readErr = d.operation(d.config.Read, d.pos.In("read"))
	d.remove, deleteErr = d.operation(d.config.Delete, d.pos.In("delete"))
	if err := cmp.Or(createErr, readErr, deleteErr); err != nil {
		return err
	}
	d.Resource, readErr = ReplyOf(d.read, d.config.Read, d.pos.In("read"))
	d.Created, createErr = ReplyOf(d.create, d.config.Create, d.pos.In("create"))
	return cmp.Or(readErr, createErr, checkHook(d.config.Normalize, d.pos.In("normalize")))
}

// Uses reports whether an entry of omit, rename or input has had an effect.
func (d *Draft) Uses(section, member string) bool { return d.used[section+"/"+member] }

// checkUsed refuses settings that had no effect.
func (d *Draft) checkUsed() error {
	sections := [][]string{
		append([]string{"omit"}, d.config.Omit...),
		append([]string{"rename"}, slices.Sorted(maps.Keys(d.config.Rename))...),
		append([]string{"input"}, slices.Sorted(maps.Keys(d.config.Input))...),
	}
	for _, section := range sections {
		for _, key := range section[1:] {
			if !d.Uses(section[0], key) {
				return d.pos.In(section[0], key).
					Errorf("%s: no operation of %s has a member %q that this would affect", section[0], d.name, key)
			}
		}
	}
	return nil
}
