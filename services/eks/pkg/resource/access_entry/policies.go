package accessentry

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/eks/apis/v1alpha1"
)

// findNoneForNodes takes EKS's refusal for an empty list. Most types of entry for nodes can have no policy.
func findNoneForNodes(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasMessage(err, "InvalidParameterException", "only be performed on Access Entries with a type of") {
		return nil
	}
	return err
}

// mergeScopes gives a policy that is listed several times all of its scopes. EKS keeps only the last that it was sent.
func mergeScopes(spec *api.AccessEntrySpec) {
	merged := spec.AccessPolicies[:0:0]
	for _, policy := range spec.AccessPolicies {
		i := slices.IndexFunc(merged, func(other api.AccessPolicyAssociation) bool {
			return convert.OneOf(other.PolicyARN, convert.Value(policy.PolicyARN))
		})
		switch {
		case i >= 0 && hasScope(merged[i], types.AccessScopeTypeCluster):
		case i >= 0 && hasScope(policy, types.AccessScopeTypeCluster):
			merged[i] = policy
		case i >= 0 && hasScope(merged[i], types.AccessScopeTypeNamespace) &&
			hasScope(policy, types.AccessScopeTypeNamespace):
			scope := merged[i].AccessScope
			scope.Namespaces = convert.Without(slices.Concat(scope.Namespaces, policy.AccessScope.Namespaces), nil)
		default:
			merged = append(merged, policy)
		}
	}
	spec.AccessPolicies = merged
}

func hasScope(policy api.AccessPolicyAssociation, scope types.AccessScopeType) bool {
	return convert.OneOf(convert.Value(policy.AccessScope).Type, string(scope))
}
