package request

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func (p Parser) withoutTags(spec tree.Value) tree.Value {
	if p.Kind.Tagging != nil {
		for _, path := range p.Kind.Tagging.Fields {
			spec = spec.Without(path)
		}
	}
	return spec
}

// tagField returns the first place for tags that an object uses. With none, it is where ACK has them: in a nested
// place if the kind has one.
func (p Parser) tagField(object *unstructured.Unstructured) (field tree.Path) {
	if p.Kind.Tagging != nil {
		for _, place := range p.Kind.Tagging.Fields {
			if tree.Of(object).Get(place).Exists() {
				return place
			}
			if field == "" || place != place.Top() {
				field = place
			}
		}
	}
	return field
}

// defaultTags expands --resource-tags.
func (p Parser) defaultTags(object metav1.Object, controllerVersion string) map[string]string {
	if p.Kind.Tagging == nil {
		return nil
	}
	all := tags.Defaults(p.Options.ResourceTags, tags.Subject{
		Service: p.Service.Name, Version: controllerVersion, Kind: p.Kind.Name,
		Namespace: object.GetNamespace(), Name: object.GetName(), Labels: object.GetLabels(),
	})
	if p.Kind.Tagging.NoSlash {
		return tags.WithoutSlashes(all)
	}
	return all
}

// versionTags returns the keys of the wanted tags that another version of the controller would give other values.
func (p Parser) versionTags(object metav1.Object, r *Request) []string {
	var keys []string
	for key, value := range p.defaultTags(object, "another version") {
		if value != r.DefaultTags[key] && r.Tags[key] == r.DefaultTags[key] {
			keys = append(keys, key)
		}
	}
	return keys
}

// wantedTags reads the tags of written, which is the object with its substitutions expanded.
func (p Parser) wantedTags(
	object metav1.Object, written tree.Value, readOnly bool, rec *record.Record,
) (map[string]string, error) {
	if p.Kind.Tagging == nil {
		return nil, nil
	}
	// What an adoption filled in was never typed, so YAML has not changed it.
	inAWS := func(key string) bool {
		_, filled := rec.Applied.Filled.Tags[key]
		return filled || rec.Applied.Filled.All || slices.Contains(rec.Applied.TagKeys, key)
	}
	own, err := tags.FromSpec(p.withoutUnresolvedTags(written), p.Kind.Tagging.Fields, inAWS)
	if err != nil {
		return nil, err
	}
	all := p.defaultTags(object, version.String())
	maps.Copy(all, own)
	if !readOnly {
		err = tags.CheckLimits(all, p.Kind.Tagging.Most)
	}
	return all, err
}

// withoutUnresolvedTags leaves out the tags that wait for a substitution.
func (p Parser) withoutUnresolvedTags(written tree.Value) tree.Value {
	resolved := func(tag tree.Value) tree.Value {
		if slices.Contains(tag.Strings(), plan.Unresolved) {
			return tree.Value{}
		}
		return tag
	}
	for _, path := range p.Kind.Tagging.Fields {
		written = written.Update(path+"[]", resolved).Update(path+"{}", resolved)
	}
	return written
}
