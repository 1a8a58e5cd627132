package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// findResource finds what describes the resource in an operation's output.
func (b *builder) findResource(operation *model.Operation, cfg *config.Binding, pos config.Pos) (*SDKPath, error) {
	if operation == nil {
		return nil, nil
	}
	output := operation.Output
	if text := orZero(cfg).Resource; text != "" {
		path, err := sdkPath(output, text, pos.In("resource"))
		if err != nil {
			return nil, err
		}
		if path.Shape().Kind != model.Struct || path.each() > 2 || path.each() > 0 && path.Segments[len(path.Segments)-1].Index != "[]" {
			return nil, pos.In("resource").Errorf("%s must be a struct, or end in [] for a list of them", text)
		}
		return &path, nil
	}
	if !b.configured {
		path, err := b.guessResource(operation)
		if err != nil {
			err = pos.Errorf("%w", err)
		}
		return path, err
	}
	var candidates []SDKPath
	others := 0
	for _, member := range output.Members {
		path := memberPath(output, member)
		if member.Shape.Kind == model.List && !member.Shape.ElemPointer {
			path.Segments[0].Index = "[]"
		}
		switch shape := path.Shape(); {
		case shape.Kind == model.Struct && (b.describesNoun(shape.Name) || b.describesNoun(member.Name)):
			return &path, nil
		case shape.Kind == model.Struct && !isTagsMember(member):
			candidates = append(candidates, path)
		case !slices.Contains(plumbing, member.Name):
			others++
		}
	}
	if len(candidates) == 1 && others == 0 {
		return &candidates[0], nil
	}
	return &SDKPath{Root: output}, nil
}

func (b *builder) describesNoun(name string) bool {
	suffix, ok := strings.CutPrefix(name, b.noun)
	return ok && slices.Contains([]string{"", "Description", "Details", "Detail", "Metadata", "Info", "Summary"}, suffix)
}

// receiving says which places an operation's output may fill by name.
type receiving struct {
	spec, status []*api.Field
	arn, tags    bool
	// whole lets a field that no member holds take the output itself.
	whole bool
	// entryOf is the map whose value is read; keysOf the one whose keys are.
	entryOf, keysOf *api.Field
	uses            bool
}

func (b *builder) bindOutputs(binding *Binding, cfg config.Binding, what receiving, pos config.Pos) error {
	root := binding.Operation.Output
	if binding.Resource != nil {
		root = binding.Resource.Shape()
	}
	var configured []Mapping
	for _, target := range slices.Sorted(maps.Keys(cfg.Output)) {
		mapping, err := b.configuredOutput(root, target, cfg.Output[target], what, pos.In("output", target))
		if err != nil {
			return err
		}
		configured = append(configured, mapping)
	}
	for _, target := range slices.Sorted(maps.Keys(cfg.Flags)) {
		mapping, err := b.flag(root, target, cfg.Flags[target], pos.In("flags", target))
		if err != nil {
			return err
		}
		configured = append(configured, mapping)
	}
	add := func(place Place, path SDKPath) {
		taken := func(m Mapping) bool { return m.Place.Path() == place.Path() }
		if !slices.ContainsFunc(configured, taken) && !slices.ContainsFunc(binding.Outputs, taken) {
			binding.Outputs = append(binding.Outputs, Mapping{path, place})
		}
	}
	b.inferOutputs(root, what, add)
	if b.readsBeside(binding.Resource) {
		b.inferOutputs(binding.Operation.Output, what, add)
	}
	for _, field := range what.spec {
		if b.unwraps(field, root) {
			add(placeOf(Spec, field), SDKPath{Root: root})
		}
	}
	binding.Outputs = append(binding.Outputs, configured...)
	return nil
}

// inferOutputs offers each place that a member of a shape can fill by its name.
func (b *builder) inferOutputs(root *model.Shape, what receiving, add func(Place, SDKPath)) {
	for _, side := range []struct {
		root   Root
		fields []*api.Field
	}{{Spec, what.spec}, {Status, what.status}} {
		for _, field := range side.fields {
			if path, ok := b.outputFor(field, root, what.whole); ok && !field.Type.IsSecret() {
				add(placeOf(side.root, field), path)
			}
		}
	}
	for _, member := range root.Members {
		switch key := slices.IndexFunc(b.attributeKeys(member), b.namesARN); {
		case what.arn && b.namesARN(member.Name) && member.Shape.Kind == model.String && !slices.Contains(b.config.Omit, member.Name):
			add(Place{Root: ARN, Type: api.Text}, memberPath(root, member))
		case what.arn && b.isAttributes(member) && key >= 0:
			add(Place{Root: ARN, Type: api.Text}, SDKPath{root, []Segment{{Member: member, Key: b.attributeKeys(member)[key]}}})
		case what.tags && isTagsMember(member):
			add(Place{Root: Tags}, memberPath(root, member))
		}
	}
}

// outputFor finds where a shape holds a field.
func (b *builder) outputFor(field *api.Field, root *model.Shape, whole bool) (SDKPath, bool) {
	if member := api.MemberFor(field, root); member != nil {
		b.used["rename/"+member.Name] = true
		return memberPath(root, member), true
	}
	for _, member := range root.Members {
		if b.isAttribute(field, member) {
			return SDKPath{root, []Segment{{Member: member, Key: field.Members[0]}}}, true
		}
		if !whole || !field.Type.IsList() || member.Shape.Kind != model.List {
			continue
		}
		// A list of the items themselves, or of structs that each hold one.
		item := &api.Field{Members: field.Members, Type: field.Type.Elem}
		if item.Type.Struct != nil && item.Type.Struct.Shape == member.Shape.Elem {
			return memberPath(root, member), true
		}
		if inner := api.MemberFor(item, member.Shape.Elem); inner != nil && item.Type.IsText() {
			return SDKPath{root, []Segment{{Member: member, Index: "[]"}, {Member: inner}}}, true
		}
	}
	return SDKPath{Root: root}, whole && api.Convertible(field.Type, root)
}

// flag maps a member's text to a boolean field.
func (b *builder) flag(root *model.Shape, target string, cfg config.Flag, pos config.Pos) (Mapping, error) {
	place, placeErr := b.place(target, nil, pos)
	path, pathErr := sdkPath(root, cfg.Member, pos.In("member"))
	if err := cmp.Or(placeErr, pathErr); err != nil {
		return Mapping{}, err
	}
	isBool := (place.Root == Spec || place.Root == Status) && !place.First && place.Type.Kind == model.Bool
	if !isBool || path.each() > 0 || !api.Convertible(api.Text, path.Shape()) || len(cfg.TrueFor) == 0 {
		return Mapping{}, pos.Errorf("a flag is a boolean field, with a member that holds text and the values under trueFor")
	}
	for _, value := range cfg.TrueFor {
		if known := path.Shape().Values; len(known) > 0 && !slices.Contains(known, value) {
			return Mapping{}, pos.In("trueFor", value).Errorf("%s is never %q%s", cfg.Member, value, suggest.Hint(value, known))
		}
	}
	place.Texts = cfg.TrueFor
	return Mapping{path, place}, nil
}

func (b *builder) configuredOutput(root *model.Shape, target, source string, what receiving, pos config.Pos) (Mapping, error) {
	place, err := b.place(target, what.entryOf, pos)
	if err != nil {
		return Mapping{}, err
	}
	path, err := sdkPath(root, source, pos)
	if err != nil {
		return Mapping{}, err
	}
	var fits bool
	switch {
	case place.Root == Value && len(place.Fields) == 0:
		place.Fields, fits = []*api.Field{what.entryOf}, path.each() == 0 && api.Convertible(place.Type, path.Shape())
	case place.Root == UsedBy && what.uses:
		fits = path.each() <= 1 && api.Convertible(api.Text, path.Shape())
	case what.keysOf != nil && place.Type == what.keysOf.Type:
		fits = path.each() == 0 && path.Shape().Kind == model.List && path.Shape().Elem.Kind == model.String
	case place.First || place.Change != "" || place.Type != nil && place.Type.IsSecret() || !slices.Contains([]Root{Spec, Status, ARN, Tags}, place.Root):
		return Mapping{}, pos.Errorf("a read cannot fill %s", target)
	case place.Root == Tags:
		fits = path.each() == 0 && TagDialect(path.Shape()) != nil
	case path.each() == 0:
		fits = api.Convertible(place.Type, path.Shape())
	case path.each() == 1:
		fits = place.Type.IsList() && place.Type.Elem.Elem == nil && place.Type.Elem.Kind != model.Blob && api.Convertible(place.Type.Elem, path.Shape())
	}
	if !fits {
		return Mapping{}, pos.Errorf("the type of %s does not fit %s", source, target)
	}
	return Mapping{path, place}, nil
}

// fills reports whether a binding's output reaches a top-level field.
func (binding *Binding) fills(path string) bool {
	return binding != nil && (slices.Contains(binding.Covers, path) ||
		slices.ContainsFunc(binding.Outputs, func(m Mapping) bool { return m.Place.Top() == path }))
}

var usualTokens = []model.Paging{
	{InputToken: "NextToken", OutputToken: "NextToken"},
	{InputToken: "ContinuationToken", OutputToken: "NextContinuationToken"},
	{InputToken: "Marker", OutputToken: "NextMarker"},
	{InputToken: "Marker", OutputToken: "Marker"},
	{InputToken: "PageToken", OutputToken: "NextPageToken"},
	{InputToken: "NextPageToken", OutputToken: "NextPageToken"},
}

// cursorTokens pairs each ExclusiveStartX of an input with the LastEvaluatedX that would feed it.
func cursorTokens(input *model.Shape) []model.Paging {
	var tokens []model.Paging
	for _, member := range input.Members {
		if cursor, ok := strings.CutPrefix(member.Name, "ExclusiveStart"); ok {
			tokens = append(tokens, model.Paging{InputToken: member.Name, OutputToken: "LastEvaluated" + cursor})
		}
	}
	return tokens
}

// bindPaging follows pages when the binding reads a list. The SDK has no paginator for some
// operations that page, so the tokens are also known by name.
func bindPaging(binding *Binding, pos config.Pos) error {
	operation := binding.Operation
	fromList := func(path SDKPath) bool {
		return len(path.Segments) == 0 || path.Segments[0].Member.Shape.Kind == model.List || path.Segments[0].Member.Shape.Kind == model.Map
	}
	readsList := binding.After != "" || slices.ContainsFunc(binding.Outputs, func(m Mapping) bool { return fromList(m.SDK) })
	if binding.Resource != nil {
		readsList = fromList(*binding.Resource)
	}
	if !readsList {
		return nil
	}
	isToken := func(member *model.Member) bool {
		return member != nil && member.Pointer && member.Shape.Kind == model.String
	}
	candidates := slices.Concat(usualTokens, cursorTokens(operation.Input))
	if operation.Paging != nil {
		candidates = []model.Paging{*operation.Paging}
	}
	for _, paging := range candidates {
		if isToken(operation.Input.Member(paging.InputToken)) && isToken(operation.Output.Member(paging.OutputToken)) {
			binding.Paging = &paging
			return nil
		}
	}
	if operation.Paging != nil && binding.Hook == "" {
		return pos.Errorf("%s pages by a token that is not a top-level string; read it in a hook", operation.Name)
	}
	return nil
}

// narrowedTo returns the part of a mapping that fills a path, which may lie deep in its place.
func (m Mapping) narrowedTo(path string) (Mapping, bool) {
	if m.Place.Path() == path || m.Place.Type == nil || m.Place.Type.Struct == nil {
		return m, m.Place.Path() == path
	}
	for _, field := range m.Place.Type.Struct.Fields {
		place := Place{Root: m.Place.Root, Fields: append(slices.Clone(m.Place.Fields), field), Type: field.Type}
		if member := api.MemberFor(field, m.SDK.Shape()); member != nil && strings.HasPrefix(path+".", place.Path()+".") {
			return Mapping{SDKPath{m.SDK.Root, append(slices.Clone(m.SDK.Segments), Segment{Member: member})}, place}.narrowedTo(path)
		}
	}
	return m, false
}
