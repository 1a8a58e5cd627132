package table

import (
	"cmp"
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/kms"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/kmskey"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

// managedKey is the key that AWS manages, for which spec may give empty text.
const managedKey = "alias/aws/dynamodb"

func prepareEncryption(_ *call, input *sdk.UpdateTableInput) error {
	nameKey(input.SSESpecification)
	return nil
}

func isCustomerKey(key *string) bool { return key != nil && !convert.OneOf(key, "", managedKey) }

// nameKey asks for a key as AWS wants: its own by naming none, and any other together with the type.
func nameKey(encryption *types.SSESpecification) {
	switch {
	case encryption == nil:
	case isCustomerKey(encryption.KMSMasterKeyId):
		encryption.SSEType = cmp.Or(encryption.SSEType, types.SSETypeKms)
	default:
		encryption.KMSMasterKeyId = nil
	}
}

// encryptReplicasToo is for a table with replicas, which takes a customer's key only together with theirs.
func encryptReplicasToo(ctx context.Context, c *call, next op) error {
	if len(c.Observed.TableReplicas) > 0 && isCustomerKey(convert.Value(c.Spec.SSESpecification).KMSMasterKeyID) {
		return changeKeys(ctx, c)
	}
	return next(ctx, c)
}

// changeKeys names the key of every region in one write, the table's own too. Where spec has none, it stays.
func changeKeys(ctx context.Context, c *call) error {
	own := api.TableReplica{
		RegionName: &c.Region, KMSMasterKeyID: convert.Value(c.Observed.SSESpecification).KMSMasterKeyID,
	}
	input := &sdk.UpdateTableInput{TableName: c.Spec.TableName}
	for _, have := range append([]api.TableReplica{own}, c.Observed.TableReplicas...) {
		want := named(c.Desired.TableReplicas, have.RegionName, regionName).KMSMasterKeyID
		if convert.OneOf(have.RegionName, c.Region) {
			want = convert.Value(c.Desired.SSESpecification).KMSMasterKeyID
		}
		key := cmp.Or(want, have.KMSMasterKeyID)
		if !isCustomerKey(key) {
			return parts.Invalidf("a table has a key of yours in every region or in none, and %s has none; set "+
				"kmsMasterKeyID in spec.sseSpecification and in each of spec.tableReplicas", *have.RegionName)
		}
		input.ReplicaUpdates = append(input.ReplicaUpdates, types.ReplicationGroupUpdate{
			Update: &types.UpdateReplicationGroupMemberAction{RegionName: have.RegionName, KMSMasterKeyId: key},
		})
	}
	_, err := c.Client.UpdateTable(ctx, input)
	return err
}

// recognizeKey is apart from the table's read, so that a fault in KMS holds up only the encryption.
func recognizeKey(ctx context.Context, c *call) error {
	want := convert.Value(c.Desired.SSESpecification).KMSMasterKeyID
	return respellKey(ctx, c, c.Region, want, c.Observed.SSESpecification.KMSMasterKeyID)
}

// respellKey replaces the ARN that AWS reports by spec's id or alias, if that names the same key.
func respellKey(ctx context.Context, c *call, region string, want, have *string) error {
	if have == nil || changed(want, have) == nil {
		return nil
	}
	config := c.Config
	config.Region = region
	same, err := kmskey.Same(ctx, config, kms.DescribeKeyInput{KeyId: new(cmp.Or(*want, managedKey))}, *have)
	if same {
		*have = *want
	}
	return err
}
