package resolve

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// These match a state in lower case, without what parts its words. A resource that is switched off
// or not yet put to use is at rest, and counts as ready: it can be updated, and nothing more will happen.
var (
	readyState = regexp.MustCompile(`^(available|active|ready|running|inservice|inuse|ok|healthy|normal|online|operational|live|idle|standby|stable|` +
		`enabled|disabled|inactive|stopped|paused|suspended|draft|prepared|notprepared|built|notbuilt|open|valid|current|deprecated|` +
		`created|updated|provisioned|deployed|published|associated|attached|registered|issued|verified|approved|accepted|activated|deactivated|started|connected|allocated|trained|insync|` +
		`authorized|deauthorized|attachable|unattachable|analyzing|archived|closed|saved|hosted|resolved|detached|replica|instantiated|notinstantiated|` +
		`((create|creation|update|deployment|import|modify|restore|isolate|training|copying|updaterollback)?(complete|completed|success|successful|succeeded)))$`)
	failedState   = regexp.MustCompile(`fail(ed|ure)|error(ed)?$|^(rejected|revoked|expired|cancell?ed|timedout|timeout|rollbackcomplete)$`)
	deletingState = regexp.MustCompile(`^(deleting|terminating|shuttingdown|deprovisioning|(delete|deletion)(inprogress|pending|requested|scheduled|started|initiated)|pending(delete|deletion))$`)
	goneState     = regexp.MustCompile(`^(deleted|removed|terminated|(delete|deletion)(complete|completed|succeeded|successful))$`)
	busyState     = regexp.MustCompile(`(?i)creating|pending|progress`)

	stateSeparators = strings.NewReplacer("_", "", "-", "", " ", "")
	capitalWord     = regexp.MustCompile(`\b[A-Z][A-Z_]{3,}\b`)
	leftInactive    = regexp.MustCompile(`(transitions?|moves?)[^.]* to (the )?INACTIVE`)
)

// inferLifecycle classifies the states of the first state field that has a ready one.
func (b *builder) inferLifecycle() {
	unknown := ""
	for _, state := range b.stateCandidates() {
		lifecycle := config.Lifecycle{State: state.Place.Path()}
		values, source := b.knownStates(state)
		for _, value := range values {
			switch plain := stateSeparators.Replace(strings.ToLower(value)); {
			case goneState.MatchString(plain), value == "INACTIVE" && b.deletesLeaveInactive():
				lifecycle.Gone = append(lifecycle.Gone, value)
			case deletingState.MatchString(plain):
				lifecycle.Deleting = append(lifecycle.Deleting, value)
			case failedState.MatchString(plain):
				lifecycle.Failed = append(lifecycle.Failed, value)
			case readyState.MatchString(plain):
				lifecycle.Ready = append(lifecycle.Ready, value)
			}
		}
		if len(lifecycle.Ready) == 0 {
			if len(lifecycle.Failed)+len(lifecycle.Deleting)+len(lifecycle.Gone) > 0 || slices.ContainsFunc(values, busyState.MatchString) {
				unknown = lifecycle.State
			}
			continue
		}
		if len(lifecycle.Ready) == len(values) && source != fromWaiters {
			b.explain(TopicReady, "each value of "+lifecycle.State+" is a state of rest, so it is ready once it exists")
			return
		}
		lifecycle.Cause = b.causeOf(state.Place)
		b.kind.Lifecycle = &lifecycle
		b.explain(TopicReady, "the names of the states say so; they come from "+source)
		return
	}
	if unknown != "" {
		b.noteGap(TopicReady, "no value of "+unknown+" is known to mean ready, so it is ready once it exists")
	}
}

// stateCandidates returns the strings that the read reports and that are named for a state, the likeliest first.
func (b *builder) stateCandidates() []Mapping {
	var found []Mapping
	stems := slices.SortedFunc(maps.Keys(b.stems), func(x, y string) int { return cmp.Or(b.stems[x]-b.stems[y], strings.Compare(x, y)) })
	stateNames := spell(append(stems, "Lifecycle", "Current", "Provisioning", "Creation", "Deployment", b.lastWord()+"Processing"), "Status", "State")
	members := &model.Shape{Members: b.describing(b.read, b.resource)}
	for _, name := range append(stateNames, "Lifecycle") {
		for _, field := range b.kind.Status.Fields {
			member := api.MemberFor(field, members)
			if member == nil || !field.Is(name) {
				continue
			}
			state := Mapping{memberPath(members, member), placeOf(Status, field)}
			if field.Type.IsText() {
				found = append(found, state)
			}
			for _, inner := range orZero(field.Type.Struct).Fields {
				if nested, ok := state.narrowedTo(state.Place.Path() + "." + inner.JSON); ok && inner.Type.IsText() && slices.ContainsFunc([]string{"State", "Status", "Code", "StatusCode"}, inner.Is) {
					found = append(found, nested)
				}
			}
		}
	}
	return found
}

const fromWaiters = "the service's waiters"

// knownStates returns the values of a state, and where they were found.
func (b *builder) knownStates(state Mapping) (values []string, source string) {
	member := state.SDK.Segments[len(state.SDK.Segments)-1].Member
	if len(member.Shape.Values) > 0 {
		return member.Shape.Values, "its enum"
	}
	if values, _ := b.stateValues(state.Place.Fields[len(state.Place.Fields)-1]); len(values) > 0 && !slices.Contains(values, "INACTIVE") {
		return values, fromWaiters
	}
	values = capitalWord.FindAllString(member.Doc, -1)
	slices.Sort(values)
	return slices.Compact(values), "its description"
}

// causeOf returns the status field that explains a state; empty if there is none.
func (b *builder) causeOf(state Place) string {
	for _, name := range append(spell([]string{"Failure", state.Fields[0].Members[0], "Error"}, "Reason", "Message"), "StatusReason", "StatusMessage") {
		for _, field := range b.kind.Status.Fields {
			if field.Is(name) && field.Type.IsText() {
				return placeOf(Status, field).Path()
			}
		}
	}
	return ""
}

// deletesLeaveInactive reports whether the service goes on showing what is deleted, as INACTIVE.
func (b *builder) deletesLeaveInactive() bool {
	for name, operation := range b.service.Operations {
		if strings.HasPrefix(name, "Delete") && leftInactive.MatchString(operation.Doc) {
			return true
		}
	}
	return false
}
