package reconciler

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// trusted withholds the target of a reference if people who may not use this object's role can edit it.
func (p *pass) trusted(ctx context.Context, target refs.Target) refs.Target {
	if !target.Object.Exists() {
		return target
	}
	if err := p.roles.CheckTrust(ctx, p.object.GetAnnotations()[core.AnnotationRoleSelector], refs.SelectorOf(target.Object)); err != nil {
		return refs.Target{Err: err, Watched: target.Watched}
	}
	return target
}

// deletionDefaults returns what a namespace may say of deletion. Under the requester's permissions it can only
// retain, since whoever annotates it need not be allowed the object's role.
func (p *pass) deletionDefaults(namespace metav1.Object) metav1.Object {
	if p.Options.RequesterPolicy == "" {
		return namespace
	}
	annotations := ourAnnotations(namespace)
	maps.DeleteFunc(annotations, func(_, value string) bool { return value == policyDelete })
	return &metav1.ObjectMeta{Name: namespace.GetName(), Annotations: annotations}
}
