package shipped_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
	"github.com/ackord/ackord/test/harness/ackapi"
)

func TestCommittedCRDs(t *testing.T) {
	ack, err := ackapi.Read(toys.Checkout())
	must(t, err)
	for _, service := range serviceNames(t) {
		dir := folderOf(service)
		t.Run(service, func(t *testing.T) {
			crds, reasons := gentest.ValidCRDs(t, dir), readDifferences(t, dir)
			if len(crds) == 0 {
				t.Fatal("no CRDs")
			}
			for kind, definition := range crds {
				t.Run(kind, func(t *testing.T) {
					checkDescriptions(t, definition)
					if theirs, exists := ack[service][kind]; exists {
						checkCompatible(t, kind, definition, theirs, reasons)
					}
				})
			}
		})
	}
}

func checkDescriptions(t *testing.T, definition gentest.CRD) {
	if definition.Root.Description == "" {
		t.Error("the kind has no description")
	}
	for path, s := range definition.Schemas() {
		if isField := !strings.HasSuffix(path, "]") && !strings.HasSuffix(path, "}"); isField && strings.TrimSpace(s.Description) == "" {
			t.Errorf("%s has no description", path)
		}
	}
}

// differences is a service's testdata/ack.yaml: why a field is not as in ACK, by "<Kind> <path>".
type differences struct {
	// NotAccepted has the fields that a CRD lacks, or has with another type.
	NotAccepted map[string]string `json:"notAccepted"`
	// Updatable has those that ACK holds immutable, though AWS can change them.
	Updatable map[string]string `json:"updatable"`
}

func readDifferences(t *testing.T, serviceDir string) (reasons differences) {
	text, err := os.ReadFile(filepath.Join(serviceDir, "testdata", "ack.yaml"))
	if !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
		must(t, yaml.UnmarshalStrict(text, &reasons))
	}
	return reasons
}

var (
	// Tags are taken as a map or as a list, so their schema has no type.
	tagsPath = regexp.MustCompile(`^(spec\.tags|spec\.tagging\.tagSet|spec\.userPoolTags)(\[\]|\{\}|$)`)
	// objectFields lists the strings that make up each of ACK's own types.
	objectFields = map[string][]string{"ref": {".from.name", ".from.namespace"}, "secretRef": {".name", ".namespace", ".key"}}
)

func checkCompatible(t *testing.T, kind string, definition gentest.CRD, theirs ackapi.Kind, reasons differences) {
	if definition.Plural != theirs.Plural {
		t.Errorf("the plural is %s, and in ACK %s", definition.Plural, theirs.Plural)
	}
	schemas := definition.Schemas()
	for _, field := range slices.Sorted(maps.Keys(theirs.Fields)) {
		key := kind + " " + field
		path, problem := compareType(schemas, field, theirs.Fields[field])
		mustBeImmutable := slices.Contains(theirs.Immutable, field) && reasons.Updatable[key] == ""
		switch {
		case problem != "" && reasons.NotAccepted[key] == "":
			t.Error(problem)
		case problem == "" && mustBeImmutable && !isImmutable(definition, schemas, path):
			t.Errorf("%s has no CEL rule, and is immutable in ACK", path)
		}
	}
}

// compareType returns the path of the schema that takes a field of ACK's, or what is wrong with it.
func compareType(schemas map[string]*gentest.Schema, field, fieldType string) (path, problem string) {
	path, accepted := field, []string{fieldType}
	switch tags := tagsPath.FindStringSubmatch(path); {
	case tags != nil && gentest.TypeOf(schemas[tags[1]]) == "any":
		path, accepted = tags[1], []string{"any"}
	case objectFields[fieldType] != nil:
		accepted = []string{"object"}
		for _, inner := range objectFields[fieldType] {
			if got := gentest.TypeOf(schemas[path+inner]); schemas[path] != nil && got != "string" {
				return path, fmt.Sprintf("%s is %s, and in ACK a string", path+inner, got)
			}
		}
	case fieldType == "string":
		accepted = append(accepted, "int-or-string", "string-or-boolean", "any")
	}
	if got, _, _ := strings.Cut(gentest.TypeOf(schemas[path]), " "); !slices.Contains(accepted, got) {
		return path, fmt.Sprintf("%s is %s, and in ACK %s", field, got, fieldType)
	}
	return path, ""
}

func TestACKsKindsAndFieldsAreAccepted(t *testing.T) {
	const wantKinds, leastPercent = 148, 98
	ack, err := ackapi.Read(toys.Checkout())
	must(t, err)
	var kinds, fields, accepted int
	for service, theirKinds := range ack {
		dir := folderOf(service)
		crds, stale := gentest.ReadCRDs(t, dir), readDifferences(t, dir).NotAccepted
		for kind, theirs := range theirKinds {
			definition, exists := crds[kind]
			if !exists {
				t.Errorf("%s has no %s", service, kind)
				continue
			}
			kinds++
			schemas := definition.Schemas()
			for field, fieldType := range theirs.Fields {
				_, problem := compareType(schemas, field, fieldType)
				if key := kind + " " + field; problem != "" {
					t.Logf("%s %s: %s: %s", service, kind, problem, cmp.Or(stale[key], "no reason is listed"))
					delete(stale, key)
				}
				if !strings.HasPrefix(field, "spec.") {
					continue
				}
				if fields++; problem == "" {
					accepted++
				}
			}
		}
		for key := range stale {
			t.Errorf("%s: %s is listed as not accepted, and is accepted or no field of ACK's", service, key)
		}
	}
	t.Logf("%d kinds accept %d of ACK's %d spec fields with ACK's types", kinds, accepted, fields)
	if kinds != wantKinds || 100*accepted < leastPercent*fields {
		t.Errorf("want %d kinds and at least %d%%", wantKinds, leastPercent)
	}
}

// isImmutable reports whether a rule covers a field, or each of its fields. CEL cannot see one that has no type.
func isImmutable(definition gentest.CRD, schemas map[string]*gentest.Schema, path string) bool {
	s := schemas[path]
	covered := slices.ContainsFunc(definition.Root.XValidations, func(rule apiextensionsv1.ValidationRule) bool {
		rest, ok := strings.CutPrefix("."+path, rule.FieldPath)
		return ok && rule.FieldPath != "" && (rest == "" || strings.ContainsAny(rest[:1], ".[{"))
	})
	if covered || s.Type == "" && !s.XIntOrString {
		return true
	}
	return len(s.Properties) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(s.Properties)), func(name string) bool {
		return !isImmutable(definition, schemas, path+"."+name)
	})
}
