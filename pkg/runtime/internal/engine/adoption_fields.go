package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The annotations by which a user asks for an existing resource.
const (
	AdoptionPolicyAnnotation = "services.k8s.aws/adoption-policy"
	AdoptionFieldsAnnotation = "services.k8s.aws/adoption-fields"
	AdoptFromAnnotation      = "services.k8s.aws/adopt-from"
)

// AdoptionFields holds the values that name an existing resource, by path.
type AdoptionFields map[tree.Path]string

// ParseAdoptionFields reads the value of the annotation.
func ParseAdoptionFields(kind *parts.Kind, text string) (AdoptionFields, error) {
	given, err := tree.Parse(text)
	if err != nil || len(given.Keys()) == 0 {
		return nil, fmt.Errorf("%s must be a JSON object with at least one key; %s", AdoptionFieldsAnnotation, describeKeys(kind))
	}
	fields, paths := AdoptionFields{}, namingPaths(kind)
	for _, key := range given.Keys() {
		index := slices.IndexFunc(paths, func(path tree.Path) bool { return keyOf(path) == key })
		isID := key == "id" && idIsNameOrARN(kind)
		switch value := given.Field(key); {
		case index < 0 && !isID:
			return nil, fmt.Errorf("%s has the key %q; %s", AdoptionFieldsAnnotation, key, describeKeys(kind))
		case !value.IsString() || value.Text() == "":
			return nil, fmt.Errorf("%s: %s must be text in quotes, and not empty", AdoptionFieldsAnnotation, key)
		case !isID:
			fields[paths[index]] = value.Text()
		case len(given.Keys()) > 1:
			return nil, fmt.Errorf("%s: id names the resource, and takes no other key beside it", AdoptionFieldsAnnotation)
		case strings.HasPrefix(value.Text(), "arn:"):
			fields[parts.PathARN] = value.Text()
		default:
			fields[kind.Identity[0]] = value.Text()
		}
	}
	return fields, nil
}

// idIsNameOrARN reports whether a kind is read by its name and has a status.id, by which ACK adopts it.
func idIsNameOrARN(kind *parts.Kind) bool {
	return kind.Incarnation == "status.id" && kind.Named() && len(kind.Identity) == 1 && len(kind.Handles) == 0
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

func keyOf(path tree.Path) string {
	_, name := path.Split()
	return name
}

func describeKeys(kind *parts.Kind) string {
	var keys []string
	for _, path := range namingPaths(kind) {
		keys = append(keys, keyOf(path))
	}
	return fmt.Sprintf("the keys of this %s are %s", kind.Name, strings.Join(keys, ", "))
}

func inSpec(path tree.Path) bool { return path.Within("spec") }

// handles returns an observation that holds what the fields say of status.
func (f AdoptionFields) handles() *observation {
	o := &observation{Reply: parts.Reply{ARN: f[parts.PathARN]}}
	for path, text := range f {
		if !inSpec(path) && path != parts.PathARN {
			o.fields = o.fields.With(path, tree.String(text))
		}
	}
	return o
}

// arnFields is how many fields an ARN has. The last names the resource, and may hold colons.
const arnFields = 6

// possibleNames lists the pieces of an ARN that may be its resource's name, likeliest first.
// Services differ in what they put before the name, and some names hold slashes.
func possibleNames(arn string) []string {
	fields := strings.SplitN(arn, ":", arnFields)
	if len(fields) < arnFields {
		return nil
	}
	resource := fields[arnFields-1]
	isSeparator := func(r rune) bool { return r == '/' || r == ':' }
	var names []string
	for start := len(resource) - 1; start >= 0; start-- {
		if start == 0 || isSeparator(rune(resource[start-1])) {
			names = append(names, resource[start:])
		}
	}
	for _, segment := range slices.Backward(strings.FieldsFunc(resource, isSeparator)) {
		if !slices.Contains(names, segment) {
			names = append(names, segment)
		}
	}
	return names
}
