package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// These match a state in lower case, without what parts its words. A resource that is switched off
// or not yet put to use is at rest, and counts as ready: it can be updated, and nothing more will happen.
var (
	readyState = regexp.MustCompile(
		`^(available|active|ready|running|inservice|inuse|ok|healthy|normal|online|operational|live|idle|standby|stable|` +
			`enabled|disabled|inactive|stopped|paused|suspended|draft|prepared|notprepared|built|notbuilt|open|valid|` +
			`current|deprecated|` +
			`created|updated|provisioned|deployed|published|associated|attached|registered|issued|verified|approved|` +
			`accepted|activated|deactivated|started|connected|allocated|trained|insync|granted|processed|unprocessed|` +
			`authorized|deauthorized|attachable|unattachable|analyzing|archived|closed|saved|hosted|resolved|` +
			`detached|replica|instantiated|notinstantiated|` +
			`((create|creation|update|deployment|import|upload|modify|restore|isolate|training|copying|` +
			`updaterollback)?(complete|completed|success|successful|succeeded)))$`,
	)
	failedState = regexp.MustCompile(
		`fail(ed|ure)|error(ed)?$|misconfigured|unsuccessful|action(needed|required)$|^(invalid|rejected|revoked|` +
			`expired|cancell?ed|timedout|timeout|rollbackcomplete)$`)
	deletingState = regexp.MustCompile(
		`^(deleting|deregistering|terminating|shuttingdown|deprovisioning|(delete|deletion)(inprogress|pending|` +
			`requested|scheduled|started|initiated)|pending(delete|deletion))$`)
	goneState = regexp.MustCompile(
		`^(deleted|removed|deregistered|terminated|(delete|deletion)(complete|completed|succeeded|successful))$`)
	busyState = regexp.MustCompile(`(?i)creating|pending|progress`)

	stateSeparators = strings.NewReplacer("_", "", "-", "", " ", "")
	capitalWord     = regexp.MustCompile(`\b[A-Z][A-Z_]{3,}\b`)
	leftInactive    = regexp.MustCompile(`(transitions?|moves?)[^.]* to (the )?INACTIVE`)
)

// inferLifecycle classifies the states of the likeliest state field that has a ready one. One that
// can say that the resource is gone comes first, as a deletion would never end without it.
func inferLifecycle(g *guess) error {
	if g.config.Lifecycle != nil {
		return completeLifecycle(g)
	}
	g.because("the read reports no state with a value that means ready, so it is ready once it exists", "lifecycle")
	s := stateSearch{g}
	var readings []reading
	for _, state := range s.stateCandidates() {
		readings = append(readings, s.classify(state))
	}
	index := slices.IndexFunc(readings, func(r reading) bool { return len(r.Gone) > 0 })
	if index < 0 {
		index = slices.IndexFunc(readings, func(r reading) bool { return len(r.Ready) > 0 })
	}
	if index < 0 {
		index = slices.IndexFunc(readings, func(r reading) bool { return r.changes })
	}
	if index < 0 {
		if len(readings) > 0 && len(readings[0].unknown) == 0 {
			g.noteGap("lifecycle", "no value of "+readings[0].State+" is known, so it is ready once it exists", nil)
		}
		return nil
	}
	switch best := readings[index]; {
	case len(best.Ready) == 0 && len(best.Gone) > 0:
		// Once that is accepted, a failed or deleted resource must still not pass for a ready one.
		if best.Ready = best.unknown; len(best.Ready) > 0 {
			s.config.Lifecycle = &best.Lifecycle
		}
		s.noteGap("lifecycle", "each value that is not known to mean something else counts as ready", nil)
		s.noteDoubt("%s can say that it is deleted, and no value is known to mean ready; set lifecycle", best.State)
	case len(best.Ready) == 0:
		s.noteGap("lifecycle", "no value of "+best.State+" is known to mean ready, so it is ready once it exists", nil)
	case len(best.unknown) > 0 && !slices.ContainsFunc(best.Ready, isOn):
		best.Ready = append(best.Ready, best.unknown...)
		s.config.Lifecycle = &best.Lifecycle
		s.noteGap("lifecycle", "no value is known to mean at work, so "+strings.Join(best.unknown, ", ")+" count as ready",
			nil)
	case best.allReady && best.source != fromWaiters:
		s.because("each value of "+best.State+" is a state of rest, so it is ready once it exists", "lifecycle")
	default:
		s.config.Lifecycle = &best.Lifecycle
		s.because("the names of the states say so; they come from "+best.source, "lifecycle")
		if unknown := slices.DeleteFunc(best.unknown, inProgress.MatchString); len(unknown) > 0 {
			s.noteGap("lifecycle", "these are not known, and count as busy: "+strings.Join(unknown, ", "), nil)
		}
	}
	return nil
}

var (
	offState   = regexp.MustCompile(`(?i)^(stopped|disabled|inactive|paused|suspended|deactivated)$`)
	inProgress = regexp.MustCompile(`(?i)ing([_ -]|$)`)
)

// tellsOfWork reports whether a state is one that passes. With none such, what is scheduled is not the resource.
func tellsOfWork(state string) bool {
	return busyState.MatchString(state) || inProgress.MatchString(state)
}

func isOn(state string) bool { return !offState.MatchString(state) }

// stateSearch reads the states that a kind reports.
type stateSearch struct{ *guess }

// reading is what the values of one state field seem to mean.
type reading struct {
	config.Lifecycle
	// source says where the values were found.
	source string
	// changes is set when some value tells of work or of failure.
	changes, allReady bool
	// unknown holds the values that say none of these things.
	unknown []string
}

func (s stateSearch) classify(state bind.Mapping) reading {
	values, source := s.knownStates(state)
	r := reading{Lifecycle: config.Lifecycle{State: state.Place.Path(), Cause: s.causeOf(state.Place)}, source: source}
	for _, value := range values {
		switch plain := stateSeparators.Replace(strings.ToLower(value)); {
		case s.meansGone(plain):
			r.Gone = append(r.Gone, value)
		case deletingState.MatchString(plain):
			r.Deleting = append(r.Deleting, value)
		case failedState.MatchString(plain):
			r.Failed = append(r.Failed, value)
		case readyState.MatchString(plain), plain == "scheduled" && !slices.ContainsFunc(values, tellsOfWork):
			r.Ready = append(r.Ready, value)
		case !busyState.MatchString(value):
			r.unknown = append(r.unknown, value)
		}
	}
	r.changes, r.allReady = len(r.Failed)+len(r.Deleting) > 0 ||
		slices.ContainsFunc(values, busyState.MatchString), len(
		r.Ready,
	) == len(values)
	return r
}

// stateCandidates returns the strings that the read reports and that are named for a state, the likeliest first.
func (s stateSearch) stateCandidates() []bind.Mapping {
	var found []bind.Mapping
	stateNames := naming.Spell(
		append(s.noun.Stems(), "Lifecycle", "Current", "Provisioning", "Creation", "Deployment",
			s.noun.LastWord()+"Processing"),
		"Status",
		"State",
	)
	members := &model.Shape{Members: s.resource.Members()}
	stateNames = append(stateNames, naming.Spell(naming.Words(s.noun.Word), "Status", "State")...)
	for _, name := range append(stateNames, "Lifecycle", "Stage") {
		for _, field := range s.draft.Status.Fields {
			member := api.MemberFor(field, members)
			if member == nil || !field.Is(name) || s.reportsOnRequest(member) ||
				slices.ContainsFunc(found, func(m bind.Mapping) bool { return m.Place.Fields[0] == field }) {
				continue
			}
			state := bind.Mapping{SDK: bind.MemberPath(members, member), Place: bind.PlaceOf(bind.Status, field)}
			if field.Type.IsText() {
				found = append(found, state)
			}
			for _, inner := range deref.OrZero(field.Type.Struct).Fields {
				nested, ok := state.NarrowedTo(state.Place.Path() + "." + inner.JSON)
				if ok && inner.Type.IsText() &&
					slices.ContainsFunc([]string{"State", "Status", "Code", "StatusCode"}, inner.Is) {
					found = append(found, nested)
				}
			}
		}
	}
	return found
}

// reportsOnRequest reports whether the read has a switch for a member. Such a state is absent from most
// replies, so waiting for it would never end.
func (s stateSearch) reportsOnRequest(member *model.Member) bool {
	return slices.ContainsFunc(inputOf(s.read), func(option *model.Member) bool {
		return option.Shape.Kind == model.Bool && strings.HasPrefix(option.Name, "Include"+member.Name)
	})
}

const fromWaiters = "the service's waiters"

// knownStates returns the values of a state, and where they were found.
func (s stateSearch) knownStates(state bind.Mapping) (values []string, source string) {
	member := state.SDK.Segments[len(state.SDK.Segments)-1].Member
	if len(member.Shape.Values) > 0 {
		return member.Shape.Values, "its enum"
	}
	values, _ = s.draft.StateValues(state.Place.Fields[len(state.Place.Fields)-1])
	if len(values) > 0 &&
		!slices.Contains(values, "INACTIVE") {
		return values, fromWaiters
	}
	values = capitalWord.FindAllString(member.Doc, -1)
	slices.Sort(values)
	if len(values) > 0 {
		return slices.Compact(values), "its description"
	}
	return s.usualStates(member), "the states that the service's docs and waiters name"
}

var statesInProse = regexp.MustCompile(`(?i)\b(available|active|creating|modifying|updating|deleting|failed)\b`)

// usualStates returns the values of a state that has no enum, in a service that spells its states as plain words.
// They are those that its docs name, or else those that the service's waiters look for in any resource.
func (s stateSearch) usualStates(member *model.Member) []string {
	if !s.choosesFields() || member.Name != "Status" && member.Name != s.noun.Word+"Status" {
		return nil
	}
	var values []string
	for _, word := range statesInProse.FindAllString(member.Doc, -1) {
		values = append(values, strings.ToLower(word))
	}
	for _, waiter := range s.service.Waiters {
		for _, acceptor := range waiter.Acceptors {
			if strings.HasSuffix(acceptor.Argument, "Status") && statesInProse.MatchString(acceptor.Expected) {
				values = append(values, acceptor.Expected)
			}
		}
	}
	if slices.Contains(values, "available") || slices.Contains(values, "active") {
		// One service uses both, and its docs do not always say which a resource has.
		values = append(values, "available", "active", "deleting")
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// causeOf returns the status field that explains a state; empty if there is none.
func (s stateSearch) causeOf(state bind.Place) string {
	subjects := []string{"Failure", state.Fields[0].Members[0], "Error", "Status"}
	for _, name := range naming.Spell(subjects, "Reason", "Message") {
		for _, field := range s.draft.Status.Fields {
			if field.Is(name) && field.Type.IsText() {
				return bind.PlaceOf(bind.Status, field).Path()
			}
		}
	}
	return ""
}

// meansGone reports whether a state is one in which AWS only goes on showing what has been deleted.
func (s stateSearch) meansGone(state string) bool {
	switch state {
	case "inactive":
		return s.deletesLeaveInactive()
	case "disassociated":
		return s.noun.LastWord() == "association"
	case "detached":
		return s.noun.LastWord() == "attachment"
	}
	return goneState.MatchString(state)
}

func (s stateSearch) deletesLeaveInactive() bool {
	if s.resource.Path.Shape().Member("DeletedAt") != nil {
		return true
	}
	for name, operation := range s.service.Operations {
		if strings.HasPrefix(name, "Delete") && leftInactive.MatchString(operation.Doc) {
			return true
		}
	}
	return false
}
