package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/check"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/infer"
	"github.com/ackord/ackord/pkg/generate/internal/render"
)

// Finding is one thing that was worked out about a kind, and why.
type Finding struct {
	// Topic is one of the Topic constants. Result is None where the kind has no such thing.
	Topic, Result, Why string
	// Gap is set when the API seems to have what the topic is about, and it could not be inferred.
	Gap bool
}

// The topics of findings. Each kind has one finding on each, in this order.
const (
	TopicIdentity = "identity"
	TopicCreate   = "create"
	TopicRead     = "read"
	TopicDelete   = "delete"
	TopicNotFound = "not-found"
	TopicUpdate   = "update"
	TopicTags     = "tags"
	TopicReady    = "ready states"
	TopicData     = "data"
	TopicProtects = "protects"
)

// These follow those, once for each further gap, and for each guess that may be wrong.
const (
	TopicImmutable = "immutable"
	TopicWriteOnly = "write-only"
	TopicUnused    = "not called"
	TopicUnsent    = "not sent"
	TopicFind      = "find"
	TopicDoubt     = "doubt"
)

// None is the result of a finding on something that the kind lacks.
const None = "none"

const (
	fromConfig = "generator.yaml says so"
	cautious   = "the cautious answer, since generator.yaml does not set "
)

// Findings says what was worked out about a kind, and why.
func (s *Service) Findings(kind *bind.Kind) []Finding {
	notes := s.Inferred.Notes[kind.Name]
	finding := func(topic, result string, keys ...string) Finding {
		isGap := slices.ContainsFunc(notes.Gaps, func(gap infer.Gap) bool { return gap.Key == keys[0] })
		return Finding{topic, cmp.Or(result, None), cmp.Or(notes.Reason(keys...), fromConfig), isGap}
	}
	read, remove := finding(TopicRead, kind.Read.Name(), "read"), finding(TopicDelete, kind.Delete.Name(), "delete")
	read.Why, remove.Why = read.Why+addressing(kind.Read), remove.Why+addressing(kind.Delete)
	absence := finding(TopicNotFound, absences(kind.Read), "read", "notFound")
	if len(kind.Read.NotFound) == 0 && kind.Read.Lists() {
		absence.Why = kind.Read.Name() + " returns a list"
	} else if gap := notes.Reason("notFound"); gap != "" || !check.TellsAbsence(kind) {
		absence.Why, absence.Gap = cmp.Or(gap, "no error's name says that the resource is missing"), true
	}
	findings := []Finding{
		finding(TopicIdentity, strings.Join(kind.Identity, ", "), "identity"),
		finding(TopicCreate, kind.Create.Name(), "create"), read, remove, absence,
		finding(TopicUpdate, writes(kind), "updates"),
		finding(TopicTags, tagOperations(kind), "tags"),
		finding(TopicReady, readyStates(kind.Lifecycle), "lifecycle"),
		safeguard(finding(TopicData, data(kind), "data"), kind.DataStated),
		safeguard(finding(TopicProtects, protects(kind), "protects"), kind.ProtectsStated),
	}
	for _, gap := range notes.Gaps {
		if topic := fieldTopics[gap.Key]; topic != "" {
			findings = append(findings, Finding{topic, cmp.Or(gap.Path, None), gap.Why, true})
		}
	}
	why := "generator.yaml lists the kind, and so accepts this"
	if kind.ObserveOnly != "" {
		why = "so the kind is only observed, until generator.yaml lists it"
	}
	for _, doubt := range slices.Concat(notes.Doubts, check.Doubts(kind)) {
		findings = append(findings, Finding{Topic: TopicDoubt, Result: doubt, Why: why})
	}
	return findings
}

var fieldTopics = map[string]string{
	"immutable": TopicImmutable, "writeOnly": TopicWriteOnly, "operation": TopicUnused, "find": TopicFind,
	"unsent": TopicUnsent,
}

func safeguard(finding Finding, stated bool) Finding {
	if !stated {
		finding.Why = cautious + finding.Topic
	}
	return finding
}

func absences(read *bind.Binding) string {
	if read.Lists() {
		return strings.Join(append(slices.Clone(read.NotFound), "no match in the list"), ", ")
	}
	if len(read.AbsentWithout) > 0 {
		return strings.Join(append(slices.Clone(read.NotFound), "an empty description"), ", ")
	}
	return strings.Join(read.NotFound, ", ")
}

func writes(kind *bind.Kind) string {
	var operations []string
	for _, update := range kind.Updates {
		if write := cmp.Or(update.Write, update.Add); write != nil && !slices.Contains(operations, write.Name()) {
			operations = append(operations, write.Name())
		}
	}
	return strings.Join(operations, ", ")
}

func tagOperations(kind *bind.Kind) string {
	tagging := kind.Tagging
	if tagging == nil {
		return ""
	}
	return tagging.Add.Name() + ", " + tagging.Remove.Name() + ", " + cmp.Or(tagging.Read, kind.Read).Name()
}

func readyStates(lifecycle *config.Lifecycle) string {
	if lifecycle == nil {
		return ""
	}
	return lifecycle.State + ": " + strings.Join(lifecycle.Ready, ", ")
}

func data(kind *bind.Kind) string {
	return fmt.Sprintf("%s: deleting the object %s; if the resource vanishes, %s",
		kind.Data, kind.Data.OnDelete(), kind.Data.IfVanished())
}

func protects(kind *bind.Kind) string {
	if !kind.ProtectsStated {
		return "every field: one that is removed from spec keeps AWS's value"
	}
	return strings.Join(kind.Protects, ", ")
}

// addressing says how a binding picks out the resource.
func addressing(binding *bind.Binding) string {
	var text string
	for _, group := range []struct {
		verb     string
		mappings []bind.Mapping
	}{{"; it takes ", binding.Inputs}, {"; its list is searched for ", conditionMappings(binding.Conditions)}} {
		var pairs []string
		for _, mapping := range group.mappings {
			source := mapping.Place.Path()
			if mapping.Place.Root == bind.Constant {
				source = strings.Join(mapping.Place.Texts, " ")
			}
			pairs = append(pairs, mapping.SDK.String()+" = "+source)
		}
		if len(pairs) > 0 {
			text += group.verb + strings.Join(pairs, ", ")
		}
	}
	return text
}

func conditionMappings(conditions []bind.Condition) []bind.Mapping {
	var mappings []bind.Mapping
	for _, condition := range conditions {
		mappings = append(mappings, condition.Mapping)
	}
	return mappings
}

// Shortfalls returns the gaps of each kind, and the kinds that are left out, for the API reference.
// A config that chooses its kinds has settled those.
func (s *Service) Shortfalls() render.Shortfalls {
	if !s.Written.TakesAllKinds() {
		return render.Shortfalls{}
	}
	var leftOut []string
	gaps := map[string][]string{}
	for _, kind := range s.Kinds {
		for _, finding := range s.Findings(kind) {
			if finding.Gap {
				gaps[kind.Name] = append(gaps[kind.Name], fmt.Sprintf("%s: %s (%s)", finding.Topic, finding.Result, finding.Why))
			}
		}
	}
	for _, skip := range s.Skipped {
		leftOut = append(leftOut, skip.Error())
	}
	return render.Shortfalls{Gaps: gaps, LeftOut: leftOut}
}
