package bind

import (
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Inventory is how all of a kind's resources are listed. No controller runs it, so it is none of the kind's Bindings.
type Inventory struct {
	// List has the items of the reply as its Resource. Its outputs start from one item.
	List *Binding
	// Parent is the spec field whose every value needs a call of its own; empty if one call lists all.
	Parent string
	// Across is the spec field for each of whose Values the list is called; empty if there is none.
	Across string
	Values []string
	Skips  []Skip
	// Usual holds JSON by path.
	Usual   map[string][]string
	Derived []string
}

// BindInventory binds what config says under inventory, for a whole draft. It returns nil if that names no list.
func (d *Draft) BindInventory(cfg *config.Inventory) (*Inventory, error) {
	pos := d.pos.In("inventory")
	if cfg == nil {
		return nil, nil
	}
	if cfg.List == nil {
		return nil, pos.Errorf("no operation was found that lists each %s; set list", d.name)
	}
	inventory := &Inventory{Usual: map[string][]string{}, Derived: cfg.Derived}
	fields := d.SpecPaths()
	for _, path := range cfg.Derived {
		if fields[path] == nil || d.IsIdentity(path) {
			return nil, pos.In("derived", path).Errorf("%s is not a field of spec that a manifest can do without", path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(cfg.Usual)) {
		if fields[path] == nil {
			return nil, pos.In("usual", path).Errorf("%s is not a field of spec", path)
		}
		inventory.Usual[path] = nil // With no values, the entry says that even false or 0 is worth writing.
		for _, literal := range cfg.Usual[path] {
			text, fits := api.LiteralJSON(literal, fields[path].Type)
			if !fits {
				return nil, pos.In("usual", path).Errorf("%s does not fit %s", literal.JSON, path)
			}
			inventory.Usual[path] = append(inventory.Usual[path], text)
		}
	}
	if err := d.bindList(inventory, *cfg.List, pos.In("list")); err != nil {
		return nil, err
	}
	return inventory, bindSkips(inventory, cfg.Skip, pos.In("skip"))
}

func (d *Draft) bindList(inventory *Inventory, cfg config.Binding, pos config.Pos) error {
	operation, err := d.operation(&cfg, pos)
	if err != nil {
		return err
	}
	list := &Binding{Role: "List", Operation: operation, Hook: cfg.Hook, After: cfg.After, NotFound: cfg.NotFound}
	if inventory.List = list; operation == nil {
		return checkHook(cfg.Hook, pos.In("hook"))
	}
	keys := []string{"operation", "input", "constants", "resource", "output", "after", "notFound"}
	if err := pos.Only("a list with an operation", keys...); err != nil {
		return err
	}
	if err := checkHook(cfg.After, pos.In("after")); err != nil {
		return err
	}
	if err := d.bindListInputs(inventory, cfg, pos); err != nil {
		return err
	}
	if err := d.bindListOutputs(inventory, cfg, pos); err != nil {
		return err
	}
	return bindPaging(list, pos)
}

func (d *Draft) bindListInputs(inventory *Inventory, cfg config.Binding, pos config.Pos) error {
	list := inventory.List
	if err := d.bindConfiguredInputs(list, cfg, sending{}, pos); err != nil {
		return err
	}
	for index, input := range list.Inputs {
		isFirst := inventory.Parent+inventory.Across == ""
		switch root := input.Place.Root; {
		case root == Constant, root == Account, root == Region:
		case isFirst && d.IsEnumerated(input.Place, input.SDK.Shape()):
			inventory.Across, inventory.Values = input.Place.Path(), input.SDK.Shape().Values
			list.Inputs[index].Place = Place{Root: Parent, Type: api.Text}
		case isFirst && d.IsParent(input.Place) && input.SDK.Shape().Kind == model.String:
			inventory.Parent, list.Inputs[index].Place = input.Place.Path(), Place{Root: Parent, Type: api.Text}
		default:
			return pos.In("input", input.SDK.String()).
				Errorf("a list takes account, region, and one field of spec that refers to another kind of the " +
					"service, or that is an enum in the identity")
		}
	}
	for _, member := range list.Operation.Input.Members {
		if member.Required && !list.FillsMember(member) {
			return pos.Errorf("%s needs %s; map it under input or constants", list.Operation.Name, member.Name)
		}
	}
	return nil
}

// IsEnumerated reports whether a place is a part of the identity that is sent as an enum, so that its values are known.
func (d *Draft) IsEnumerated(place Place, sentAs *model.Shape) bool {
	return place.Root == Spec && d.IsIdentity(place.Path()) && sentAs.Kind == model.Enum && len(sentAs.Values) > 0
}

// IsParent reports whether a place is a top-level text in spec that refers to another kind of the service.
func (d *Draft) IsParent(place Place) bool {
	return place.Root == Spec && len(place.Fields) == 1 && place.Type.IsText() &&
		slices.ContainsFunc(d.Kind.References, func(reference Reference) bool {
			return reference.Into == place.Fields[0] && reference.Service == d.service.Name() &&
				reference.Kind != d.name
		})
}

func (d *Draft) bindListOutputs(inventory *Inventory, cfg config.Binding, pos config.Pos) error {
	list := inventory.List
	if cfg.Resource == "" {
		return pos.Errorf("set resource to the list in which %s returns each %s", list.Operation.Name, d.name)
	}
	items, err := sdkPath(list.Operation.Output, cfg.Resource, pos.In("resource"))
	if err != nil {
		return err
	}
	kind := items.Shape().Kind
	if items.Each() == 0 || items.Each() > 2 || items.Each() < len(items.Segments) && items.Wrapper() == nil ||
		kind != model.Struct && kind != model.String {
		return pos.In("resource").Errorf("%s must be a list of structs or strings, and end in []", cfg.Resource)
	}
	list.Resource = &items
	named := []string{inventory.Parent, inventory.Across}
	for _, target := range slices.Sorted(maps.Keys(cfg.Output)) {
		pos := pos.In("output", target)
		mapping, err := d.configuredOutput(items.Shape(), target, cfg.Output[target], receiving{}, pos)
		if err != nil {
			return err
		}
		if !slices.Contains(d.NamingPaths(), mapping.Place.Path()) {
			return pos.Errorf("a list fills only the identity, the handles and arn")
		}
		list.Outputs, named = append(list.Outputs, mapping), append(named, mapping.Place.Path())
	}
	if cfg.After == "" && (len(list.Outputs) == 0 || !d.IsNamedBy(named)) {
		return pos.Errorf("the items of %s do not say which %s each is; map its identity under output",
			list.Operation.Name, d.name)
	}
	return nil
}

// NamingPaths returns the paths by which an existing resource can be named.
func (d *Draft) NamingPaths() []string {
	paths := slices.Concat(d.Kind.Identity, d.Kind.Handles, []string{api.ARNPath})
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// IsNamedBy reports whether the values at some paths lead to one resource, as those of adoption-fields must.
func (d *Draft) IsNamedBy(paths []string) bool {
	lacks := func(path string) bool { return !slices.Contains(paths, path) }
	var lacking []Place
	for _, place := range d.Identity {
		optional := place.Root == Spec && len(d.Identity) > 1 && !d.IsRequired(place.Fields[0])
		if lacks(place.Path()) && !optional {
			lacking = append(lacking, place)
		}
	}
	byIdentity := len(lacking) == 0 &&
		slices.ContainsFunc(d.Kind.Identity, func(path string) bool { return !lacks(path) })
	byHandles := len(d.Kind.Handles) > 0 && !slices.ContainsFunc(d.Kind.Handles, lacks)
	// One missing name or id is taken from the ARN.
	return byIdentity || byHandles || len(lacking) == 1 && !lacks(api.ARNPath)
}
