package diagnosis

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/internal/suggest"
)

// parallelLists keeps a cluster with a hundred kinds quick, and its API server calm.
const parallelLists = 16

// graph holds all that has been read.
type graph struct {
	Query
	entries map[Name]*Entry
	// listed holds each list that was asked for, with the refusal if there was one.
	listed map[scope]error
	// referrers is filled when a deletion first needs it.
	referrers map[Name][]*Entry
}

// scope is one list. An empty namespace is all.
type scope struct {
	kind      Kind
	namespace string
}

// list reads the objects of some kinds. It fails if it may read none of the query's own.
func (g *graph) list(ctx context.Context, namespace string, kinds ...Kind) error {
	lists, refusals := make([][]unstructured.Unstructured, len(kinds)), make([]error, len(kinds))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelLists)
	g.Progress.Expect(len(kinds))
	for i, kind := range kinds {
		group.Go(func() (err error) {
			defer g.Progress.Advance()
			if lists[i], err = g.Cluster.List(ctx, kind.resource(), namespace); apierrors.IsForbidden(err) {
				refusals[i] = err
			} else if err != nil {
				return fmt.Errorf("listing %s: %w", kind.qualified(), err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var refused []string
	for i, kind := range kinds {
		if g.listed[scope{kind, namespace}] = refusals[i]; refusals[i] != nil {
			refused = append(refused, kind.qualified())
		}
		for _, object := range lists[i] {
			entry := newEntry(kind, &object)
			g.entries[entry.Name] = entry
		}
	}
	switch {
	case namespace != g.Namespace || len(refused) == 0:
	case len(refused) == len(kinds):
		return fmt.Errorf("you may list no AWS kind %s: %w", in(namespace), refusals[0])
	default:
		slices.Sort(refused)
		g.Note(fmt.Sprintf("you may not list %s %s, so those are left out", some(refused), in(namespace)))
	}
	return nil
}

// choose returns the objects that the query names.
func (g *graph) choose(arguments []argument) ([]*Entry, error) {
	all := slices.Collect(maps.Values(g.entries))
	sortByName(all)
	for _, wanted := range arguments {
		if slices.ContainsFunc(all, wanted.means) {
			continue
		}
		var names []string
		for _, kind := range wanted.kinds {
			if err := g.listed[scope{kind, g.Namespace}]; err != nil {
				return nil, err
			}
			names = append(names, g.namesOf(kind, g.Namespace)...)
		}
		if wanted.name != "" {
			return nil, fmt.Errorf("there is no %s %s%s", wanted.text, in(g.Namespace), suggest.Hint(wanted.name, names))
		}
	}
	return slices.DeleteFunc(all, func(entry *Entry) bool {
		named := len(arguments) == 0 || slices.ContainsFunc(arguments, func(a argument) bool { return a.means(entry) })
		own, set := entry.object.Get("metadata.labels"), labels.Set{}
		for _, key := range own.Keys() {
			set[key] = own.Field(key).Text()
		}
		return !named || !g.Labels.Matches(set)
	}), nil
}

func (g *graph) namesOf(kind Kind, namespace string) []string {
	var names []string
	for _, entry := range g.entries {
		if entry.kind == kind && entry.object.Exists() && (namespace == "" || entry.Namespace == namespace) {
			names = append(names, entry.Name.Name)
		}
	}
	slices.Sort(names)
	return names
}

func in(namespace string) string {
	if namespace == "" {
		return "in all namespaces"
	}
	return "in the namespace " + namespace
}

// some lists the first few of many.
func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// NamesOf returns the names of a kind's objects, as far as they can be read.
func NamesOf(ctx context.Context, query Query, word string) []string {
	var names []string
	for _, kind := range query.Kinds {
		if kind.isCalled(word) {
			objects, _ := query.Cluster.List(ctx, kind.resource(), query.Namespace)
			for _, object := range objects {
				names = append(names, object.GetName())
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
