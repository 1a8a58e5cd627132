package bind

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// SharedSpecFields lists the fields of spec that every kind has.
var SharedSpecFields = []string{"connection", "substitutions"}

// bindConnection checks what spec.connection, which every kind has, hands to applications.
func (d *Draft) bindConnection() error {
	for _, name := range SharedSpecFields {
		if d.Spec.Field(name) != nil {
			return d.pos.In("rename").
				Errorf("spec.%s is taken in every kind; rename the member that would have this name", name)
		}
	}
	cfg, pos := d.config.Connection, d.pos.In("connection")
	if cfg == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(cfg.Details)) {
		pos := pos.In("details", key)
		if key == "arn" || key == "region" {
			return pos.Errorf("%s is always a detail", key)
		}
		if faults := validation.IsConfigMapKey(key); len(faults) > 0 {
			return pos.Errorf("%q cannot be a key: %s", key, strings.Join(faults, "; "))
		}
		place, err := d.Place(cfg.Details[key], nil, pos)
		if err != nil {
			return err
		}
		composite := []model.Kind{model.Struct, model.List, model.Map, model.Document, model.Blob}
		if place.Root != Spec && place.Root != Status || place.First || slices.Contains(composite, place.Type.Kind) {
			return pos.Errorf("%s is not a field of spec or status that holds one value outside any list", cfg.Details[key])
		}
		for _, field := range place.Fields {
			if field.Policy.Sensitive {
				return pos.Errorf("%s is sensitive, and details may go to a ConfigMap", cfg.Details[key])
			}
		}
	}
	if name := cfg.ServiceAccountAnnotation; name != "" {
		if faults := validation.IsQualifiedName(name); len(faults) > 0 {
			return pos.In("serviceAccountAnnotation").
				Errorf("%q cannot name an annotation: %s", name, strings.Join(faults, "; "))
		}
	}
	d.Kind.Connection = cfg
	return nil
}
