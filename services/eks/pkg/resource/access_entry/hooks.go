package accessentry

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// isForNodes reports whether EKS itself decides the entry's name and groups.
func isForNodes(entryType *string) bool {
	return aws.ToString(entryType) != "" && !strings.EqualFold(*entryType, "STANDARD")
}

func isSystems(name string) bool { return strings.HasPrefix(name, "system:") }

// omitNodeSubject leaves out the name and the groups that EKS reports for nodes, and refuses to be given.
func omitNodeSubject(_ *call, input *sdk.CreateAccessEntryInput) error {
	if !isForNodes(input.Type) {
		return nil
	}
	if isSystems(aws.ToString(input.Username)) {
		input.Username = nil
	}
	if len(convert.Where(input.KubernetesGroups, isSystems)) == len(input.KubernetesGroups) {
		input.KubernetesGroups = nil
	}
	return nil
}

// observe shows only those of the groups of nodes that spec lists, since none can be taken off.
func observe(c *call, entry *types.AccessEntry) error {
	if isForNodes(entry.Type) {
		unlisted := convert.Without(entry.KubernetesGroups, c.Desired.KubernetesGroups)
		c.Observed.KubernetesGroups = convert.Without(entry.KubernetesGroups, convert.Where(unlisted, isSystems))
	}
	return nil
}

// findNoneWithoutAPI knows that a cluster which takes no entries never had one: its mode cannot go back.
func findNoneWithoutAPI(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasMessage(err, "InvalidRequestException", "authentication mode must be set") {
		return parts.ErrNotFound
	}
	return err
}
