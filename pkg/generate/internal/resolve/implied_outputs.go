package resolve

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// implyOutputs maps the fields that the read reports under another name, or a level deeper.
func (b *builder) implyOutputs() error {
	if b.read == nil {
		return nil
	}
	read := orZero(b.config.Read)
	outputs := map[string]string{}
	for root, fields := range map[Root][]*api.Field{Spec: b.valueFields(), Status: b.kind.Status.Fields} {
		for _, field := range fields {
			path := placeOf(root, field).Path()
			_, flagged := read.Flags[path]
			settled := flagged || slices.Contains(slices.Concat(read.Covers, b.ownReads()), path) || b.config.Fields[path].WriteOnly || field.ReachesSecret()
			if settled || api.MemberFor(field, b.resource.Shape()) != nil {
				continue
			}
			if sources := b.sourcesOf(field, b.config.Fields[path].From); len(sources) == 1 {
				outputs[path] = sources[0]
			}
		}
	}
	if len(outputs) > 0 {
		maps.Copy(outputs, read.Output)
		read.Output, b.config.Read = outputs, &read
	}
	return nil
}

// sourcesOf returns the paths in the read's resource that could hold a field.
func (b *builder) sourcesOf(field *api.Field, from string) []string {
	prefix := b.read.Name + "."
	for _, segment := range b.resource.Segments {
		prefix += segment.Member.Name + segment.Index + "."
	}
	if within, ok := strings.CutPrefix(from, prefix); ok {
		return []string{strings.ReplaceAll(within, "[]", "[0]")}
	}
	var sources []string
	for _, member := range b.resource.Shape().Members {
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
		holdsIt := field.Is(name) && strings.HasPrefix(name, subject) || field.Is(holder.Name) && inner.Name == subject+"Arn"
		if holdsIt && api.Convertible(t, inner.Shape) {
			paths = append(paths, holder.Name+step+inner.Name)
		}
	}
	return paths
}
