package reconciler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	prefix = "services.k8s.aws/"

	annotationRecord         = prefix + "managed"
	annotationDeletionPolicy = prefix + "deletion-policy"
	annotationIgnoreDrift    = prefix + "ignore-field-drift"
	annotationAdopted        = prefix + "adopted"
	annotationReadOnly       = prefix + "read-only"
)

func ourAnnotations(object metav1.Object) map[string]string {
	ours := maps.Clone(object.GetAnnotations())
	maps.DeleteFunc(ours, func(name, _ string) bool { return !strings.Contains(name, ".k8s.aws/") })
	return ours
}

func knownAnnotations(group string, own []parts.Annotation) []string {
	known := append([]string{
		annotationRecord, annotationDeletionPolicy, annotationIgnoreDrift, annotationAdopted, annotationPaused, annotationPreview, annotationReconcileNow,
		engine.ForceDeleteAnnotation, engine.RetryCreateAnnotation, group + "/deletion-policy",
	}, placement.Annotations...)
	known = append(known, adoptionAnnotations...)
	for _, annotation := range own {
		known = append(known, group+"/"+annotation.Name)
	}
	return known
}

// annotationWarning describes the annotations that look like ours and have no effect.
func annotationWarning(group string, object metav1.Object, own ...parts.Annotation) string {
	warnings := unknownAnnotations(object, knownAnnotations(group, own))
	if err := checkForceDelete(object); err != nil {
		warnings = append(warnings, err.Error())
	}
	return strings.Join(warnings, ". ")
}

func unknownAnnotations(object metav1.Object, known []string) []string {
	var warnings []string
	for _, name := range slices.Sorted(maps.Keys(ourAnnotations(object))) {
		if domain, short, _ := strings.Cut(name, "/"); isOurDomain(domain) && !slices.Contains(known, name) {
			warnings = append(warnings, fmt.Sprintf("the annotation %s means nothing here%s", name, nearestAnnotation(short, known)))
		}
	}
	return warnings
}

func checkForceDelete(object metav1.Object) error {
	if value, set := object.GetAnnotations()[engine.ForceDeleteAnnotation]; set && value != "true" && value != "false" {
		return fmt.Errorf(`%s is %q, and only "true" has effect`, engine.ForceDeleteAnnotation, value)
	}
	return nil
}

// isOurDomain allows for a common slip.
func isOurDomain(domain string) bool {
	return domain+"/" == prefix || domain == "service.k8s.aws" || strings.HasSuffix(domain, ".services.k8s.aws")
}

// nearestAnnotation compares without the prefix, which would make every name look close.
func nearestAnnotation(short string, known []string) string {
	var shorts []string
	for _, name := range known {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			shorts = append(shorts, rest)
		}
	}
	if nearest, ok := suggest.Nearest(short, shorts); ok {
		return fmt.Sprintf("; did you mean %s?", prefix+nearest)
	}
	return ""
}

func (p *pass) warnOfUnknownAnnotations() {
	warning := annotationWarning(p.Service.Group(), p.object, p.kind.Annotations...)
	if warning != "" && warning != p.memory.warned {
		p.warn("UnknownAnnotation", warning)
	}
	p.memory.warned = warning
}

// ignoredFields parses the value of ignore-field-drift.
func ignoredFields(value string, kind *parts.Kind) ([]tree.Path, error) {
	var fields []string
	for _, field := range kind.Fields {
		fields = append(fields, string(field.Path))
	}
	var paths []tree.Path
	for _, text := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(", \t\r\n", r) }) {
		path := tree.Path(strings.TrimPrefix(text, "."))
		if !slices.Contains(fields, string(path.Top())) {
			return nil, fmt.Errorf("%s: %q is not a field whose drift can be ignored%s", annotationIgnoreDrift, text, suggest.Hint(string(path), fields))
		}
		if kind.Tagging != nil && slices.ContainsFunc(kind.Tagging.Fields, path.Within) {
			return nil, fmt.Errorf("%s: the drift of %s cannot be ignored; tags that spec does not set are always left alone", annotationIgnoreDrift, path)
		}
		if slices.Contains(kind.Identity, path) {
			return nil, fmt.Errorf("%s: %s identifies the resource, and cannot drift", annotationIgnoreDrift, path)
		}
		// A null decodes into any field that exists, and into no other.
		probe := "null"
		for _, name := range slices.Backward(strings.Split(string(path), ".")[1:]) {
			probe = "{" + tree.String(name).JSON() + ":" + probe + "}"
		}
		if _, err := kind.Schema(tree.MustParse(probe)); err != nil {
			return nil, fmt.Errorf("%s: %q is not a field, or lies inside a list", annotationIgnoreDrift, text)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
