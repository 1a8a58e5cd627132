package cluster

import (
	"context"
	"errors"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/ecs/internal/describe"
)

// confirmAbsence asks why a cluster was left out of the reply.
func confirmAbsence(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); !errors.Is(err, parts.ErrNotFound) {
		return err
	}
	reply, err := c.Client.DescribeClusters(ctx, &sdk.DescribeClustersInput{Clusters: convert.ListOf(c.Spec.Name)})
	if err != nil {
		return err
	}
	return describe.Absence("DescribeClusters", len(reply.Clusters), reply.Failures)
}

// compareNamespace notices what drift it can: AWS takes a namespace's name too, and reports only its ARN.
func compareNamespace(c *call, cluster *types.Cluster) error {
	wanted := convert.Value(convert.Value(c.Desired.ServiceConnectDefaults).Namespace)
	have := convert.Value(convert.Value(cluster.ServiceConnectDefaults).Namespace)
	if wanted != have && (wanted == "" || have == "" || strings.HasPrefix(wanted, "arn:")) {
		c.Resend = append(c.Resend, specServiceConnectDefaults)
	}
	return nil
}

// sendEmptyConfiguration clears a configuration that was removed. With none, AWS would change nothing.
func sendEmptyConfiguration(_ *call, input *sdk.UpdateClusterInput) error {
	convert.Ensure(&input.Configuration)
	return nil
}

// sendEmptyLists stands in for a list that neither spec nor AWS has, since both are required.
func sendEmptyLists(_ *call, input *sdk.PutClusterCapacityProvidersInput) error {
	if input.CapacityProviders == nil {
		input.CapacityProviders = []string{}
	}
	if input.DefaultCapacityProviderStrategy == nil {
		input.DefaultCapacityProviderStrategy = []types.CapacityProviderStrategyItem{}
	}
	return nil
}
