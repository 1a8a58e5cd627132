package forecast

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Action is what would become of an object's resource.
type Action string

// The actions. With the last three an object goes, and AWS is not written to.
const (
	None     Action = "none"
	Create          = Action(gate.Create)
	Update          = Action(gate.Update)
	Adopt           = Action(gate.Adopt)
	Delete          = Action(gate.Delete)
	Retain   Action = "retain"
	HandOver Action = "hand-over"
	Release  Action = "release"
)

// Entry is the forecast for one object.
type Entry struct {
	Service   string `json:"service"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Source is the manifest's file and line; empty for an object that is only in the cluster.
	Source  string        `json:"source,omitempty"`
	Action  Action        `json:"action"`
	Account string        `json:"account,omitempty"`
	Region  string        `json:"region,omitempty"`
	ARN     string        `json:"arn,omitempty"`
	Changes []Change      `json:"changes,omitempty"`
	Data    gate.DataFate `json:"data,omitzero"`
	// Remarks says what holds the action back, or was not compared.
	Remarks []string `json:"remarks,omitempty"`
	// Error says why the object would not become Ready, or could not be planned.
	Error string `json:"error,omitempty"`
}

// Change is one value that would change.
type Change struct {
	plan.Change
	// KnownAfterApply is set when the new value holds one that AWS has yet to choose.
	KnownAfterApply bool `json:"knownAfterApply,omitempty"`
}

// entries leaves out the followers that have nothing to do.
func (f *forecast) entries() []Entry {
	var entries []Entry
	makers := map[string]*subject{}
	for _, s := range f.sorted() {
		entry := s.entry()
		if resource := s.namedResource(); resource != "" && (entry.Action == Create || entry.Action == Adopt) {
			if first := makers[resource]; first != nil {
				entry.Error = "the " + first.key.String() + " names the same resource, and only one object can have it"
			}
			makers[resource] = s
		}
		if s.written != nil || entry.Action != None || entry.Error != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// namedResource is what two objects that would make or take the same resource have in common; empty if none can.
func (s *subject) namedResource() string {
	proposal, fields := s.result.Withheld, identity.NamingFields(s.kind)
	if proposal == nil || proposal.ARN == "" && len(fields) == 0 {
		return ""
	}
	name := []string{s.key.Service, s.key.Kind, s.result.Target.Account, s.result.Target.Region, proposal.ARN}
	for _, path := range fields {
		name = append(name, tree.Object().WithField("spec", proposal.Desired).Get(path).JSON())
	}
	return strings.Join(name, " ")
}

func (s *subject) entry() Entry {
	e := Entry{Service: s.key.Service, Kind: s.key.Kind, Namespace: s.key.Namespace, Name: s.key.Name, Action: None}
	if s.written != nil {
		e.Source = s.written.Where()
	}
	if s.err != nil {
		e.Error = s.err.Error()
		return e
	}
	r := s.result
	e.Account, e.Region, e.ARN = r.Target.Account, r.Target.Region, r.Record.Location.ARN
	if r.Withheld != nil {
		e.Action, e.ARN, e.Data = Action(r.Withheld.Action), r.Withheld.ARN, r.Withheld.Data
		for _, change := range r.Withheld.Changes {
			e.Changes = append(e.Changes, Change{change, IsUnknown(change.To)})
		}
	}
	e.Remarks = s.remarks(e.Action)
	switch {
	case r.Reason == outcome.ReasonPaused:
		e.Remarks = append(e.Remarks, "the object is paused: "+r.Message)
	case s.deleted() && r.Withheld == nil:
		s.explainDeletion(&e)
	default:
		e.Error = s.fault()
	}
	if field := fieldName.FindStringSubmatch(e.Error); field != nil && s.written != nil {
		e.Source = s.written.WhereIs("spec." + field[1])
	}
	return e
}

// fieldName finds the first field that a message names.
var fieldName = regexp.MustCompile(`(?:\bspec\.|unknown field ")([\w.\[\]]*\w)`)

func (s *subject) remarks(action Action) []string {
	r := s.result
	remarks := slices.Clone(r.Advisories)
	for _, unread := range r.Unread {
		remarks = append(remarks, "not compared: "+unread)
	}
	switch opts := r.Controller.Options; {
	case !r.Controller.Watches(s.key.Namespace, s.object.GetLabels()) || !opts.Reconciles(s.key.Kind):
		remarks = append(remarks, "the controller that is installed does not watch this object")
	case action != None && opts.DryRun:
		remarks = append(remarks, "the controller runs with --dry-run, and would hold this back")
	case action != None && annotation.Get(s.object, annotation.Preview) == "true":
		remarks = append(remarks, "the object asks for a preview, which would hold this back")
	}
	if r.Request != nil && r.Request.Warning() != "" {
		remarks = append(remarks, r.Request.Warning())
	}
	if r.Decision.Verdict == ownership.Restore {
		remarks = append(remarks, "spec can be compared only once the scheduled deletion is cancelled, so edits may follow")
	}
	if action == Create && r.Record.Bound {
		remarks = append(remarks, "the resource was deleted outside Kubernetes, and would be made again")
	}
	return remarks
}

// fault says why the object would not become Ready; empty if nothing is known against it.
func (s *subject) fault() string {
	r := s.result
	var waits []string
	if r.Request != nil && !s.deleted() {
		waits = slices.DeleteFunc(slices.Clone(r.Request.References.Waiting), func(wait string) bool { return slices.Contains(r.Unread, wait) })
	}
	id, sameObject := strings.CutSuffix(r.Record.HandedTo, "/"+s.key.Namespace+"/"+s.key.Name)
	switch {
	case sameObject && !tree.Of(s.object).Get("status.ownership.handedTo").Exists():
		// The controller has not said so. The pass's advice is to delete the object, which a wrong id must not lead to.
		return fmt.Sprintf("its resource has the owner tag of the cluster %q. If that is this one, pass --cluster-id=%[1]s", id)
	case r.Phase.IsFault():
		text, _, _ := strings.Cut(r.Message, "; also, the controller would ")
		return text
	case len(waits) > 0:
		return strings.Join(waits, "; ")
	case r.Decision.Cause == ownership.ReferenceWaiting:
		return "it has no resource, and whether one would be made is not known: " + r.Message
	case r.Phase == outcome.Progressing && r.Reason != outcome.ReasonWaitingForReference:
		return "it cannot be compared with AWS yet: " + r.Message
	}
	return ""
}

// explainDeletion is for an object that would go, where no delete would be sent at once.
func (s *subject) explainDeletion(e *Entry) {
	r := s.result
	_, holdsData := errors.AsType[*parts.DataLossError](r.Err)
	switch verdict, cause := r.Decision.Verdict, r.Decision.Cause; {
	case verdict == ownership.Retain:
		e.Action, e.Data.Text = Retain, fmt.Sprintf("it stays in AWS with its data, because %s", cause)
	case verdict == ownership.HandOver, cause == ownership.HeirToCome:
		e.Action, e.Data.Text = HandOver, "it passes untouched to the object that names it"
	case verdict == ownership.Release:
		e.Action, e.Data.Text = Release, "the object has no resource of its own"
	case cause == ownership.NoWayBack, holdsData:
		e.Action, e.Data.Text = Delete, "no data is lost unless the deletion is forced"
		e.Remarks = append(e.Remarks, "the deletion would wait: "+r.Message)
	case cause == ownership.StillReferred, r.Foreseen, r.Phase == outcome.Progressing:
		// These waits end with nobody asked again.
		e.Action, e.Data = Delete, engine.DataFateOf(s.kind, r.Request)
		e.Remarks = append(e.Remarks, "the deletion would wait: "+r.Message)
	default:
		e.Action, e.Error = Delete, r.Message
	}
}
