package engine

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// templatedFields lists the top-level fields that use a substitution, or are filled by a reference that does.
func (p *pass) templatedFields() []tree.Path {
	fields := slices.Clone(p.req.Templated)
	for _, reference := range p.kind.References {
		if parent, _ := reference.Field.Split(); slices.Contains(p.req.Templated, reference.Field) {
			fields = append(fields, parent.Child(reference.Into))
		}
	}
	return fields
}

// keepTemplates sees to it that no value takes the place of a name. Where AWS has another value, the adoption can
// neither describe it nor leave it as it is.
func (f *filling) keepTemplates(templated []tree.Path) error {
	isTemplated := func(path tree.Path) bool { return slices.Contains(templated, path) }
	var differing []tree.Path
	if tagging := f.kind.Tagging; tagging != nil && slices.ContainsFunc(tagging.Fields, isTemplated) {
		for _, path := range tagging.Fields {
			delete(f.changes, path)
		}
		for key, value := range f.req.Tags {
			observed, present := f.seen.ObservedTags[key]
			if (!present || observed != value) && f.req.DefaultTags[key] != value {
				differing = append(differing, f.req.TagField)
			}
		}
	}
	for path := range f.changes {
		if isTemplated(path) {
			differing = append(differing, path)
		}
	}
	if len(differing) == 0 {
		return nil
	}
	return parts.Invalidf("the existing %s is not adopted: AWS has another value for %s, "+
		"which uses a substitution and so is not filled in. Make the two agree.%s",
		f.kind.Name, tree.Join(differing),
		f.req.Commands.Set("To change AWS instead", annotation.AdoptionPolicy, string(annotation.AdoptOrCreate)))
}
