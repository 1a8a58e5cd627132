package generate_test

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

	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestCommittedCRDs(t *testing.T) {
	configs, err := filepath.Glob(filepath.Join(toys.Checkout(), "services", "*", "generator.yaml"))
	if err != nil || len(configs) == 0 {
		t.Fatalf("found no services: %v", err)
	}
	for _, config := range configs {
		dir := filepath.Dir(config)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			crds, rows := validCRDs(t, dir), ackRows(t, filepath.Base(dir))
			if len(crds) == 0 {
				t.Fatal("no CRDs")
			}
			for kind, definition := range crds {
				t.Run(kind, func(t *testing.T) {
					checkDescriptions(t, definition)
					checkCompatible(t, definition, rows[kind])
				})
			}
		})
	}
}

func checkDescriptions(t *testing.T, definition crd) {
	if definition.root.Description == "" {
		t.Error("the kind has no description")
	}
	for path, s := range definition.schemas() {
		if isField := !strings.HasSuffix(path, "]") && !strings.HasSuffix(path, "}"); isField && strings.TrimSpace(s.Description) == "" {
			t.Errorf("%s has no description", path)
		}
	}
}

type ackRow struct{ path, fieldType, flags string }

// ackRows returns the fields that ACK's API has, by kind; none for a service that it is not listed for.
func ackRows(t *testing.T, service string) map[string][]ackRow {
	text, err := os.ReadFile(filepath.Join(toys.Checkout(), "test", "testdata", "ack-api", service+".tsv"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	must(t, err)
	rows := map[string][]ackRow{}
	for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(cells) != 4 {
			t.Fatalf("%s.tsv: %q does not have four cells", service, line)
		}
		rows[cells[0]] = append(rows[cells[0]], ackRow{cells[1], cells[2], cells[3]})
	}
	return rows
}

var (
	// Tags are taken as a map or as a list, so their schema has no type.
	tagsPath = regexp.MustCompile(`^(spec\.tags|spec\.tagging\.tagSet)(\[\]|\{\}|$)`)
	// updatable lists, by plural, the fields that ACK holds immutable though AWS can change them.
	updatable = map[string][]string{"cacheclusters": {"spec.cacheParameterGroupName"}, "keys": {"spec.description"}}
	// objectFields lists the strings that make up each of ACK's own types.
	objectFields = map[string][]string{"ref": {".from.name", ".from.namespace"}, "secretRef": {".name", ".namespace", ".key"}}
)

// notAccepted gives the reason for each field of ACK's that a CRD lacks or has with another type,
// by "<plural> <path>".
var notAccepted = map[string]string{}

func checkCompatible(t *testing.T, definition crd, rows []ackRow) {
	schemas := definition.schemas()
	for _, row := range rows {
		if row.path == "plural" {
			if definition.plural != row.fieldType {
				t.Errorf("the plural is %s, and in ACK %s", definition.plural, row.fieldType)
			}
			continue
		}
		path, problem := compareType(schemas, row)
		if reason := notAccepted[definition.plural+" "+row.path]; problem != "" && reason == "" {
			t.Error(problem)
		} else if problem == "" && strings.Contains(row.flags, "immutable") && !slices.Contains(updatable[definition.plural], path) && !isImmutable(definition, schemas, path) {
			t.Errorf("%s has no CEL rule, and is immutable in ACK", path)
		}
	}
}

// compareType returns the path of the schema that takes a field of ACK's, or what is wrong with it.
func compareType(schemas map[string]*schema, row ackRow) (path, problem string) {
	path, accepted := row.path, []string{row.fieldType}
	switch tags := tagsPath.FindStringSubmatch(path); {
	case tags != nil && typeOf(schemas[tags[1]]) == "any":
		path, accepted = tags[1], []string{"any"}
	case objectFields[row.fieldType] != nil:
		accepted = []string{"object"}
		for _, inner := range objectFields[row.fieldType] {
			if got := typeOf(schemas[path+inner]); schemas[path] != nil && got != "string" {
				return path, fmt.Sprintf("%s is %s, and in ACK a string", path+inner, got)
			}
		}
	case row.fieldType == "string":
		accepted = append(accepted, "int-or-string", "string-or-boolean")
	}
	if got, _, _ := strings.Cut(typeOf(schemas[path]), " "); !slices.Contains(accepted, got) {
		return path, fmt.Sprintf("%s is %s, and in ACK %s", row.path, got, row.fieldType)
	}
	return path, ""
}

func TestACKsKindsAndFieldsAreAccepted(t *testing.T) {
	const wantKinds, leastPercent = 86, 98
	lists, err := filepath.Glob(filepath.Join(toys.Checkout(), "test", "testdata", "ack-api", "*.tsv"))
	must(t, err)
	var kinds, fields, accepted int
	stale := maps.Clone(notAccepted)
	for _, list := range lists {
		service := strings.TrimSuffix(filepath.Base(list), ".tsv")
		crds := readCRDs(t, filepath.Join(toys.Checkout(), "services", service))
		for kind, rows := range ackRows(t, service) {
			definition, exists := crds[kind]
			if !exists {
				t.Errorf("%s has no %s", service, kind)
				continue
			}
			kinds++
			schemas := definition.schemas()
			for _, row := range rows {
				_, problem := compareType(schemas, row)
				key := definition.plural + " " + row.path
				if problem != "" {
					delete(stale, key)
				}
				if !strings.HasPrefix(row.path, "spec.") {
					continue
				}
				if fields++; problem == "" {
					accepted++
				} else {
					t.Logf("%s %s: %s: %s", service, kind, problem, cmp.Or(notAccepted[key], "no reason is listed"))
				}
			}
		}
	}
	t.Logf("%d kinds accept %d of ACK's %d spec fields with ACK's types: %.2f%%", kinds, accepted, fields, 100*float64(accepted)/float64(fields))
	if kinds != wantKinds || 100*accepted < leastPercent*fields {
		t.Errorf("want %d kinds and at least %d%%", wantKinds, leastPercent)
	}
	for key := range stale {
		t.Errorf("%s is listed as not accepted, and is accepted or no field of ACK's", key)
	}
}

// isImmutable reports whether a rule covers a field, or each of its fields. CEL cannot see one that has no type.
func isImmutable(definition crd, schemas map[string]*schema, path string) bool {
	s := schemas[path]
	covered := slices.ContainsFunc(definition.root.XValidations, func(rule apiextensionsv1.ValidationRule) bool {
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
