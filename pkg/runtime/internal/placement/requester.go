package placement

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
)

// With --requester-policy, an object names its selector, and an admission policy checks that whoever
// changes the object may use it. Nothing else gives a role.

// selectNamed returns the selector that the object names.
func (r rules) selectNamed(selectors []*core.IAMRoleSelector, subject Subject, from sources) (*core.IAMRoleSelector, error) {
	if _, set := subject.Namespace.GetAnnotations()[annotation.Endpoint]; set {
		return nil, faultf("%s on the namespace would get requests signed with the requester's role; remove it", annotation.Endpoint)
	}
	if err := r.checkAdmitted(subject, from); err != nil {
		return nil, err
	}
	name := subject.selectorName()
	index := slices.IndexFunc(selectors, func(selector *core.IAMRoleSelector) bool { return selector.Name == name })
	switch {
	case name == "":
		return nil, faultf("the object must name an IAMRoleSelector in the annotation %s", core.AnnotationRoleSelector)
	case index < 0:
		return nil, faultf("the IAMRoleSelector %q, which %s names, does not exist", name, core.AnnotationRoleSelector)
	}
	selector, err := selectOne(selectors[index:index+1], subject)
	if selector == nil && err == nil {
		err = faultf("the IAMRoleSelector %s, which %s names, does not match this object's namespace, kind or labels", name, core.AnnotationRoleSelector)
	}
	return selector, err
}

// checkAdmitted refuses an object that may have been written while the policy was not in force.
func (r rules) checkAdmitted(subject Subject, from sources) error {
	bindings, err := from.bindings()
	if err != nil {
		return err
	}
	policy := r.options.RequesterPolicy
	// A release in namespace scope has a binding for each namespace, so that adding one unsettles no other.
	for _, name := range []string{policy, policy + "." + subject.Namespace.GetName()} {
		index := slices.IndexFunc(bindings, func(binding *metav1.PartialObjectMetadata) bool { return binding.Name == name })
		if index < 0 {
			continue
		}
		// The API server passes over a binding whose policy is missing, so the check dates from the later of the two.
		found, err := from.policy()
		if len(found) == 0 {
			return cmp.Or(err, faultf("the ValidatingAdmissionPolicy %s does not exist, so nothing checks who may use a role; install the chart again", policy))
		}
		latest, created := bindings[index], subject.Object.GetCreationTimestamp()
		if latest.CreationTimestamp.Before(&found[0].CreationTimestamp) {
			latest = found[0]
		}
		if created.Before(&latest.CreationTimestamp) && annotation.Get(subject.Object, annotation.RoleConfirmed) != string(latest.UID) {
			return faultf("the object is older than the check of requesters' permissions. Review it, see that %s names its IAMRoleSelector, and annotate it with %s=%s",
				core.AnnotationRoleSelector, annotation.RoleConfirmed, latest.UID)
		}
		return nil
	}
	return faultf("the ValidatingAdmissionPolicyBinding %s does not exist, so nothing checks who may use a role; install the chart again", policy)
}

// CheckTrust refuses a reference from an object that names one selector to an object that names another,
// whose editors would otherwise choose what is sent with the first one's role.
func (d *Directory) CheckTrust(ctx context.Context, own, other string) error {
	if d.rules.options.RequesterPolicy == "" || own == other {
		return nil
	}
	selectors, err := d.selectors.List(ctx, Watched)
	if err != nil || slices.ContainsFunc(selectors, func(selector *core.IAMRoleSelector) bool {
		return selector.Name == own && slices.Contains(selector.Spec.TrustedSelectors, other)
	}) {
		return err
	}
	return fmt.Errorf("it names the IAMRoleSelector %q, which is not among the trustedSelectors of %q", other, own)
}

// CheckConfigMap is CheckTrust for the source of a substitution. The admission policy checks who edits a ConfigMap
// only if it names a selector.
func (d *Directory) CheckConfigMap(ctx context.Context, user, configMap metav1.Object) error {
	other := Subject{Object: configMap}.selectorName()
	if other == "" && d.rules.options.RequesterPolicy != "" {
		return fmt.Errorf("it must name this object's IAMRoleSelector in the annotation %s, so that its editors are checked",
			core.AnnotationRoleSelector)
	}
	return d.CheckTrust(ctx, Subject{Object: user}.selectorName(), other)
}

func (s Subject) selectorName() string { return s.Object.GetAnnotations()[core.AnnotationRoleSelector] }

// essentials drops what no choice of a role depends on.
func (s Subject) essentials() Subject {
	object := &metav1.ObjectMeta{Labels: s.Object.GetLabels(), CreationTimestamp: s.Object.GetCreationTimestamp()}
	for _, name := range []string{core.AnnotationRoleSelector, annotation.RoleConfirmed} {
		if value, set := s.Object.GetAnnotations()[name]; set {
			metav1.SetMetaDataAnnotation(object, name, value)
		}
	}
	s.Object = object
	s.Namespace = &metav1.ObjectMeta{Name: s.Namespace.GetName(), Labels: s.Namespace.GetLabels(), Annotations: s.Namespace.GetAnnotations()}
	return s
}
