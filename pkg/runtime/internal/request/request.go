// Package request parses all that is asked of one object, once for each pass: its spec, annotations,
// references, Secrets and defaults. It reads Kubernetes, and neither writes to it nor calls AWS.
package request

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Request is what is asked of one object.
type Request struct {
	annotation.Settings
	// Owner is the object's value of the owner tag.
	Owner      string
	Generation int64
	// Mark is the same for no other object, nor for this one once it is restored or the cluster id changes.
	Mark     string
	Commands annotation.Commands
	// Spec is for a resource that exists. SpecFor says whether it is valid, and what a new one gets.
	Spec Spec
	// Tags is every tag to set, the owner tag aside. DefaultTags holds those that do not come from spec.
	Tags, DefaultTags map[string]string
	// TagField is where in spec an adoption writes the tags.
	TagField tree.Path
	// VersionTags lists the keys in Tags whose values hold the controller's version. They are set only where missing,
	// so that an upgrade writes to no resource.
	VersionTags []string
	// Written has spec at its root as the user wrote it, but with its substitutions expanded.
	Written tree.Value
	// Templated lists the top-level fields that use a substitution, and Substitutions holds the values to record.
	Templated     []tree.Path
	Substitutions map[string]string
	// References tells what the references, the substitutions and the Secrets led to.
	References refs.Result
	// SecretFields lists the top-level fields that name a Secret.
	SecretFields []tree.Path
	// Deletion is nil unless the object is being deleted.
	Deletion   *Deletion
	Advisories []string

	specFault error
	// forNew is nil when a new resource gets Spec too.
	forNew *newSpec
}

// Spec is the desired state of a resource.
type Spec struct {
	// Desired has spec at its root, with references resolved, defaults filled in, and no tags.
	Desired tree.Value
	// Secrets holds the values of the Secrets that Desired names.
	Secrets secrets.Result
	// Held lists the top-level fields whose references or Secrets have not resolved.
	Held        []tree.Path
	IgnoreDrift []tree.Path
	// Defaults holds the administrator's defaults that are in Desired.
	Defaults defaults.Values
	// Defaulted lists their fields, and those whose defaults went with the object's status.
	Defaulted []tree.Path
}

// Waits reports whether a reference or a Secret has yet to give its value.
func (r *Request) Waits() bool { return len(r.Spec.Held)+len(r.References.Pending) > 0 }

// Awaited lists the held fields that a create or an adoption has to wait for: those that no cycle holds.
func (r *Request) Awaited(spec Spec) []tree.Path {
	return slices.DeleteFunc(slices.Clone(spec.Held), func(path tree.Path) bool {
		return slices.Contains(r.References.Deferred, path)
	})
}

// Cluster is what parsing reads of Kubernetes, for one object.
type Cluster interface {
	// Namespace may answer from a cache, and LiveNamespace may not.
	Namespace(context.Context) (metav1.Object, error)
	LiveNamespace(context.Context) (metav1.Object, error)
	// CRDIsGoing reports whether the kind's CRD is being deleted.
	CRDIsGoing(context.Context) (bool, error)
	Lookup(ctx context.Context, key refs.Key, plural string) refs.Target
	Secret(context.Context, types.NamespacedName) (*corev1.Secret, error)
	ConfigMap(context.Context, types.NamespacedName) (*corev1.ConfigMap, error)
	// Location returns the account, region and partition that the pass will work in. It may need credentials.
	Location(context.Context) (core.ResourceMetadata, error)
	// Defaults returns the administrator's current defaults for the kind.
	Defaults(context.Context) (defaults.Values, error)
}
