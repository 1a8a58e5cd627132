package resolve

import (
	"cmp"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// ownerTagFilter finds resources by the runtime's owner tag.
const ownerTagFilter = "tag:services.k8s.aws:owner"

func checkHook(name string, pos config.Pos) error {
	if name != "" && !token.IsIdentifier(name) {
		return pos.Errorf("%q is not the name of a Go function", name)
	}
	return nil
}

// bind starts a binding: its hooks, its errors and its inputs.
func (b *builder) bind(role string, operation *model.Operation, cfg config.Binding, what sending, pos config.Pos) (*Binding, error) {
	binding := &Binding{Role: role, Operation: operation, Hook: cfg.Hook, Before: cfg.Before, After: cfg.After, NotFound: cfg.NotFound}
	err := cmp.Or(checkHook(cfg.Hook, pos.In("hook")), checkHook(cfg.Before, pos.In("before")), checkHook(cfg.After, pos.In("after")))
	if err != nil {
		return nil, err
	}
	for _, text := range cfg.Covers {
		place, err := b.place(text, nil, pos.In("covers", text))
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
	return binding, cmp.Or(b.bindInputs(binding, cfg, what, pos), bindOmitted(binding, cfg.Omit, pos))
}

// bindWrite binds an operation whose reply is of no use, unless it is the delete.
func (b *builder) bindWrite(role string, cfg *config.Binding, what sending, pos config.Pos, usual ...string) (*Binding, error) {
	operation, err := b.operation(cfg, pos, usual...)
	keys := []string{"operation", "input", "constants", "omit", "notFound", "hook", "before", "covers"}
	if cfg == b.config.Delete {
		keys = append(keys, "output")
	}
	if err == nil {
		err = pos.Only("a write", keys...)
	}
	if err != nil {
		return nil, err
	}
	binding, err := b.bind(role, operation, orZero(cfg), what, pos)
	if err == nil && !binding.hooked() && !b.addresses(binding) {
		err = pos.Errorf("nothing in the input of %s says which %s is meant; map its identity under input", operation.Name, b.kind.Name)
	}
	return binding, err
}

// addresses reports whether a binding's input picks out this one resource.
func (b *builder) addresses(binding *Binding) bool {
	if !b.configured && len(b.config.Identity) == 0 {
		return b.addressesSurely(binding)
	}
	var required []string
	for _, place := range b.identity {
		if place.Root != Spec || b.named() && b.isRequired(place.Fields[0]) {
			required = append(required, place.Top())
		}
	}
	return !slices.ContainsFunc(required, func(path string) bool { return !binding.sends(path) }) ||
		binding.sends(api.ARNPath) || len(b.kind.Handles) > 0 && binding.sends(b.kind.Handles[0]) ||
		slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return m.Place.Root == Status && m.SDK.Segments[0].Member.Required })
}

func (b *builder) valueFields() []*api.Field {
	return slices.DeleteFunc(slices.Clone(b.kind.Spec.Fields), func(field *api.Field) bool { return !holdsValue(field) })
}

func (b *builder) bindCreate() (err error) {
	cfg, pos := orZero(b.config.Create), b.pos.In("create")
	if len(cfg.NotFound) > 0 {
		return pos.In("notFound").Errorf("notFound has no effect on a create")
	}
	b.kind.Create, err = b.bind("Create", b.create, cfg, sending{fields: b.valueFields(), create: true}, pos)
	if err != nil || b.create == nil {
		return err
	}
	create := b.kind.Create
	if b.kind.Tagging != nil && b.createTags != nil && !create.sends(string(Tags)) {
		if err := b.sendTagsAtCreate(create); err != nil {
			return err
		}
	}
	b.kind.CreateTakesToken = create.sends(string(Token))
	if len(b.created.Segments) > 0 {
		create.Resource = b.created
	}
	if err := b.bindOutputs(create, cfg, receiving{status: b.kind.Status.Fields, arn: true}, pos); err != nil {
		return err
	}
	for _, handle := range b.kind.Handles {
		if !create.fills(handle) {
			return pos.Errorf("%s does not return %s, so a new resource could not be found again", b.create.Name, handle)
		}
	}
	return nil
}

// ownReads returns the paths of the fields that their parts read.
func (b *builder) ownReads() []string {
	var paths []string
	for _, update := range b.config.Updates {
		if update.Read != nil {
			paths = append(append(paths, update.Step...), update.Collection)
		}
	}
	return paths
}

func (b *builder) bindRead() (err error) {
	cfg, pos := orZero(b.config.Read), b.pos.In("read")
	if b.kind.Read, err = b.bind("Read", b.read, cfg, sending{}, pos); err != nil {
		return err
	}
	read := b.kind.Read
	if b.read == nil {
		if b.config.ARN != "" {
			return b.pos.In("arn").Errorf("arn has no effect when a hook replaces the read")
		}
		return nil
	}
	for _, mapping := range read.Inputs {
		if path := mapping.Place.Path(); strings.HasPrefix(path, "status.") && !slices.Contains(b.kind.Handles, path) {
			b.kind.Handles = append(b.kind.Handles, path)
		}
	}
	if len(b.resource.Segments) > 0 {
		read.Resource = b.resource
	}
	fields := slices.DeleteFunc(b.valueFields(), func(field *api.Field) bool { return slices.Contains(b.ownReads(), placeOf(Spec, field).Path()) })
	inlineTags := b.kind.Tagging != nil && b.kind.Tagging.Read == nil
	if err := b.bindOutputs(read, cfg, receiving{spec: fields, status: b.kind.Status.Fields, arn: true, tags: inlineTags}, pos); err != nil {
		return err
	}
	if err := b.pick(read, pos); err != nil {
		return err
	}
	if len(read.NotFound) == 0 {
		read.NotFound = b.notFoundForNoun(b.read)
	}
	if len(read.NotFound) == 0 && b.remove != nil && b.configured {
		// A model may list the error for the delete alone, though the read gives it too.
		read.NotFound = b.notFoundForNoun(b.remove)
	}
	if len(read.NotFound) == 0 && b.resource.each() == 0 && !read.hooked() {
		return pos.Errorf("no error of %s is known to mean that the resource is missing; list its code under notFound", b.read.Name)
	}
	if _, derived := b.derivedARN(); !derived {
		read.ARN, err = b.arnTemplate()
	}
	return cmp.Or(err, bindPaging(read, pos))
}

// pick makes sure that the kind's read answers with this resource.
func (b *builder) pick(read *Binding, pos config.Pos) error {
	switch {
	case !b.configured:
		return b.inferPicking(read, pos)
	case b.addresses(read):
		return nil
	}
	return b.pickByIdentity(read, pos)
}

// pickByIdentity makes a read that lists many resources pick out this one.
func (b *builder) pickByIdentity(binding *Binding, pos config.Pos) error {
	for _, place := range b.identity {
		index := slices.IndexFunc(binding.Outputs, func(m Mapping) bool { return m.Place.Path() == place.Path() })
		switch {
		case binding.sends(place.Path()):
		case index >= 0 && binding.Resource != nil && binding.Resource.each() > 0:
			binding.Conditions = append(binding.Conditions, Condition{Mapping: binding.Outputs[index]})
		case !binding.hooked():
			return pos.Errorf("%s neither takes %s nor lists resources with it", binding.Operation.Name, place.Path())
		}
	}
	return nil
}

var arnVariable = regexp.MustCompile(`\$\{[^}]*\}`)

func (b *builder) arnTemplate() ([]Place, error) {
	var places []Place
	template, pos := b.config.ARN, b.pos.In("arn")
	variables := arnVariable.FindAllString(template, -1)
	for index, text := range arnVariable.Split(template, -1) {
		if text != "" {
			places = append(places, Place{Root: Constant, Type: api.Text, Texts: []string{text}})
		}
		if index < len(variables) {
			place, err := b.place(strings.Trim(variables[index], "${}"), nil, pos)
			if err != nil {
				return nil, err
			}
			if place.Type == nil || !place.Type.IsText() || place.Type.Form != api.Plain {
				return nil, pos.Errorf("%s is not a string", variables[index])
			}
			places = append(places, place)
		}
	}
	return places, nil
}

// bindFind binds the search for a resource whose handles are not known: by name if the user
// names it, and by owner tag if its create sends tags.
func (b *builder) bindFind() error {
	if handle, derived := b.derivedARN(); derived {
		return b.bindDerivedFind(handle)
	}
	pos := b.pos.In("find")
	byTag := !b.named() && b.kind.Tagging != nil && b.kind.Tagging.AtCreate
	operation, cfg := b.read, orZero(b.config.Find)
	switch {
	case b.config.Find != nil:
		var err error
		if operation, err = b.operation(b.config.Find, pos); err != nil {
			return err
		}
	case b.named() && len(b.kind.Handles) > 0:
		return pos.Errorf("%s needs %s; set find to the operation that looks it up by name, or arn if that is what it needs", b.read.Name, b.kind.Handles[0])
	case !byTag || b.read == nil || b.kind.Tagging.Read != nil || b.resource.each() == 0 || filterMember(b.read.Input) == nil || len(b.service.Errors) > 0:
		// Only APIs in EC2's style, which model no errors, can filter by any tag.
		return nil
	default:
		cfg = config.Binding{Resource: orZero(b.config.Read).Resource, Filters: map[string]string{ownerTagFilter: string(Owner)}}
		// A filter that the docs do not offer may be refused. The list is searched for the tag all the same.
		if doc := filterMember(b.read.Input).Doc; !b.configured && !strings.Contains(doc, "tag:") {
			cfg.Filters = nil
		}
	}
	find, err := b.bind("Find", operation, cfg, sending{search: true}, pos)
	if b.kind.Find = find; err != nil || operation == nil {
		return err
	}
	resource, err := b.findResource(operation, &cfg, pos)
	if err != nil {
		return err
	}
	if len(resource.Segments) > 0 {
		find.Resource = resource
	}
	if err := b.bindOutputs(find, cfg, receiving{spec: b.valueFields(), status: b.kind.Status.Fields, arn: true, tags: byTag}, pos); err != nil {
		return err
	}
	if len(find.NotFound) == 0 {
		find.NotFound = b.notFoundForNoun(operation)
	}
	if byTag && find.Resource != nil && find.Resource.each() > 0 && !find.fills(string(Tags)) && len(find.Filters) == 0 {
		find.TagsRead = b.tagsReadFor(find)
	}
	if err := cmp.Or(b.pickWhenFinding(find, byTag, pos), bindPaging(find, pos)); err != nil {
		return err
	}
	for _, handle := range b.kind.Handles {
		if !find.fills(handle) {
			return pos.Errorf("%s does not return %s", operation.Name, handle)
		}
	}
	find.Outputs = slices.DeleteFunc(find.Outputs, func(m Mapping) bool {
		addressesTags := find.TagsRead != nil && m.Place.Root != Spec && find.TagsRead.sends(m.Place.Path())
		return !addressesTags && !slices.Contains(b.kind.Handles, m.Place.Path())
	})
	return nil
}

// tagsReadFor returns the read of tags if each item that a search lists says all that it needs; nil if not.
func (b *builder) tagsReadFor(find *Binding) *Binding {
	read := b.kind.Tagging.Read
	if read == nil || read.Hook != "" || slices.ContainsFunc(read.Inputs, func(m Mapping) bool {
		return (m.Place.Root == Status || m.Place.Root == ARN) && !find.fills(m.Place.Top())
	}) {
		return nil
	}
	return read
}

func (b *builder) pickWhenFinding(find *Binding, byTag bool, pos config.Pos) error {
	if b.named() {
		return b.pickByIdentity(find, pos)
	}
	listed := find.Resource != nil && find.Resource.each() > 0
	for _, mapping := range find.Outputs {
		lifecycle := orZero(b.kind.Lifecycle)
		switch state, holdsState := mapping.narrowedTo(lifecycle.State); {
		case !listed:
		case mapping.Place.Root == Tags:
			find.Conditions = append(find.Conditions, Condition{Mapping: Mapping{mapping.SDK, Place{Root: Owner, Type: api.Text}}})
		case holdsState && len(lifecycle.Gone)+len(lifecycle.Ended) > 0:
			find.Conditions = append(find.Conditions, Condition{Mapping: state, Excluded: slices.Concat(lifecycle.Gone, lifecycle.Ended)})
		case len(b.config.FoundBy) > 0:
			if path := mapping.Place.Path(); slices.Contains(b.config.FoundBy, path) && mapping.Place.Type.IsText() {
				find.Conditions = append(find.Conditions, Condition{Mapping: mapping, Exact: true})
				b.kind.FoundBy = append(b.kind.FoundBy, path)
			}
		case !byTag && mapping.Place.Root == Spec && mapping.Place.Type.IsText() && b.isRequired(mapping.Place.Fields[0]):
			// With no tag to go by, a resource that matches all that the create required is the candidate.
			find.Conditions = append(find.Conditions, Condition{Mapping: mapping})
		}
	}
	if !find.hooked() && find.TagsRead == nil && !slices.ContainsFunc(find.Conditions, func(c Condition) bool { return c.Excluded == nil }) {
		return pos.Errorf("%s lists no resources with tags or names to pick this one by", find.Operation.Name)
	}
	return nil
}

func (b *builder) bindDelete() (err error) {
	b.kind.Delete, err = b.bindWrite("Delete", b.config.Delete, sending{}, b.pos.In("delete"), b.candidates.remove...)
	if cfg := orZero(b.config.Delete); err == nil && len(cfg.Output) > 0 {
		err = b.bindOutputs(b.kind.Delete, cfg, receiving{}, b.pos.In("delete"))
	}
	if err == nil && len(b.kind.Delete.NotFound) == 0 {
		b.kind.Delete.NotFound = b.kind.Read.NotFound
	}
	return cmp.Or(err, b.bindInUse())
}

func (b *builder) bindInUse() error {
	for _, what := range slices.Sorted(maps.Keys(b.config.InUse)) {
		pos := b.pos.In("inUse", what)
		if !slices.ContainsFunc(b.config.Updates, func(update config.Update) bool { return update.Drain != "" }) {
			return pos.Errorf("inUse has no effect unless a collection is drained")
		}
		read, err := b.bindPartRead("FindUses", b.config.InUse[what], sending{}, receiving{uses: true}, pos)
		if err != nil {
			return err
		}
		if !read.hooked() && !read.fills(string(UsedBy)) {
			return pos.Errorf("map the names of what uses the resource to usedBy, under output")
		}
		read.NotFound = b.notFoundForPart(read, false)
		b.kind.InUse = append(b.kind.InUse, Use{what, read})
	}
	return nil
}
