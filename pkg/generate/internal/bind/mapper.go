package bind

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// mapper binds single operations: it joins the members of their inputs and outputs to a kind's fields.
type mapper struct {
	*Fields
	service  *model.Service
	registry *api.Registry
}

// Operation returns the operation that a binding names; nil if a hook replaces it.
func Operation(
	service *model.Service, noun naming.Noun, cfg *config.Binding, pos config.Pos,
) (*model.Operation, error) {
	switch {
	case cfg != nil && cfg.Operation != "":
		if operation := service.Operations[noun.Fill(cfg.Operation)]; operation != nil {
			return operation, nil
		}
		hint := suggest.Hint(cfg.Operation, slices.Collect(maps.Keys(service.Operations)))
		return nil, pos.In("operation").Errorf("%s has no operation %q%s", service.Package, cfg.Operation, hint)
	case cfg != nil && cfg.Hook != "":
		return nil, pos.Only("a hook with no operation", "hook", "covers", "notFound")
	}
	return nil, pos.Errorf("an operation or a hook must be named here")
}

func (mp *mapper) operation(cfg *config.Binding, pos config.Pos) (*model.Operation, error) {
	return Operation(mp.service, mp.noun, cfg, pos)
}

// operationOf returns the operation that a binding names; nil if it names none that exists.
func (mp *mapper) operationOf(cfg *config.Binding) *model.Operation {
	return mp.service.Operations[mp.noun.Fill(deref.OrZero(cfg).Operation)]
}

func checkHook(name string, pos config.Pos) error {
	if name != "" && !token.IsIdentifier(name) {
		return pos.Errorf("%q is not the name of a Go function", name)
	}
	return nil
}

// bind starts a binding: its hooks, its errors and its inputs.
func (mp *mapper) bind(
	role string, operation *model.Operation, cfg config.Binding, what sending, pos config.Pos,
) (*Binding, error) {
	binding := &Binding{
		Role: role, Operation: operation, Hook: cfg.Hook, Before: cfg.Before, After: cfg.After, NotFound: cfg.NotFound,
		Full: cfg.Full,
	}
	if len(cfg.Full) > 0 && !what.adds {
		return nil, pos.In("full").Errorf("full is for a collection's add")
	}
	err := cmp.Or(checkHook(cfg.Hook, pos.In("hook")), checkHook(cfg.Before, pos.In("before")),
		checkHook(cfg.After, pos.In("after")))
	if err != nil {
		return nil, err
	}
	for _, text := range cfg.Covers {
		place, err := mp.Place(text, nil, pos.In("covers", text))
		if err != nil {
			return nil, err
		}
		if !cfg.Hooked() {
			return nil, pos.In("covers").Errorf("covers lists what a hook handles, and there is no hook")
		}
		binding.Covers = append(binding.Covers, place.Top())
	}
	if operation == nil {
		return binding, nil
	}
	return binding, cmp.Or(mp.bindInputs(binding, cfg, what, pos), mp.bindOmitted(binding, cfg.Omit, pos),
		bindEmpties(binding, cfg, pos), bindUndescribed(binding, cfg.Failures, pos.In("failures")))
}

// bindWrite binds an operation whose reply is of no use, but for what its output maps.
func (mp *mapper) bindWrite(role string, cfg *config.Binding, what sending, pos config.Pos) (*Binding, error) {
	operation, err := mp.operation(cfg, pos)
	if err == nil {
		err = pos.Only("a write",
			"operation", "input", "output", "constants", "trimPrefix", "omit", "omitEmpty", "sendEmpty", "notFound",
			"full", "hook", "before", "covers")
	}
	if err != nil {
		return nil, err
	}
	binding, err := mp.bind(role, operation, deref.OrZero(cfg), what, pos)
	if err == nil && !binding.Hooked() && !mp.addresses(binding) {
		err = pos.Errorf("nothing in the input of %s says which %s is meant; map its identity under input", operation.Name,
			mp.name)
	}
	for _, path := range slices.Sorted(maps.Keys(deref.OrZero(cfg).Output)) {
		if err == nil && !strings.HasPrefix(path, "status.") {
			err = pos.In("output", path).Errorf("a write's output fills only fields of status")
		}
	}
	if err == nil && len(deref.OrZero(cfg).Output) > 0 {
		err = mp.bindOutputs(binding, *cfg, receiving{}, pos)
	}
	return binding, err
}

// bindPartRead binds the read of a step, a collection or the tags.
func (mp *mapper) bindPartRead(
	role string, cfg *config.Binding, send sending, receive receiving, pos config.Pos,
) (*Binding, error) {
	operation, err := mp.operation(cfg, pos)
	if err != nil {
		return nil, err
	}
	binding, err := mp.bind(role, operation, deref.OrZero(cfg), send, pos)
	if err != nil || operation == nil {
		return binding, err
	}
	if !binding.Hooked() && !mp.addresses(binding) && (!receive.uses || len(binding.Filters) == 0) {
		return nil, pos.Errorf("nothing in the input of %s says which %s is meant; map its identity under input or filters",
			operation.Name, mp.name)
	}
	reply, err := ReplyOf(operation, cfg, pos)
	if err != nil {
		return nil, err
	}
	binding.readAs(reply)
	if err := mp.bindOutputs(binding, deref.OrZero(cfg), receive, pos); err != nil {
		return nil, err
	}
	return binding, bindPaging(binding, pos)
}

// TypeOf returns the type that a field for a shape would have; nil if a CRD cannot hold it.
func (mp *mapper) TypeOf(shape *model.Shape) (*api.Type, error) { return mp.registry.TypeOf(shape) }
