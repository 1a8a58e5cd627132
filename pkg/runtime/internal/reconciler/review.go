package reconciler

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Review makes those of a pass's checks that need nothing but the object. It uses only the Service and Options of cfg.
// stored is the version whose status counts; nil for a new object.
func Review(cfg Config, kind *parts.Kind, object, stored *unstructured.Unstructured) (faults, warnings []string) {
	p := &pass{reconciler: &reconciler{Set: &Set{Config: cfg}, kind: kind}, object: object, state: &engine.State{}}
	if stored != nil {
		// A status that cannot be read is the controller's to report.
		if state, err := decodeState(tree.Of(stored).Field("status"), "", slices.Contains(stored.GetFinalizers(), p.finalizer())); err == nil {
			p.state = state
		}
	}
	group, subject := cfg.Service.Group(), p.subject(newNamespace())
	// A wrong name is only warned of, even where it would hold the controller back.
	known, spelt := knownAnnotations(group, kind.Annotations), &metav1.ObjectMeta{Name: object.GetName(), Annotations: ourAnnotations(object)}
	maps.DeleteFunc(spelt.Annotations, func(name, _ string) bool { return !slices.Contains(known, name) })

	_, kindErr := p.kindAnnotations()
	_, driftErr := ignoredFields(object.GetAnnotations()[annotationIgnoreDrift], kind)
	_, regionErr := subject.Region(cfg.Options.Region)
	_, warnings, tagsErr := p.wantedTags(tree.Of(object))
	faults = messages(slices.Concat(
		safeguardFaults(group, spelt),
		[]error{checkForceDelete(object), kindErr, driftErr, regionErr, subject.CheckAnnotations(), p.readAdoption(&engine.Job{}), tagsErr},
		documentFaults(kind, tree.Of(object)),
	))
	warnings = slices.Concat(warnings, unknownAnnotations(object, known), messages(safeguardFaults(group, object)))
	return faults, slices.DeleteFunc(warnings, func(warning string) bool { return slices.Contains(faults, warning) })
}

// safeguardFaults checks the annotations that hold writes and deletions back.
func safeguardFaults(group string, object metav1.Object) []error {
	_, modeErr := modeOf(object)
	_, _, policyErr := deletionPolicy(group, object, newNamespace())
	return []error{modeErr, policyErr}
}

func messages(errs []error) []string {
	var texts []string
	for _, err := range errs {
		if err != nil {
			texts = append(texts, err.Error())
		}
	}
	return texts
}
