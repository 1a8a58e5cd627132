package resolve

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/config"
)

func (b *builder) annotationPlace(name string, pos config.Pos) (Place, error) {
	holds := simpleTypes[b.config.Annotations[name]]
	if holds == nil {
		return Place{}, pos.Errorf("list %q under annotations, as a boolean or a string%s", name, suggest.Hint(name, slices.Collect(maps.Keys(b.config.Annotations))))
	}
	return Place{Root: Annotation, Type: holds, Texts: []string{name}}, nil
}

func (b *builder) resolveAnnotations() error {
	for _, name := range slices.Sorted(maps.Keys(b.config.Annotations)) {
		if holds := b.config.Annotations[name]; holds != "boolean" && holds != "string" || len(validation.IsDNS1123Label(name)) > 0 {
			return b.pos.In("annotations", name).Errorf("an annotation is a name in lower case with no prefix, and holds a boolean or a string")
		}
	}
	b.kind.Annotations = b.config.Annotations
	return nil
}
