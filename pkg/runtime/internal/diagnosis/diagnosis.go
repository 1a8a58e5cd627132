// Package diagnosis finds which of many waiting objects is the cause. It goes by what the controllers have reported,
// and reads neither AWS nor any Secret or ConfigMap.
package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Query says which objects to report on. What they refer to, and what they wait for, comes with them.
type Query struct {
	Cluster *snapshot.Snapshot
	// Kinds are those that the cluster serves.
	Kinds Kinds
	// Namespace is empty for all.
	Namespace string
	Labels    labels.Selector
	// Names holds arguments of the form KIND or KIND/NAME. With none, every object is meant.
	Names []string

	Now      time.Time
	Progress *terminal.Progress
	// Note is told what could not be read.
	Note func(string)
}

// State sorts things by how much attention they need, most first.
type State string

// The states.
const (
	// Failing needs a person, or at least may.
	Failing State = "failing"
	// Unknown is of an object whose controller has not reported on it, or that may not be read.
	Unknown State = "unknown"
	// Held is paused or previewed.
	Held State = "held"
	// Progressing waits for AWS.
	Progressing State = "progressing"
	// Waiting waits for something else in the report.
	Waiting State = "waiting"
	Ready   State = "ready"
)

var byUrgency = []State{Failing, Unknown, Held, Progressing, Waiting, Ready}

// Name names an object, or a service's controller.
type Name struct {
	// Service is empty for a Secret, a ConfigMap, a FieldExport and a controller.
	Service   string `json:"service,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// String leaves the namespace out. kubectl takes an object's as an argument.
func (n Name) String() string {
	if n.Service == "" {
		return n.Kind + "/" + n.Name
	}
	return n.Kind + "." + n.Service + "/" + n.Name
}

func (n Name) compare(other Name) int {
	return cmp.Or(cmp.Compare(n.Namespace, other.Namespace), cmp.Compare(n.Service, other.Service),
		cmp.Compare(n.Kind, other.Kind), cmp.Compare(n.Name, other.Name))
}

func nameOf(key refs.Key) Name { return Name(key) }

// Command is a way to go on.
type Command struct {
	Purpose string `json:"purpose"`
	Command string `json:"command"`
}

// Entry is an object, or something else that objects wait for: a missing object, a Secret, a ConfigMap or a controller.
type Entry struct {
	Name
	State   State      `json:"state"`
	Reason  string     `json:"reason"`
	Message string     `json:"message,omitempty"`
	Since   *time.Time `json:"since,omitempty"`
	ID      string     `json:"id,omitempty"`
	// Advisory blocks nothing.
	Advisory string `json:"advisory,omitempty"`
	Deleting bool   `json:"deleting,omitempty"`
	RefersTo []Name `json:"refersTo,omitempty"`
	WaitsFor []Name `json:"waitsFor,omitempty"`
	// HoldsUp counts the objects that wait for a root cause, at any remove.
	HoldsUp  int       `json:"holdsUp,omitempty"`
	Commands []Command `json:"commands,omitempty"`

	// object is absent if the entry is no AWS object that could be read.
	object tree.Value
	kind   Kind
	links  []refs.Link
	// waits is what the controller says that the object waits for.
	waits []wait
	// waiters are the entries that have this one in WaitsFor.
	waiters []*Entry
	// keys are those that are wanted of a Secret or a ConfigMap.
	keys []string
}

// Report is what a query found.
type Report struct {
	// RootCauses has the most urgent first, and of those the one that holds up most.
	RootCauses []*Entry `json:"rootCauses"`
	// Objects has every AWS object, by name, root causes too.
	Objects []*Entry `json:"objects"`
}

// CountReady returns how many objects are Ready.
func (r *Report) CountReady() (ready int) {
	for _, entry := range r.Objects {
		if entry.State == Ready {
			ready++
		}
	}
	return ready
}

// Run reads each kind's list once, and explains the objects that the query means.
func Run(ctx context.Context, query Query) (*Report, error) {
	wanted, err := query.Kinds.parse(query.Names)
	if err != nil {
		return nil, err
	}
	g := &graph{Query: query, entries: map[Name]*Entry{}, listed: map[scope]error{}}
	if err := g.list(ctx, query.Namespace, query.Kinds...); err != nil {
		return nil, err
	}
	chosen, err := g.choose(wanted)
	if err != nil {
		return nil, err
	}
	shown, err := g.connect(ctx, chosen)
	if err != nil {
		return nil, err
	}
	report := &Report{RootCauses: g.rootCauses(shown), Objects: []*Entry{}}
	for _, entry := range shown {
		if entry.object.Exists() {
			report.Objects = append(report.Objects, entry)
		}
	}
	for _, cause := range report.RootCauses {
		cause.Commands = g.advise(cause)
	}
	return report, nil
}

func sortByName(entries []*Entry) {
	slices.SortFunc(entries, func(a, b *Entry) int { return a.compare(b.Name) })
}
