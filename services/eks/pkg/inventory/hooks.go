package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func judgeAccessEntry(_ context.Context, _ *call, principal string, listed *parts.Listed) {
	if strings.Contains(principal, ":role/aws-service-role/") {
		listed.Unfit = "it is AWS's own entry for a service-linked role"
	}
}

func judgeAssociation(
	_ context.Context,
	_ *call,
	association types.PodIdentityAssociationSummary,
	listed *parts.Listed,
) {
	if owner := convert.Value(association.OwnerArn); owner != "" {
		listed.ManagedBy = "the add-on " + owner
	}
}
