package forecast

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// applied returns the object that applying a manifest would leave. stored is nil if there is none yet.
// What the last manifest set and this one lacks is removed, and what others set, such as an adoption, stays.
func applied(stored, written *unstructured.Unstructured, now time.Time) (*unstructured.Unstructured, error) {
	if stored == nil {
		stored = &unstructured.Unstructured{}
		stored.SetNamespace(written.GetNamespace())
		stored.SetName(written.GetName())
		stored.SetUID(uuid.NewUUID())
		stored.SetCreationTimestamp(metav1.NewTime(now))
	}
	last, err := lastApplied(stored)
	if err != nil {
		return nil, fmt.Errorf("reading what was last applied: %w", err)
	}
	asJSON := func(value tree.Value) []byte { return []byte(value.JSON()) }
	// Status and the managed fields are most of an object, and take no part.
	current := settable(tree.Of(stored))
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(asJSON(settable(last)), asJSON(settable(tree.Of(written))), asJSON(current))
	if err != nil {
		return nil, err
	}
	merged, err := jsonpatch.MergePatch(asJSON(current), patch)
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(merged); err != nil {
		return nil, err
	}
	labels, annotations, kept := object.GetLabels(), object.GetAnnotations(), stored.DeepCopy().Object
	if object.Object["metadata"] = kept["metadata"]; kept["status"] != nil {
		object.Object["status"] = kept["status"]
	}
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	if stored.GetGeneration() == 0 || !tree.Of(object).Field("spec").Equal(current.Field("spec")) {
		object.SetGeneration(stored.GetGeneration() + 1)
	}
	return object, nil
}

// settable keeps of an object what an apply can change, in the form in which the API server stores it.
func settable(object tree.Value) tree.Value {
	metadata := tree.Object().WithField("labels", tree.Object()).WithField("annotations", tree.Object())
	for _, name := range metadata.Keys() {
		// An empty map stands for a missing one, so that the patch removes only its keys and not those of others.
		if given := object.Field("metadata").Field(name); given.IsObject() {
			metadata = metadata.WithField(name, given)
		}
	}
	data, texts := object.Field("data"), object.Field("stringData")
	for _, key := range texts.Keys() {
		data = data.WithField(key, tree.String(base64.StdEncoding.EncodeToString([]byte(texts.Field(key).Text()))))
	}
	return object.Without("status").Without("stringData").WithField("data", data).WithField("metadata", metadata)
}

// lastApplied returns the last manifest: kubectl's copy of it, or else the fields that Helm or a server-side apply owns.
func lastApplied(stored *unstructured.Unstructured) (tree.Value, error) {
	if text := stored.GetAnnotations()[corev1.LastAppliedConfigAnnotation]; text != "" {
		return tree.Parse(text)
	}
	owned := fieldpath.NewSet()
	for _, entry := range stored.GetManagedFields() {
		// Flux and Terraform run Helm under names of their own.
		applies := entry.Operation == metav1.ManagedFieldsOperationApply || strings.Contains(entry.Manager, "helm")
		if !applies || entry.Subresource != "" || entry.FieldsV1 == nil {
			continue
		}
		fields := fieldpath.NewSet()
		if err := fields.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())); err != nil {
			return tree.Value{}, err
		}
		owned = owned.Union(fields)
	}
	if owned.Empty() {
		return tree.Object(), nil
	}
	whole, err := typed.DeducedParseableType.FromUnstructured(stored.Object)
	if err != nil {
		return tree.Value{}, err
	}
	return tree.Encode(whole.ExtractItems(owned.Leaves()).AsValue().Unstructured())
}
