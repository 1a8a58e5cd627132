package resolve

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
)

func (b *builder) resolveAnnotations() error {
	for _, name := range slices.Sorted(maps.Keys(b.config.Annotations)) {
		if holds := b.config.Annotations[name]; holds != "boolean" && holds != "string" || len(validation.IsDNS1123Label(name)) > 0 {
			return b.pos.In("annotations", name).Errorf("an annotation is a name in lower case with no prefix, and holds a boolean or a string")
		}
	}
	b.kind.Annotations = b.config.Annotations
	return nil
}
