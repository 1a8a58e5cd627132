package bind

import (
	"slices"
	"time"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Service is all that there is to generate.
type Service struct {
	Model *model.Service
	Kinds []*Kind
	// Structs holds the nested types that the kinds use.
	Structs []*api.Struct
	Limits  []config.Limit
	// IAM can only be checked once the hooks' calls are known, so it keeps its place in the config.
	IAM    config.IAM
	IAMPos config.Pos
	// JSONVersion is 10 or 11 if the client speaks that JSON protocol instead of CBOR.
	JSONVersion string
}

// Kind is one bound kind.
type Kind struct {
	Name, Plural, Doc string
	Spec, Status      *api.Struct
	// Noun is AWS's word for the kind, as in Create<Noun>.
	Noun string
	// ObserveOnly says why every object is read-only; empty if the kind is managed.
	ObserveOnly string
	// Fields answers questions about Spec and Status.
	Fields *Fields
	// Pos is where config describes the kind.
	Pos config.Pos

	Identity, Handles []string
	FoundBy, Unique   []string
	Incarnation       string
	Consistency       time.Duration
	Normalize         string

	// Data and Protects hold the cautious answers unless config states them.
	Data                       config.Data
	Protects                   []string
	DataStated, ProtectsStated bool

	Find, Read, Create, Delete *Binding
	Restore                    *Binding
	TokenSearch                *TokenSearch
	InUse                      []Use
	Busy                       []Activity
	Coarse                     []string
	Alternatives               []Alternative
	Pending                    []Pending
	Annotations                map[string]string
	Awaits                     []config.Await
	CreateTakesToken           bool
	Lifecycle                  *config.Lifecycle
	Connection                 *config.Connection
	Tagging                    *Tagging
	Task                       *Task
	Updates                    []*Update
	Policies                   []*Policy
	References                 []Reference
	// Inventory is nil if nothing lists the resources.
	Inventory *Inventory
}

// UpdateOf returns the step or collection that has a field; nil if none does.
func (k *Kind) UpdateOf(path string) *Update {
	for _, update := range k.Updates {
		if slices.Contains(update.Fields, path) {
			return update
		}
	}
	return nil
}

// Use is a read of what keeps a resource from being deleted.
type Use struct {
	What string
	Read *Binding
}

// Activity is a config.Activity whose state is split into the items and the path within each.
type Activity struct {
	config.Activity
	Items string
}

// Tagging is how a kind's tags are read and written.
type Tagging struct {
	Copied, NoSlash   bool
	Optional          bool
	Fields            []string
	AtCreate          bool
	Read, Add, Remove *Binding
}

// Update is a step or a collection. Its config holds the settings that need no binding.
type Update struct {
	Name           string
	Config         config.Update
	Fields, Always []string
	// Needs names the earlier updates that must be complete first.
	Needs                                    []string
	Replaces, Separable                      bool
	Read, Write, Delete, Add, Change, Remove *Binding
	ReadItem, Finish                         *Binding
}

// Policy is what the runtime and admission know of one spec field.
type Policy struct {
	Path  string
	Field *api.Field
	config.Policy
	Missing, EnabledBy                                      string
	Switch, OmittedIsNone, Boundary                         bool
	Identity, Required, AtCreate, Immutable, WriteOnly, Map bool
	// Excludes lists the fields that AWS refuses beside this one.
	Excludes []string
	// Unread lists the paths at or below a top-level field that no read fills, less the nested ones that are write-only.
	Unread []string
	// WriteOnlyBelow lists the write-only paths within a top-level field that is otherwise read back.
	WriteOnlyBelow []string
	// Pos is where config describes the field.
	Pos config.Pos
}

// Reference is a reference field at a path.
type Reference struct {
	Path string
	*api.Reference
}

// Bindings returns every binding that the kind has.
func (k *Kind) Bindings() []*Binding {
	all := []*Binding{k.Create, k.Find, k.Read, k.Delete, k.Restore}
	if k.TokenSearch != nil {
		all = append(all, k.TokenSearch.List)
	}
	if k.Tagging != nil {
		all = append(all, k.Tagging.Read, k.Tagging.Add, k.Tagging.Remove)
	}
	if k.Task != nil {
		all = append(all, k.Task.Read)
	}
	for _, alternative := range k.Alternatives {
		all = append(all, alternative.Create)
	}
	for _, use := range k.InUse {
		all = append(all, use.Read)
	}
	for _, u := range k.Updates {
		all = append(all, u.Read, u.ReadItem, u.Write, u.Finish, u.Delete, u.Add, u.Change, u.Remove)
	}
	return slices.DeleteFunc(all, func(binding *Binding) bool { return binding == nil })
}
