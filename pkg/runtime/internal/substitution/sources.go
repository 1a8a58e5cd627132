package substitution

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/internal/suggest"
	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// sharedScalars are the sources that every kind has.
var sharedScalars = []string{
	string(parts.PathARN), "status.ackResourceMetadata.ownerAccountID", "status.ackResourceMetadata.region",
	"status.ackResourceMetadata.partition",
}

// readSource decodes a declaration, and checks all of it that does not depend on the kind that it names.
func readSource(value tree.Value) (core.Substitution, error) {
	source, err := tree.DecodeStrict[core.Substitution](value)
	switch object, configMap := source.ObjectFieldRef, source.ConfigMapKeyRef; {
	case err != nil:
	case (object == nil) == (configMap == nil):
		err = errors.New("it needs one of objectFieldRef and configMapKeyRef")
	case strings.Contains(value.JSON(), "$("):
		err = errors.New("a source cannot itself use a substitution")
	case object != nil:
		_, pathFault := ParseFieldPath(PathOf(object))
		err = cmp.Or(pathFault, malformed("name", object.Name, validation.IsDNS1123Subdomain),
			malformed("namespace", cmp.Or(object.Namespace, "default"), validation.IsDNS1123Label))
	default:
		err = cmp.Or(malformed("name", configMap.Name, validation.IsDNS1123Subdomain),
			malformed("key", configMap.Key, validation.IsConfigMapKey))
	}
	return *source, err
}

func malformed(field, text string, check func(string) []string) error {
	if faults := check(text); len(faults) > 0 {
		return fmt.Errorf("the %s %.70q is not valid: %s", field, text, faults[0])
	}
	return nil
}

// PathOf returns the path that a source reads.
func PathOf(source *core.ObjectFieldReference) string {
	return cmp.Or(source.FieldPath, string(parts.PathARN))
}

// Kinds is every kind that a controller knows.
type Kinds []catalog.Kind

// KindsFor returns a service's own kinds, the shipped ones, and those that the administrator has added.
func KindsFor(own parts.Service, extra []catalog.Kind) Kinds {
	kinds := Kinds(catalog.Shipped())
	for _, table := range own.Kinds {
		index := kinds.index(own.Name, table.Name)
		if index < 0 {
			index, kinds = len(kinds), append(kinds, catalog.Kind{Service: own.Name, Name: table.Name, Plural: table.Plural})
		}
		// It may have been generated from another config than the shipped one.
		kind := &kinds[index]
		kind.References = ReferencesOf(table)
		for _, field := range table.Fields {
			if field.Sensitive || field.Secret {
				kind.Sensitive += " " + string(field.Path)
			}
		}
	}
	for _, kind := range extra {
		if kinds.index(kind.Service, kind.Name) < 0 {
			// Nothing says which of its fields are sensitive. The generator puts none of those in status.
			kind.Sensitive = "spec"
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// ReferencesOf returns a kind's ...Ref fields as the catalog lists them.
func ReferencesOf(kind *parts.Kind) []catalog.Reference {
	var references []catalog.Reference
	for _, r := range kind.References {
		references = append(references, catalog.Reference{Field: string(r.Field), Service: r.Service, Kind: r.Kind})
	}
	return references
}

func (k Kinds) index(service, name string) int {
	return slices.IndexFunc(k, func(kind catalog.Kind) bool { return kind.Service == service && kind.Name == name })
}

// Find returns a kind, with no plural if it is not known.
func (k Kinds) Find(service, name string) catalog.Kind {
	if index := k.index(service, name); index >= 0 {
		return k[index]
	}
	return catalog.Kind{}
}

// ErrUnknownKind is wrapped by the error for a source of a kind that is not known.
var ErrUnknownKind = errors.New("is not a kind that this controller knows")

// Check returns the fault, if any, of each source that an object declares. It looks at no value, so that
// neither a fault nor its absence tells anything of a sensitive one.
func (k Kinds) Check(t *Template) []error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(t.Sources)) {
		if source := t.Sources[name].ObjectFieldRef; source != nil {
			if err := k.CheckSource(source); err != nil {
				faults = append(faults, fmt.Errorf("%s.%s: %w", Declarations, name, err))
			}
		}
	}
	return faults
}

// CheckSource refuses an unknown kind, and a field that is sensitive, is not there, or holds several values.
func (k Kinds) CheckSource(source *core.ObjectFieldReference) error {
	kind, text := k.Find(source.Service, source.Kind), PathOf(source)
	if kind.Plural == "" {
		var names []string
		for _, known := range k {
			names = append(names, known.Service+"/"+known.Name)
		}
		name := source.Service + "/" + source.Kind
		return fmt.Errorf("%.100q %w%s", name, ErrUnknownKind,
			cmp.Or(suggest.Hint(name, names), "; an administrator can add it to the chart's extraKinds"))
	}
	path, err := ParseFieldPath(text)
	if err != nil {
		return err
	}
	path = path.asSpec()
	for sensitive := range strings.FieldsSeq(kind.Sensitive) {
		if agrees, _ := path.meets(sensitive); agrees {
			return fmt.Errorf("%q of a %s may hold a sensitive value, and so cannot be a source", text, kind.Name)
		}
	}
	scalars, within := slices.Concat(sharedScalars, strings.Fields(kind.Scalars)), ""
	for _, scalar := range scalars {
		switch agrees, more := path.meets(scalar); {
		case agrees && more == 0:
			return nil
		case agrees && more > 0:
			within = cmp.Or(within, scalar)
		}
	}
	example := strings.NewReplacer("[]", "[0]", "{}", "['key']").Replace
	isOwnField := len(path) > 1 && (path.InSpec() || path[0].key == "status" && !record.IsSharedStatus(path[1].key))
	switch {
	case within != "":
		return fmt.Errorf("%q of a %s holds several values; name one, such as %s", text, kind.Name, example(within))
	case kind.Scalars == "" && isOwnField:
		return nil // The kind is not a shipped one, so only its objects show what fields it has.
	}
	return fmt.Errorf("a %s has no field %q that can be a source%s", kind.Name, text, example(suggest.Hint(text, scalars)))
}
