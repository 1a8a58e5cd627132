package annotation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Approach says what an object does about a resource that it did not create.
type Approach string

// The values of adoption-policy. With none, such a resource is left alone.
const (
	// Adopt fills spec from a resource that must exist.
	Adopt Approach = "adopt"
	// AdoptOrCreate enforces spec on the resource, whether or not it exists.
	AdoptOrCreate Approach = "adopt-or-create"
)

// Adoption is what an object says of a resource that may exist already.
type Adoption struct {
	Policy Approach
	// Fields holds the values that name the resource, by path.
	Fields map[tree.Path]string
	// From is the one owner in another cluster or namespace that the resource may be taken from.
	From string
}

func (a Adoption) checkPolicy() error {
	if a.Policy != "" && a.Policy != Adopt && a.Policy != AdoptOrCreate {
		return fmt.Errorf("%s is %.64q, and must be %q or %q", AdoptionPolicy, a.Policy, Adopt, AdoptOrCreate)
	}
	return nil
}

func parseAdoption(object metav1.Object, kind *parts.Kind, readOnly bool) (a Adoption, err error) {
	a = Adoption{Policy: Approach(Get(object, AdoptionPolicy)), From: Get(object, AdoptFrom)}
	if a.From != "" && Get(object, Managed) != "" {
		// A restored object needs only to say whose resource it had.
		a.Policy = cmp.Or(a.Policy, AdoptOrCreate)
	}
	switch fields, hasFields := Lookup(object, AdoptionFields); {
	case a.Policy == "" && !readOnly && (hasFields || a.From != ""):
		err = fmt.Errorf("%s and %s need %s, which is %q or %q", AdoptionFields, AdoptFrom, AdoptionPolicy, Adopt, AdoptOrCreate)
	case hasFields:
		a.Fields, err = parseAdoptionFields(kind, fields)
	}
	return a, err
}

func parseAdoptionFields(kind *parts.Kind, text string) (map[tree.Path]string, error) {
	given, err := tree.Parse(text)
	if err != nil || len(given.Keys()) == 0 {
		return nil, fmt.Errorf("%s must be a JSON object with at least one key; %s", AdoptionFields, DescribeKeys(kind))
	}
	fields, paths := map[tree.Path]string{}, namingPaths(kind)
	for _, key := range given.Keys() {
		index := slices.IndexFunc(paths, func(path tree.Path) bool { return path.Name() == key })
		isID := key == "id" && (idIsNameOrARN(kind) || idIsOfATask(kind))
		switch value := given.Field(key); {
		case index < 0 && !isID:
			return nil, fmt.Errorf("%s has the key %q; %s", AdoptionFields, key, DescribeKeys(kind))
		case !value.IsString() || value.Text() == "":
			return nil, fmt.Errorf("%s: %s must be text in quotes, and not empty", AdoptionFields, key)
		case !isID:
			fields[paths[index]] = value.Text()
		}
	}
	if id := given.Field("id").Text(); id != "" && idIsNameOrARN(kind) {
		path := kind.Identity[0]
		if strings.HasPrefix(id, "arn:") {
			path = parts.PathARN
		}
		if other, isGiven := fields[path]; isGiven && other != id {
			return nil, fmt.Errorf("%s: id gives the resource's %s, and no other key may give another", AdoptionFields, path.Name())
		}
		fields[path] = id
	}
	return fields, nil
}

// idIsNameOrARN reports whether a kind is read by its name and has a status.id, by which ACK adopts it.
func idIsNameOrARN(kind *parts.Kind) bool {
	return kind.Incarnation == "status.id" && kind.Named() && len(kind.Identity) == 1 && len(kind.Handles) == 0
}

// idIsOfATask reports whether all that AWS gives an id to is a kind's changes. ACK demands the key id there too,
// though it names nothing.
func idIsOfATask(kind *parts.Kind) bool {
	return kind.Task != nil && kind.Tagging == nil && kind.Named() && len(kind.Handles) == 0
}

func namingPaths(kind *parts.Kind) []tree.Path {
	var paths []tree.Path
	for _, path := range slices.Concat(kind.Identity, kind.Handles, []tree.Path{parts.PathARN}) {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// DescribeKeys lists the keys that adoption-fields takes for a kind.
func DescribeKeys(kind *parts.Kind) string {
	var keys []string
	for _, path := range namingPaths(kind) {
		keys = append(keys, path.Name())
	}
	return fmt.Sprintf("the keys of this %s are %s", kind.Name, strings.Join(keys, ", "))
}

// FieldsFor returns the value of adoption-fields that names the resource with an identity.
func FieldsFor(identity map[string]string) string {
	fields := tree.Object()
	for path, text := range identity {
		fields = fields.WithField(tree.Path(path).Name(), tree.String(text))
	}
	return fields.JSON()
}
