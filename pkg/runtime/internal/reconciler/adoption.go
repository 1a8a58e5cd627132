package reconciler

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// adoptionAnnotations are read on objects, and mean nothing on a namespace.
var adoptionAnnotations = []string{annotationReadOnly, engine.AdoptionPolicyAnnotation, engine.AdoptionFieldsAnnotation, engine.AdoptFromAnnotation}

func isReadOnly(object metav1.Object) bool {
	value, set := object.GetAnnotations()[annotationReadOnly]
	return set && value != "false"
}

// checkNamespaceAdopts refuses what a user may take for a default. Passing over it would write to,
// or duplicate, a resource that was meant to be kept.
func checkNamespaceAdopts(namespace metav1.Object) error {
	for _, name := range slices.Concat(adoptionAnnotations, brakeAnnotations) {
		if value, set := namespace.GetAnnotations()[name]; set && value != "false" {
			return fmt.Errorf("its namespace has the annotation %s, which belongs on objects; nothing is done until it is removed", name)
		}
	}
	return nil
}

// inheritedKey marks the record of an object that ACK had synced, until the first plan replaces it.
// It holds that generation: a pause or a preview can put off the plan, and ACK has not sent a later edit.
const inheritedKey = "inherited"

func (p *pass) generationText() string { return strconv.FormatInt(p.object.GetGeneration(), 10) }

// noteInherited runs before anything can fail, since the first status that we write erases ACK's.
func (p *pass) noteInherited() {
	synced := find(p.storedConditions(), core.ConditionResourceSynced).Status == metav1.ConditionTrue
	if synced && p.state.Ownership.Bound && p.state.Ownership.Version == 0 && !tree.Of(p.object).Get("status.ownership").Exists() {
		applied := map[string]string{inheritedKey: p.generationText()}
		maps.Copy(applied, p.state.Record.Applied)
		p.state.Record.Applied = applied
	}
}

// readAdoption adds to a job what the annotations say of an existing resource.
func (p *pass) readAdoption(job *engine.Job) (err error) {
	annotations := p.object.GetAnnotations()
	policy := engine.AdoptionPolicy(annotations[engine.AdoptionPolicyAnnotation])
	job.ReadOnly = isReadOnly(p.object)
	job.Adoption = engine.Adoption{
		Policy: policy, From: annotations[engine.AdoptFromAnnotation], Marked: annotations[annotationAdopted] == "true", Cluster: p,
		Inherited: p.state.Record.Applied[inheritedKey] == p.generationText(),
	}
	fields, hasFields := annotations[engine.AdoptionFieldsAnnotation]
	switch {
	case job.ReadOnly && annotations[annotationReadOnly] != "true":
		return fmt.Errorf(`%s is %q, and must be "true" or "false"`, annotationReadOnly, annotations[annotationReadOnly])
	case policy != "" && policy != engine.Adopt && policy != engine.AdoptOrCreate:
		return fmt.Errorf("%s is %q, and must be %q or %q", engine.AdoptionPolicyAnnotation, policy, engine.Adopt, engine.AdoptOrCreate)
	case p.state.MayExist():
		// From now on, status says which resource is meant.
	case policy == "" && !job.ReadOnly && (hasFields || job.Adoption.From != ""):
		return fmt.Errorf("%s and %s need %s, which is %q or %q", engine.AdoptionFieldsAnnotation, engine.AdoptFromAnnotation,
			engine.AdoptionPolicyAnnotation, engine.Adopt, engine.AdoptOrCreate)
	case hasFields:
		job.Adoption.Fields, err = engine.ParseAdoptionFields(p.kind, fields)
	}
	return err
}

// canDoWithout reports whether spec may lack a required field, because no create lies ahead.
func (p *pass) canDoWithout(field parts.Field, job engine.Job) bool {
	if p.state.Ownership.Bound && !job.ReadOnly {
		return field.WriteOnly || field.Sensitive
	}
	return job.ReadOnly || job.Adoption.Policy == engine.Adopt
}

// resumeObserving gives an object back what it saw while read-only, which is no claim to the resource.
func (p *pass) resumeObserving(state *engine.State) {
	status := tree.Of(p.object).Field("status")
	hasObserved := !p.kind.Named() && !state.MayExist() && status.Field("ownership").Exists()
	if !isReadOnly(p.object) && !hasObserved {
		return
	}
	if state.Ownership.Bound && len(state.Ownership.Identity) == 0 {
		// ACK wrote this status, and writes the same for a resource that it only observes.
		state.Ownership.Bound = false
	}
	// The state was decoded from the same status, so this cannot fail.
	metadata, _ := tree.Decode[core.ResourceMetadata](status.Field("ackResourceMetadata"))
	for _, name := range sharedStatusFields {
		status = status.WithField(name, tree.Value{})
	}
	state.Metadata, state.Status = *metadata, status
}

func (p *pass) hasAdopted() bool {
	return p.state.Ownership.Bound && p.state.Ownership.HandedTo == "" && (p.object.GetAnnotations()[annotationAdopted] == "true" ||
		find(p.storedConditions(), core.ConditionAdopted).Status == metav1.ConditionTrue)
}

// SaveAdoption implements engine.Cluster.
func (p *pass) SaveAdoption(ctx context.Context, changes map[tree.Path]tree.Value) error {
	before := tree.Of(p.object)
	after := withChanges(before, changes, p.kind.References)
	annotations := before.Get("metadata.annotations").WithField(annotationAdopted, tree.String("true"))
	if after.Equal(before) && annotations.Equal(before.Get("metadata.annotations")) {
		return nil
	}
	// Admission freezes the identity while status locates a resource, as a read-only object's does.
	if before.Get("status.ackResourceMetadata").Exists() {
		adopting := engine.Stop(engine.Progressing, engine.ReasonAdopting, "adopting the resource")
		if err := p.saveStatus(ctx, p.state, p.conditions(adopting), true); err != nil {
			return err
		}
	}
	operations := []patchOperation{
		{"replace", "/metadata/resourceVersion", tree.String(p.object.GetResourceVersion())}, {"add", "/metadata/annotations", annotations},
	}
	if !after.Equal(before) {
		operations = append(operations, patchOperation{"add", "/spec", after.Field("spec")})
	}
	patch, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	patched := p.object.DeepCopy()
	if err := p.manager.GetClient().Patch(ctx, patched, client.RawPatch(types.JSONPatchType, patch)); err != nil {
		return fmt.Errorf("saving the adoption: %w", err)
	}
	p.object, p.generation, p.memory.written = patched, patched.GetGeneration(), patched.GetResourceVersion()
	return nil
}

// withChanges replaces fields of an object's spec, and drops the references that stood for them.
func withChanges(object tree.Value, changes map[tree.Path]tree.Value, references []parts.Reference) tree.Value {
	for _, reference := range references {
		parent, _ := reference.Field.Split()
		if _, changed := changes[parent.Child(reference.Into)]; changed {
			object = object.With(reference.Field, tree.Value{})
		}
	}
	for path, value := range changes {
		if value.Exists() {
			object = object.With(path, value)
		} else {
			object = object.Without(path)
		}
	}
	return object
}
