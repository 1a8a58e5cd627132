package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// inferOutputs maps the fields that the read reports under another name, a level deeper, or as the whole resource.
func inferOutputs(g *guess) error {
	if g.read == nil {
		return nil
	}
	sides := map[bind.Root][]*api.Field{bind.Spec: g.draft.ValueFields(), bind.Status: g.draft.Status.Fields}
	for root, fields := range sides {
		for _, field := range fields {
			path := bind.PlaceOf(root, field).Path()
			if g.isReadOtherwise(path) || field.Type.IsSecret() || api.MemberFor(field, g.resource.Path.Shape()) != nil {
				continue
			}
			sources := g.sourcesOf(field, g.config.Fields[path].From)
			if len(sources) == 1 && !field.ReachesSecret() {
				put(&g.config.Read.Output, path, sources[0])
				g.because("its name says that it holds the field", "read", "output", path)
			} else if root == bind.Spec && g.isWhole(field, g.resource) {
				put(&g.config.Read.Output, path, ".")
				g.because("the resource has most of its fields", "read", "output", path)
			}
		}
	}
	return nil
}

// isWhole reports whether a field that no member of a reply holds is read from the resource as a whole.
func (g *guess) isWhole(field *api.Field, reply bind.Reply) bool {
	if g.describes(reply, bind.PlaceOf(bind.Spec, field)) {
		return false
	}
	segments, resource := reply.Path.Segments, reply.Path.Shape()
	isItself := len(segments) == 1 && reply.Path.Each() == 0 && field.Is(segments[0].Member.Name)
	return isItself && api.Convertible(field.Type, resource) || g.unwraps(field, resource)
}

// sourcesOf returns the paths in the read's resource that could hold a field.
func (g *guess) sourcesOf(field *api.Field, from string) []string {
	prefix := g.read.Name + "."
	for _, segment := range g.resource.Path.Segments {
		prefix += segment.Member.Name + segment.Index + "."
	}
	if within, ok := strings.CutPrefix(from, prefix); ok {
		return []string{strings.ReplaceAll(within, "[]", "[0]")}
	}
	var sources []string
	for _, member := range g.resource.Path.Shape().Members {
		if reportsSwitch(member, field) {
			sources = append(sources, member.Name)
		}
		sources = append(sources, namesakesIn(member, field)...)
	}
	return sources
}

// reportsSwitch reports whether a member is the XEnabled, or the list EnabledX, of a field EnableX.
func reportsSwitch(member *model.Member, field *api.Field) bool {
	setting, ok := strings.CutSuffix(member.Name, "Enabled")
	if member.Shape.Kind == model.List {
		setting, ok = strings.CutPrefix(member.Name, "Enabled")
	}
	return ok && field.Is("Enable"+setting) && api.Convertible(field.Type, member.Shape)
}

var holderSuffix = regexp.MustCompile(`(Summary|Details|Configuration|Response)$`)

// namesakesIn returns where a struct, or a list of them, holds a field that is named after it, as
// BillingModeSummary holds BillingMode and SecurityGroups[] the items of SecurityGroupIds.
func namesakesIn(holder *model.Member, field *api.Field) []string {
	shape, step, subject, t := holder.Shape, ".", holderSuffix.ReplaceAllString(holder.Name, ""), field.Type
	if shape.Kind == model.List && !shape.ElemPointer && t.IsList() && t.Elem.IsText() {
		shape, step, subject, t = shape.Elem, "[].", flect.Singularize(holder.Name), t.Elem
	}
	if shape.Kind != model.Struct || subject == "" {
		return nil
	}
	var paths []string
	for _, inner := range shape.Members {
		name := inner.Name
		if step != "." {
			name += "s"
		}
		name = strings.Replace(name, subject+"Identifiers", subject+"Ids", 1)
		holdsIt := field.Is(name) && strings.HasPrefix(name, subject) ||
			field.Is(holder.Name) && (inner.Name == subject+"Arn" || inner.Name == subject+"Expression")
		if holdsIt && api.Convertible(t, inner.Shape) {
			paths = append(paths, holder.Name+step+inner.Name)
		}
	}
	return paths
}

// wraps reports whether a field is a struct most of whose fields a shape holds as its own members,
// as a Table has those of a TableInput.
func wraps(field *api.Field, shape *model.Shape) bool {
	if field.Type.Struct == nil || field.Type.Struct.Union {
		return false
	}
	held := 0
	for _, inner := range field.Type.Struct.Fields {
		if api.MemberFor(inner, shape) != nil {
			held++
		}
	}
	return held > 1 && 2*held > len(field.Type.Struct.Fields)
}

// unwraps reports whether a field that is named for the kind has its fields spread over a shape.
func (g *guess) unwraps(field *api.Field, resource *model.Shape) bool {
	return len(field.Members) > 0 && g.noun.IsNamedIn(field.Members[0]) && wraps(field, resource)
}

// inferNestedARN finds the ARN that a read reports only within the resource's metadata.
func inferNestedARN(g *guess) error {
	read := g.config.Read
	given := g.config.ARN+read.Output[string(bind.ARN)] != "" || slices.Contains(read.Covers, string(bind.ARN))
	if g.read == nil || given || g.describes(g.resource, bind.Place{Root: bind.ARN}) {
		return nil
	}
	for _, path := range (bind.SDKPath{Root: g.resource.Path.Shape()}).Structs(model.Struct) {
		holder := path.Segments[0].Member.Name
		for _, member := range path.Shape().Members {
			forNoun := strings.EqualFold(member.Name, g.noun.Word+"Arn") && strings.HasPrefix(holder, g.noun.Word)
			if member.Shape.Kind == model.String && (forNoun || g.draft.NamesARN(member.Name) && holder == "Metadata") {
				put(&read.Output, string(bind.ARN), holder+"."+member.Name)
				g.because("the read reports the ARN nowhere else", "read", "output", string(bind.ARN))
				return nil
			}
		}
	}
	return nil
}
