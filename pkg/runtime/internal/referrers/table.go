package referrers

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// kind is a kind of any service.
type kind struct{ service, name string }

func kindOf(key refs.Key) kind { return kind{key.Service, key.Kind} }

// scope is what one list or one watch covers. An empty namespace is all.
type scope struct {
	kind
	plural, namespace string
}

// referrer is the little that is kept of an object. Its metadata has only its name and namespace.
type referrer struct {
	metav1.ObjectMeta
	deleting bool
	targets  []refs.Key
}

// table says how the objects of each kind can refer to others.
type table map[kind]*naming

// naming is how the objects of one kind name others.
type naming struct {
	plural     string
	references []catalog.Reference
	// substitutes is set when its substitutions count, which can name any kind.
	substitutes bool
}

func newTable(referrers []parts.Referrer, kinds []catalog.Kind) table {
	t := table{}
	for _, k := range kinds {
		t[kind{k.Service, k.Name}] = &naming{plural: k.Plural, references: slices.Clone(k.References), substitutes: true}
	}
	for _, r := range referrers {
		from := kind{r.Service, r.Kind}
		if t[from] == nil {
			t[from] = &naming{plural: r.Plural}
		}
		reference := catalog.Reference{Field: string(r.Field), Service: r.TargetService, Kind: r.TargetKind}
		if !slices.Contains(t[from].references, reference) {
			t[from].references = append(t[from].references, reference)
		}
	}
	return t
}

// refers reports whether one kind has a ...Ref to another.
func (t table) refers(from, to kind) bool {
	return t[from] != nil && slices.ContainsFunc(t[from].references, func(r catalog.Reference) bool {
		return kind{r.Service, r.Kind} == to
	})
}

// mayName reports whether an object of one kind can name one of another in any way.
func (t table) mayName(from, to kind) bool {
	return t.refers(from, to) || t[from] != nil && t[from].substitutes
}

// reachable returns the kinds that a chain of references from start can lead to.
func (t table) reachable(start kind) map[kind]bool {
	found := map[kind]bool{}
	for next := []kind{start}; len(next) > 0; next = next[1:] {
		for to := range t {
			if !found[to] && t.mayName(next[0], to) {
				found[to], next = true, append(next, to)
			}
		}
	}
	return found
}

// summarize reads an object's references. It takes a malformed one for none, as nothing can resolve it.
func (t table) summarize(of kind, object *unstructured.Unstructured) *referrer {
	r := &referrer{
		ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName()},
		deleting:   object.GetDeletionTimestamp() != nil,
	}
	// Its controller has finished with it. It waits only for the objects that it owns, and the target may be one.
	if r.deleting && slices.Equal(object.GetFinalizers(), []string{metav1.FinalizerDeleteDependents}) {
		return r
	}
	for _, link := range refs.Links(t[of].references, tree.Of(packed.Unpack(object))) {
		if !link.IsConfigMap() && !slices.Contains(r.targets, link.Key) {
			r.targets = append(r.targets, link.Key)
		}
	}
	return r
}
