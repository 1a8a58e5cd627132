package fieldtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const notesFile = "testdata/fields.yaml"

// notes is what a person adds for one kind. A path stands for every field at or below it.
type notes struct {
	// Spec holds values that every object needs, and Status what hooks expect AWS to report.
	Spec   literal `json:"spec"`
	Status literal `json:"status"`
	// ARN is the resource's, where the SDK or a hook needs one of the real form.
	ARN string `json:"arn"`
	// Replies holds, by operation, the SDK's output for the calls that hooks make themselves.
	Replies map[string]json.RawMessage `json:"replies"`
	Setups  []setup                    `json:"setups"`

	NotSentAtCreate exceptions `json:"notSentAtCreate"`
	NotSentOnEdit   exceptions `json:"notSentOnEdit"`
	// RefusedOnEdit is for fields that are not immutable, and whose edits a hook refuses.
	RefusedOnEdit exceptions `json:"refusedOnEdit"`
}

// setup is for fields that mean something only beside others, or only with certain values.
type setup struct {
	Fields []tree.Path `json:"fields"`
	Spec   literal     `json:"spec"`
	Status literal     `json:"status"`
	// Values holds two or three.
	Values []literal `json:"values"`
}

type literal struct{ tree.Value }

// UnmarshalJSON implements json.Unmarshaler.
func (l *literal) UnmarshalJSON(text []byte) (err error) {
	l.Value, err = tree.Parse(string(text))
	return err
}

// exceptions holds reasons by path.
type exceptions map[tree.Path]string

func (e exceptions) covering(path tree.Path) tree.Path {
	for entry := range e {
		if path.Within(entry) {
			return entry
		}
	}
	return ""
}

func readNotes(folder fs.FS) (map[string]notes, error) {
	text, err := fs.ReadFile(folder, notesFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var byKind map[string]notes
	if err := yaml.UnmarshalStrict(text, &byKind); err != nil {
		return nil, fmt.Errorf("%s: %w", notesFile, err)
	}
	for kind, n := range byKind {
		if slices.ContainsFunc(n.Setups, func(s setup) bool { return len(s.Values) == 1 || len(s.Values) > 3 }) {
			return nil, fmt.Errorf("%s: the values of a setup of %s must be two or three", notesFile, kind)
		}
	}
	return byKind, nil
}

func (n notes) setupOf(path tree.Path) setup {
	for _, s := range n.Setups {
		if slices.ContainsFunc(s.Fields, path.Within) {
			return s
		}
	}
	return setup{}
}

// unused describes the entries that name no field or give no reason.
func (n notes) unused(fields []field) (problems []string) {
	var paths []tree.Path
	for _, s := range n.Setups {
		paths = append(paths, s.Fields...)
	}
	for _, listed := range []exceptions{n.NotSentAtCreate, n.NotSentOnEdit, n.RefusedOnEdit} {
		for _, path := range slices.Sorted(maps.Keys(listed)) {
			if paths = append(paths, path); strings.TrimSpace(listed[path]) == "" {
				problems = append(problems, fmt.Sprintf("%s gives no reason for %s", notesFile, path))
			}
		}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.path.Within(path) }) {
			problems = append(problems, fmt.Sprintf("%s lists %s, and there is no such field", notesFile, path))
		}
	}
	return problems
}

// readExamples returns the specs of a group's objects, by kind.
func readExamples(folder fs.FS, group string) (map[string][]tree.Value, error) {
	specs := map[string][]tree.Value{}
	files, _ := fs.Glob(folder, "examples/*.yaml") // The pattern is well formed.
	for _, file := range files {
		text, err := fs.ReadFile(folder, file)
		if err != nil {
			return nil, err
		}
		for decoder := kyaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
			var object unstructured.Unstructured
			if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			kind, spec := object.GetKind(), tree.Of(&object).Field("spec")
			if object.GroupVersionKind().Group == group && !slices.ContainsFunc(specs[kind], spec.Equal) {
				specs[kind] = append(specs[kind], spec)
			}
		}
	}
	return specs, nil
}
