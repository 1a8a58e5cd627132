package substitution

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Declarations is where spec declares its names.
const Declarations tree.Path = "spec.substitutions"

const (
	// MaxNames is how many names one object may declare. The CRDs say the same.
	MaxNames = 100
	// maxFaults keeps a message short however many strings are wrong.
	maxFaults = 5
)

// Template is an object whose spec may use names.
type Template struct {
	// Sources holds the declared names.
	Sources map[string]core.Substitution
	// Uses has no repeats.
	Uses []Use

	kind   *parts.Kind
	object tree.Value
	// plain is set when no string has anything to expand.
	plain bool
}

// Use is a name in a top-level field.
type Use struct {
	Name  string
	Field tree.Path
	// InReference is set when it is part of what a ...Ref names, and Sensitive when it is part of a sensitive value.
	InReference, Sensitive bool
}

// Parse finds the names that an object declares and uses. With an error, the template has those that are sound.
// kind is nil for an object of another service.
func Parse(kind *parts.Kind, object tree.Value) (*Template, error) {
	sources, faults := declared(object)
	t := &Template{Sources: sources, kind: kind, object: object, plain: isPlain(object)}
	names, judged := slices.Sorted(maps.Keys(sources)), map[string]bool{}
	used := map[Use]bool{}
	// Nothing is changed, so no keys can clash.
	_, _ = t.rewrite(func(at place, text string) string {
		for _, m := range mentionsIn(text) {
			switch use := at.use(m.word); {
			case m.escaped(), used[use], judged[m.word]:
			case t.knows(m.word):
				used[use], t.Uses = true, append(t.Uses, use)
			case len(faults) < maxFaults:
				judged[m.word] = true
				if meant := nearMiss(m.word, names); meant != "" {
					faults = append(faults, misspelt(at, m.word, meant))
				}
			}
		}
		return text
	})
	for _, name := range names {
		if len(t.FieldsUsing(name)) == 0 && len(faults) < maxFaults {
			faults = append(faults, fmt.Errorf(
				"%s.%s is declared, and no string has $(%[2]s); use it or remove it", Declarations, name))
		}
	}
	return t, joined(faults)
}

func misspelt(at place, word, meant string) error {
	if at.sensitive {
		return fmt.Errorf("%s has a name that is not known; did you mean $(%s)?", at.path.Top(), meant)
	}
	return fmt.Errorf("%s has %q, which is not known; did you mean $(%s)?", at.path.Top(), "$("+word+")", meant)
}

// joined keeps faults on one line.
func joined(faults []error) error {
	if len(faults) == 0 {
		return nil
	}
	return errors.New(strings.ReplaceAll(errors.Join(faults[:min(len(faults), maxFaults)]...).Error(), "\n", "; "))
}

// Declared returns the sound ones among an object's substitutions.
func Declared(object tree.Value) map[string]core.Substitution {
	sources, _ := declared(object)
	return sources
}

func declared(object tree.Value) (sources map[string]core.Substitution, faults []error) {
	all := object.Get(Declarations)
	switch names := len(all.Keys()); {
	case !all.Exists():
		return nil, nil
	case !all.IsObject():
		return nil, []error{fmt.Errorf("%s must be a map from names to their sources", Declarations)}
	case names > MaxNames:
		return nil, []error{fmt.Errorf("%s has %d names, and may have at most %d", Declarations, names, MaxNames)}
	}
	sources = map[string]core.Substitution{}
	for _, name := range all.Keys() {
		if err := checkName(name); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", Declarations, err))
		} else if source, err := readSource(all.Field(name)); err != nil {
			faults = append(faults, fmt.Errorf("%s.%s: %w", Declarations, name, err))
		} else {
			sources[name] = source
		}
	}
	return sources, faults
}

func (t *Template) knows(name string) bool {
	return IsBuiltIn(name) || t.object.Get(Declarations).Field(name).Exists()
}

// FieldsUsing returns the top-level fields in which a name stands.
func (t *Template) FieldsUsing(name string) []tree.Path {
	var fields []tree.Path
	for _, use := range t.Uses {
		if use.Name == name {
			fields = append(fields, use.Field)
		}
	}
	return fields
}

// Public returns those of some values that spec uses outside its sensitive fields, and that status may therefore show.
func (t *Template) Public(values map[string]string) map[string]string {
	public := maps.Clone(values)
	maps.DeleteFunc(public, func(name, _ string) bool {
		return !slices.ContainsFunc(t.Uses, func(use Use) bool { return use.Name == name && !use.Sensitive })
	})
	return public
}

func isPlain(object tree.Value) bool { return !strings.Contains(object.Field("spec").JSON(), "$(") }

// MayUseAny reports whether an object's spec has what would be a name, were it declared.
func MayUseAny(object tree.Value) bool { return len(NamesIn(object.Field("spec").JSON())) > 0 }
