package placement

import (
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
)

// selectOne returns the selector that matches; nil if none does.
func selectOne(selectors []*core.IAMRoleSelector, subject Subject) (*core.IAMRoleSelector, error) {
	var found *core.IAMRoleSelector
	var names []string
	var fault error
	for _, selector := range selectors {
		if ok, err := matches(selector.Spec, subject); ok {
			found, names, fault = selector, append(names, selector.Name), err
		}
	}
	switch {
	case len(names) > 1:
		slices.Sort(names)
		return nil, faultf("the IAMRoleSelectors %s match this object, and only one may", strings.Join(names, " and "))
	case fault != nil:
		return nil, faultf("the IAMRoleSelector %s may match this object, and is invalid: %v", found.Name, fault)
	}
	return found, nil
}

// matches takes an invalid label selector to match, so that the objects it was meant for are stopped.
func matches(spec core.IAMRoleSelectorSpec, subject Subject) (bool, error) {
	if names := spec.NamespaceSelector.Names; len(names) > 0 && !slices.Contains(names, subject.Namespace.GetName()) {
		return false, nil
	}
	isType := func(t core.ResourceType) bool {
		return (t.Group == "" || t.Group == subject.Kind.Group) &&
			(t.Version == "" || t.Version == subject.Kind.Version) &&
			(t.Kind == "" || t.Kind == subject.Kind.Kind)
	}
	if len(spec.ResourceTypeSelector) > 0 && !slices.ContainsFunc(spec.ResourceTypeSelector, isType) {
		return false, nil
	}
	namespaceOK, namespaceErr := hasLabels(subject.Namespace, spec.NamespaceSelector.LabelSelector)
	objectOK, objectErr := hasLabels(subject.Object, spec.ResourceLabelSelector)
	return namespaceOK && objectOK, errors.Join(namespaceErr, objectErr)
}

func hasLabels(holder metav1.Object, wanted metav1.LabelSelector) (bool, error) {
	// matchLabels can be compared even if it is invalid, and so narrows what a fault stops.
	if !labels.SelectorFromValidatedSet(wanted.MatchLabels).Matches(labels.Set(holder.GetLabels())) {
		return false, nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: wanted.MatchExpressions})
	return err != nil || selector.Matches(labels.Set(holder.GetLabels())), err
}
