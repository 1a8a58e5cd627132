// Package store writes to one object in Kubernetes: its finalizer, its record and its status.
package store

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// statusAttempts bounds the writes of one status to an object that keeps changing.
const statusAttempts = 5

// unknownVersion makes the next pass read the object from the API server.
const unknownVersion = "unknown"

// Memory is what is kept of an object's writes between passes.
type Memory struct {
	// written is the resource version of the last write, until the cache has caught up with it.
	written string
	// unsaved is a record that could not be stored. It may hold the only trace of a new resource.
	unsaved *record.Record
	// unsavedOver is what unsaved was to replace.
	unsavedOver record.Snapshot
}

// Trusts reports whether a cached object is sure to show the last write, and with it the record of a create.
func (m *Memory) Trusts(cached *unstructured.Unstructured) bool {
	if m.written == cached.GetResourceVersion() {
		m.written = ""
	}
	return m.written == ""
}

// Saw notes the latest version of an object, which the cache must reach before it is trusted.
func (m *Memory) Saw(latest *unstructured.Unstructured) { m.written = latest.GetResourceVersion() }

// Doubt notes that the object has changed in a way that has not been seen.
func (m *Memory) Doubt() { m.written = unknownVersion }

// Store is one pass's access to an object.
type Store struct {
	Client client.Client
	// Live must not be a cache.
	Live   client.Reader
	Memory *Memory
	Kind   *parts.Kind
	// OlderCRD is set when the CRD drops the selectable fields. Sending them would make every pass write.
	OlderCRD bool
	// Object is the latest version seen.
	Object *unstructured.Unstructured
}

// Load returns the object's record, or a later one that an earlier pass could not store.
func (s *Store) Load() (*record.Record, error) {
	m := s.Memory
	if m.unsaved != nil && m.unsaved.Snapshot().MayReplace(m.unsavedOver, record.SnapshotOf(s.Object)) {
		return m.unsaved, nil
	}
	m.unsaved, m.unsavedOver = nil, record.Snapshot{}
	return record.Read(s.Object, s.Kind)
}

// KeepUnsaved hands a record to the next pass; nil says that none is left to save.
func (s *Store) KeepUnsaved(rec *record.Record) {
	s.Memory.unsaved, s.Memory.unsavedOver = rec, record.Snapshot{}
	if rec != nil {
		s.Memory.unsavedOver = record.SnapshotOf(s.Object)
	}
}

// Wrote moves the store on to a version that a write returned.
func (s *Store) Wrote(latest *unstructured.Unstructured) {
	s.Object = latest
	s.Memory.Saw(latest)
}

// SaveAnnotations stores the record's annotations, and adds the finalizer.
func (s *Store) SaveAnnotations(ctx context.Context, rec *record.Record) error {
	finalizers, stored := s.Object.GetFinalizers(), s.Object.GetAnnotations()
	var changed tree.Value
	for name, text := range rec.Write().Annotations {
		if stored[name] != text {
			changed = changed.WithField(name, tree.String(text))
		}
	}
	if !record.IsFinalized(s.Object) {
		finalizers = append(finalizers, record.Finalizer(s.Object.GroupVersionKind()))
	} else if !changed.Exists() {
		return nil
	}
	return s.patchMetadata(ctx, finalizers, changed)
}

// Release removes the finalizer.
func (s *Store) Release(ctx context.Context) error {
	ours := record.Finalizer(s.Object.GroupVersionKind())
	return s.patchMetadata(ctx, slices.DeleteFunc(s.Object.GetFinalizers(), func(name string) bool { return name == ours }), tree.Value{})
}

// patchMetadata fails if the object has changed, since it replaces the list of finalizers whole.
func (s *Store) patchMetadata(ctx context.Context, finalizers []string, annotations tree.Value) error {
	var names []tree.Value
	for _, name := range finalizers {
		names = append(names, tree.String(name))
	}
	patch := tree.Object().
		With("metadata.resourceVersion", tree.String(s.Object.GetResourceVersion())).
		With("metadata.finalizers", tree.List(names...)).
		With("metadata.annotations", annotations)
	patched := s.Object.DeepCopy()
	if err := s.Client.Patch(ctx, patched, client.RawPatch(types.MergePatchType, []byte(patch.JSON()))); err != nil {
		return outcome.KubernetesError("saving the finalizer", err)
	}
	s.Wrote(patched)
	return nil
}

// SaveSpec replaces the object's spec and annotations. It fails if the object has changed.
func (s *Store) SaveSpec(ctx context.Context, edited tree.Value) error {
	fields := map[string]tree.Value{"/metadata/annotations": edited.Get("metadata.annotations")}
	if !edited.Field("spec").Equal(tree.Of(s.Object).Field("spec")) {
		fields["/spec"] = edited.Field("spec")
	}
	patched := s.Object.DeepCopy()
	if err := s.Client.Patch(ctx, patched, s.replacing(fields)); err != nil {
		return outcome.KubernetesError("saving the adoption", err)
	}
	s.Wrote(patched)
	return nil
}

// replacing returns a patch that sets fields whole, and conflicts with any other change to the object.
func (s *Store) replacing(fields map[string]tree.Value) client.Patch {
	operation := func(op, path string, value tree.Value) tree.Value {
		return tree.Object().WithField("op", tree.String(op)).WithField("path", tree.String(path)).WithField("value", value)
	}
	operations := []tree.Value{operation("replace", "/metadata/resourceVersion", tree.String(s.Object.GetResourceVersion()))}
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		operations = append(operations, operation("add", path, fields[path]))
	}
	return client.RawPatch(types.JSONPatchType, []byte(tree.List(operations...).JSON()))
}
