package crds

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	selectorsName = "iamroleselectors.services.k8s.aws"
	apiVersion    = "v1alpha1"
)

// selectorLimits are the fields without which a selector gives more than it says.
var selectorLimits = []tree.Path{
	"spec.allowedRegions", "spec.externalID", "spec.permissionsBoundary", "spec.sessionPolicy", "spec.resourceTypeSelector",
	"spec.namespaceSelector.names", "spec.namespaceSelector.labelSelector.matchLabels",
	"spec.namespaceSelector.labelSelector.matchExpressions",
	"spec.resourceLabelSelector.matchLabels", "spec.resourceLabelSelector.matchExpressions",
}

// recordFields are those of the record that have no copy in an annotation.
var recordFields = []tree.Path{
	"status.ownership.applied", "status.ownership.assumedRole", "status.ownership.bound", "status.ownership.createdAt",
	"status.ownership.handedTo", "status.ownership.identity", "status.ownership.incarnation", "status.ownership.intent",
	"status.ownership.tasks", "status.ackResourceMetadata.ownerAccountID", "status.ackResourceMetadata.region",
}

// selectableFields only repeat what status says elsewhere, so a CRD may drop them.
var selectableFields = []tree.Path{"status.awsID", "status.readyReason"}

// substitutionFields matter only to the objects that use a name, which would otherwise be sent as it is written.
var substitutionFields = []tree.Path{substitution.Declarations, "status.substitutions"}

func needsOf(kind *parts.Kind) []tree.Path {
	return slices.Concat(recordFields, kind.Protects, substitutionFields)
}

// Affects reports whether what the CRD drops matters to an object.
func (e *UnfitError) Affects(object *unstructured.Unstructured) bool {
	mattersToAll := func(path string) bool { return !slices.Contains(substitutionFields, tree.Path(path)) }
	return slices.ContainsFunc(strings.Split(e.dropped, ", "), mattersToAll) || substitution.MayUseAny(tree.Of(object))
}

// dropped lists the needed fields that the API server prunes under a CRD, each by the first step that is missing.
func dropped(crd tree.Value, needs []tree.Path) []string {
	var schema tree.Value
	for _, version := range crd.Get("spec.versions").Items() {
		if version.Field("name").Text() == apiVersion {
			schema = version.Get("schema.openAPIV3Schema")
		}
	}
	var missing []string
	for _, path := range needs {
		node, steps := schema, strings.Split(string(path), ".")
		for depth, name := range steps {
			child := node.Field("properties").Field(name)
			if !child.Exists() {
				if node.Field("x-kubernetes-preserve-unknown-fields").Text() != "true" && !node.Field("additionalProperties").Exists() {
					missing = append(missing, strings.Join(steps[:depth+1], "."))
				}
				break
			}
			node = child
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
