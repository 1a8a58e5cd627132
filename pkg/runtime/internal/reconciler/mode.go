package reconciler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
)

const (
	annotationPaused       = prefix + "paused"
	annotationPreview      = prefix + "preview"
	annotationReconcileNow = prefix + "reconcile-now"

	reasonPaused = "Paused"
)

// brakeAnnotations each keep the controller from writing.
var brakeAnnotations = []string{annotationPaused, annotationPreview}

// mode is how an object asks to be reconciled.
type mode struct {
	paused, preview bool
	// request is the value of reconcile-now.
	request string
}

// modeOf fails on anything that may have been meant to hold writes back.
func modeOf(object metav1.Object) (mode, error) {
	annotations := ourAnnotations(object)
	for _, name := range slices.Sorted(maps.Keys(annotations)) {
		value, isBrake := annotations[name], slices.Contains(brakeAnnotations, name)
		if isBrake && value != "true" && value != "false" {
			return mode{}, fmt.Errorf(`%s is %.64q, and must be "true" or "false"`, name, value)
		}
		if meant := brakeMeantBy(name); !isBrake && meant != "" && value != "false" {
			return mode{}, fmt.Errorf("%s looks like a misspelling of %s", name, meant)
		}
	}
	return mode{
		paused: annotations[annotationPaused] == "true", preview: annotations[annotationPreview] == "true", request: annotations[annotationReconcileNow],
	}, nil
}

func brakeMeantBy(name string) string {
	domain, short, _ := strings.Cut(name, "/")
	if !isOurDomain(domain) {
		return ""
	}
	switch nearest, near := suggest.Nearest(short, []string{"paused", "preview", "dry-run"}); {
	case !near:
		return ""
	case nearest == "paused":
		return annotationPaused
	}
	return annotationPreview
}

// halted reads the object's mode, and returns an outcome if the pass must not go on, even to delete.
func (p *pass) halted() *engine.Outcome {
	var err error
	if p.mode, err = modeOf(p.object); err != nil {
		return new(engine.Stop(engine.Terminal, engine.ReasonInvalidSpec, "%v; nothing is done until it is corrected or removed", err))
	}
	if !p.mode.paused {
		return nil
	}
	what := "AWS is neither read nor written"
	if p.object.GetDeletionTimestamp() != nil {
		if !p.state.MayExist() {
			// A refused create leaves the finalizer. A preview lets go if there is nothing to delete.
			p.mode.preview = true
			return nil
		}
		what = "the deletion waits"
	}
	return new(engine.Stop(engine.Held, reasonPaused, "%s until the annotation %s is removed", what, annotationPaused))
}

func (p *pass) previewing() bool { return p.mode.preview || p.Options.DryRun }
