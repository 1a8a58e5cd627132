package store

import (
	"cmp"
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Report is the part of status that tells of a pass, and is no part of the record.
type Report struct {
	Generation int64
	Conditions report.Conditions
	Preview    *core.Preview
	// Handled is the value of reconcile-now that the pass has acted on. If it is empty, the stored one stays.
	Handled string
}

// SaveStatus writes status if it differs. It succeeds on an object that has been edited meanwhile:
// what it says of the resource is no less true, and must not be lost.
func (s *Store) SaveStatus(ctx context.Context, rec *record.Record, report Report) error {
	for attempt := 1; ; attempt++ {
		err := s.SaveStatusIfUnchanged(ctx, rec, report)
		if !apierrors.IsConflict(err) || attempt == statusAttempts || !s.catchUp(ctx, rec) {
			return err
		}
	}
}

// SaveStatusIfUnchanged writes status if it differs, and fails if the object has changed.
func (s *Store) SaveStatusIfUnchanged(ctx context.Context, rec *record.Record, report Report) error {
	stored := tree.Of(s.Object).Field("status")
	shared := core.ResourceStatus{
		Conditions: report.Conditions, ObservedGeneration: report.Generation, Preview: report.Preview,
		Published:            tree.Of(s.Object).Get(exports.PathPublished).Strings(),
		LastHandledReconcile: cmp.Or(report.Handled, stored.Field("lastHandledReconcile").Text()),
	}
	if !s.OlderCRD {
		shared.AWSID, shared.ReadyReason = s.awsID(rec), report.Conditions.Ready().Reason
	}
	status, err := tree.Encode(shared)
	written := rec.Write().Status
	for _, name := range written.Keys() {
		status = status.WithField(name, written.Field(name))
	}
	if err != nil || status.Equal(stored) {
		return err
	}
	patched := s.Object.DeepCopy()
	if err := s.Client.Status().Patch(ctx, patched, s.replacing(map[string]tree.Value{"/status": status})); err != nil {
		s.Memory.Doubt() // The write may have landed all the same.
		return outcome.KubernetesError("saving status", err)
	}
	s.Wrote(patched)
	return nil
}

// awsID is empty until the resource is known to exist.
func (s *Store) awsID(rec *record.Record) string {
	if !rec.Pinned() || rec.Intent != nil && !rec.Bound {
		return ""
	}
	return identity.ID(s.Kind, rec.Identity, rec.Location.ARN)
}

// SaveIntent stores a record that says a create may follow. It fails unless that is news, and is sure to be kept.
func (s *Store) SaveIntent(ctx context.Context, rec *record.Record, report Report) error {
	if rec.Snapshot().SameIntent(record.SnapshotOf(s.Object)) {
		// Storing it would change nothing, so the instance that made the last attempt could withdraw it under this one.
		kind := s.Object.GroupVersionKind()
		return outcome.KubernetesError("saving status", apierrors.NewConflict(
			schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, s.Object.GetName(),
			errors.New("a create was attempted within this second")))
	}
	if err := s.SaveStatusIfUnchanged(ctx, rec, report); err != nil {
		return err
	}
	if !record.SnapshotOf(s.Object).HasIntent() {
		return outcome.KubernetesError("saving status",
			errors.New("the API server dropped status.ownership; apply the CRDs that came with this controller"))
	}
	return nil
}

// catchUp follows a status write that met a conflict. If the record is still worth writing, it moves
// on to the latest version of the object and returns true.
func (s *Store) catchUp(ctx context.Context, rec *record.Record) bool {
	latest := &unstructured.Unstructured{}
	latest.SetGroupVersionKind(s.Object.GroupVersionKind())
	if s.Live.Get(ctx, client.ObjectKeyFromObject(s.Object), latest) != nil ||
		latest.GetUID() != s.Object.GetUID() || latest.GetResourceVersion() == s.Object.GetResourceVersion() {
		return false
	}
	if !tree.Of(latest).Field("status").Equal(tree.Of(s.Object).Field("status")) {
		// Another instance's conditions are no older than ours, so only news of the resource is written over them.
		ours, base := rec.Snapshot(), record.SnapshotOf(s.Object)
		if ours.Equal(base) || !ours.MayReplace(base, record.SnapshotOf(latest)) {
			return false
		}
	}
	s.Object = latest
	return true
}
