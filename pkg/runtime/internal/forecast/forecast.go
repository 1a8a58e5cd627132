// Package forecast says what applying manifests would do in AWS. It lays them over a snapshot of the cluster,
// and gives each object a dry run in which its references lead to objects as they would be afterwards.
package forecast

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/pkg/runtime/internal/dryrun"
	"github.com/ackord/ackord/pkg/runtime/internal/manifest"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// workers lets a batched read fill up. The rate limits, not this, bound the calls.
	workers = 100
	// maxRounds is the longest chain of adopted or substituted values that is followed. A cycle could go on for ever.
	maxRounds = 20
)

// Input is what would be applied.
type Input struct {
	Objects []manifest.Object
	// Namespace is for objects that name none. If it is explicit, no object may name another.
	Namespace         string
	ExplicitNamespace bool
	// Selector picks the objects to apply, and those to prune.
	Selector labels.Selector
	// Prune deletes the selected objects of the manifests' namespaces that the manifests lack.
	Prune bool
}

// Progress counts dry runs.
type Progress interface {
	Expect(count int)
	Advance()
}

// subject is one AWS object of the forecast.
type subject struct {
	key  refs.Key
	kind *parts.Kind
	// object is as it would be stored, and stored as it is; nil if it is new.
	object, stored *unstructured.Unstructured
	// written is nil for an object that is pruned, or that only follows another's change.
	written *manifest.Object

	// basis is what its references led to in its last dry run; empty before the first.
	basis  string
	result dryrun.Result
	err    error
}

type forecast struct {
	*dryrun.Runner
	subjects map[refs.Key]*subject
	// edited holds the ConfigMaps and Secrets that would get other data.
	edited map[refs.Key]bool
	// afterwards holds each subject as it would be, for those that refer to it.
	afterwards map[refs.Key]tree.Value
}

// Make returns an entry for each AWS object that the input concerns. An error means that the input is at fault,
// or that the cluster or AWS is out of reach.
func Make(ctx context.Context, runner *dryrun.Runner, in Input, progress Progress) ([]Entry, error) {
	f := &forecast{Runner: runner, subjects: map[refs.Key]*subject{}, edited: map[refs.Key]bool{}}
	var early errgroup.Group
	for _, written := range in.Objects {
		if service, kind := f.Kind(written.GroupVersionKind().Group, written.GetKind()); kind != nil {
			// AWS is reached while the cluster is read.
			early.Go(func() error { return f.CheckAccess(ctx, service) })
			break
		}
	}
	namespaces, err := f.apply(ctx, in)
	err = cmp.Or(err, early.Wait())
	if err == nil && in.Prune {
		err = f.prune(ctx, namespaces, in.Selector)
	}
	if all := f.sorted(); err == nil && len(all) > 0 {
		service, _ := f.Kind(all[0].object.GroupVersionKind().Group, all[0].key.Kind)
		err = f.CheckAccess(ctx, service)
	}
	for round := 0; err == nil && round < maxRounds; round++ {
		f.project()
		if !f.runOutdated(ctx, progress) {
			var more bool
			if more, err = f.addFollowers(ctx); !more {
				break
			}
		}
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return f.entries(), nil
}

// runOutdated gives a dry run to each subject whose references now lead to other values, and reports whether any did.
func (f *forecast) runOutdated(ctx context.Context, progress Progress) (ran bool) {
	var running errgroup.Group
	running.SetLimit(workers)
	outdated := slices.DeleteFunc(f.sorted(), func(s *subject) bool { return s.basis == f.basisOf(s) })
	progress.Expect(len(outdated))
	for _, s := range outdated {
		s.basis = f.basisOf(s)
		running.Go(func() error {
			defer progress.Advance()
			defer func() {
				// Go would exit with 2, which says that the plan is sound and has changes.
				if fault := recover(); fault != nil {
					s.err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
				}
			}()
			s.result, s.err = f.Run(ctx, dryrun.Pass{Object: s.object, Lookup: f.lookup, CannotExist: s.cannotExist})
			return nil
		})
	}
	return running.Wait() == nil && len(outdated) > 0
}

// sorted keeps a kind's objects together, so that they share reads.
func (f *forecast) sorted() []*subject {
	return slices.SortedFunc(maps.Values(f.subjects), func(a, b *subject) int {
		return cmp.Or(cmp.Compare(a.key.Namespace, b.key.Namespace), cmp.Compare(a.key.Service, b.key.Service),
			cmp.Compare(a.key.Kind, b.key.Kind), cmp.Compare(a.key.Name, b.key.Name))
	})
}

func (s *subject) deleted() bool { return s.object.GetDeletionTimestamp() != nil }
