package cluster

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// compareNamespace notices what drift it can: AWS takes a namespace's name too, and reports only its ARN.
func compareNamespace(c *call, cluster *types.Cluster) error {
	wanted := convert.Value(convert.Value(c.Desired.ServiceConnectDefaults).Namespace)
	have := convert.Value(convert.Value(cluster.ServiceConnectDefaults).Namespace)
	if wanted != have && (wanted == "" || have == "" || strings.HasPrefix(wanted, "arn:")) {
		c.Resend = append(c.Resend, specServiceConnectDefaults)
	}
	return nil
}
