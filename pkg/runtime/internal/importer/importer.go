// Package importer decides which of a survey's resources an object may adopt, and writes the manifests that do.
package importer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Config is what a run works with.
type Config struct {
	// Services holds all that references can lead to, and Kinds those whose resources are wanted.
	Services []parts.Service
	Kinds    []survey.Kind
	Cluster  *snapshot.Snapshot
	// Namespace is where imported objects go. Unless the user gave it, their manifests leave it to kubectl.
	Namespace      string
	NamespaceGiven bool
	// Open begins a session in the account and region to look in. done must follow.
	Open func(context.Context, survey.Kind) (target remote.Target, done func(), err error)
	// ClusterID returns that of the controller for a namespace.
	ClusterID func(ctx context.Context, service parts.Service, namespace string) (string, error)
	// Region returns the region of a namespace's objects that name none; empty if it is not known.
	Region   func(ctx context.Context, kind survey.Kind, namespace string) string
	Progress survey.Progress
	// Note is told what had to be assumed. Any goroutine may call it.
	Note func(string)
}

// Result is what a run found, in the order of its kinds.
type Result struct {
	Manifests []*Manifest
	Skipped   []Finding
	// Failed holds what could not be listed or read. Resources may be missing because of it.
	Failed []Finding
	// Unmatched counts the resources that a filter left out.
	Unmatched int
}

// Finding says why a resource has no manifest.
type Finding struct {
	Service string `json:"service"`
	Kind    string `json:"kind"`
	// Resource is empty if the finding is about the whole kind.
	Resource string `json:"resource,omitempty"`
	Reason   string `json:"reason"`
}

// verdict is what becomes of one resource. With no field set, it is passed over as none of the run's business.
type verdict struct {
	manifest  *Manifest
	skip      string
	failure   error
	unmatched bool
}

// run is one import, or one search for orphans.
type run struct {
	Config
	survey  *survey.Survey
	objects objects
}

func newRun(config Config, readsManaged bool) *run {
	return &run{
		Config:  config,
		survey:  survey.New(survey.Config{Open: config.Open, Progress: config.Progress, ReadsManaged: readsManaged}),
		objects: objects{Config: config},
	}
}

// collect judges every resource of the kinds, and completes the manifests.
func (r *run) collect(ctx context.Context, judge func(context.Context, *survey.Item) verdict) (Result, error) {
	var surveying sync.WaitGroup
	for _, kind := range r.Kinds {
		surveying.Go(func() { r.survey.Of(ctx, kind) })
	}
	surveying.Wait()

	var result Result
	for _, kind := range r.Kinds {
		findings := r.survey.Of(ctx, kind)
		for _, failure := range findings.Failures {
			finding := Finding{Service: kind.Service.Name, Kind: kind.Name, Reason: failure.Error()}
			if errors.Is(failure, survey.ErrUnlisted) {
				result.Skipped = append(result.Skipped, finding)
			} else {
				result.Failed = append(result.Failed, finding)
			}
		}
		for _, item := range findings.Items {
			v := verdict{failure: item.Listed.Err}
			if v.failure == nil {
				v = judge(ctx, item)
			}
			result.add(item, v)
		}
	}
	r.fill(ctx, &result)
	return result, cmp.Or(ctx.Err(), r.finish(ctx, result.Manifests))
}

func (result *Result) add(item *survey.Item, v verdict) {
	finding := Finding{Service: item.Kind.Service.Name, Kind: item.Kind.Name, Resource: item.Label(), Reason: v.skip}
	switch {
	case v.failure != nil:
		finding.Reason = v.failure.Error()
		result.Failed = append(result.Failed, finding)
	case v.skip != "":
		result.Skipped = append(result.Skipped, finding)
	case v.unmatched:
		result.Unmatched++
	case v.manifest != nil:
		result.Manifests = append(result.Manifests, v.manifest)
	}
}

// fill gives each manifest its spec, and moves to the failures those that can have none.
func (r *run) fill(ctx context.Context, result *Result) {
	errs := make([]error, len(result.Manifests))
	r.survey.Each(len(errs), func(index int) {
		manifest := result.Manifests[index]
		errs[index] = r.survey.Within(ctx, manifest.item.Kind, func(target remote.Target) error {
			return manifest.fill(ctx, target)
		})
	})
	all := result.Manifests
	result.Manifests = nil
	for index, manifest := range all {
		result.add(manifest.item, verdict{manifest: manifest, failure: errs[index]})
		for _, gap := range manifest.Unread {
			r.Note(manifest.item.Kind.String() + " " + manifest.item.Label() + ": " + gap)
		}
	}
}

// finish names the objects, and links those of each namespace.
func (r *run) finish(ctx context.Context, manifests []*Manifest) error {
	var namespaces []string
	for _, manifest := range manifests {
		namespaces = append(namespaces, manifest.Namespace)
	}
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(namespaces))) {
		neighbours := slices.DeleteFunc(
			slices.Clone(manifests),
			func(m *Manifest) bool { return m.Namespace != namespace },
		)
		if err := r.name(ctx, neighbours); err != nil {
			return err
		}
		r.link(ctx, neighbours)
	}
	for _, manifest := range manifests {
		manifest.annotate(r.Region(ctx, manifest.item.Kind, manifest.Namespace))
	}
	slices.SortFunc(manifests, func(a, b *Manifest) int {
		return cmp.Or(cmp.Compare(a.item.Kind.String(), b.item.Kind.String()),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return nil
}
