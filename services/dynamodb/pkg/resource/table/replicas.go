package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

func regionName(replica api.TableReplica) *string { return replica.RegionName }

func observeReplicas(c *call, descriptions []types.ReplicaDescription) {
	for i, description := range descriptions {
		have := &c.Observed.TableReplicas[i]
		class := convert.Value(description.ReplicaTableClassSummary).TableClass
		have.TableClassOverride = cmp.Or(convert.NonZero(string(class)), c.Observed.TableClass)
		// AWS lists every index, and spec only those that it overrides.
		wanted := named(c.Desired.TableReplicas, have.RegionName, regionName).GlobalSecondaryIndexes
		have.GlobalSecondaryIndexes = slices.DeleteFunc(have.GlobalSecondaryIndexes, func(index api.ReplicaGlobalSecondaryIndex) bool {
			return named(wanted, index.IndexName, func(i api.ReplicaGlobalSecondaryIndex) *string { return i.IndexName }).IndexName == nil
		})
	}
	// The table is no replica of itself, and must never be removed as one.
	c.Observed.TableReplicas = slices.DeleteFunc(c.Observed.TableReplicas, func(r api.TableReplica) bool { return convert.OneOf(r.RegionName, c.Region) })
}

// checkReplicas recognizes the keys of the replicas that spec lists, and reports one that has failed.
func checkReplicas(ctx context.Context, c *call) error {
	for _, want := range c.Desired.TableReplicas {
		region := aws.ToString(want.RegionName)
		if region == c.Region {
			return parts.Invalidf("spec.tableReplicas lists %s, the table's own region; list only the others", region)
		}
		status := named(c.Status.Replicas, want.RegionName, func(r api.ReplicaDescription) *string { return r.RegionName })
		if state := status.ReplicaStatus; state != nil && *state != string(types.ReplicaStatusActive) {
			return parts.Invalidf("the replica in %s is %s; mend it, or remove it from spec.tableReplicas. %s",
				region, *state, aws.ToString(status.ReplicaStatusDescription))
		}
		have := named(c.Observed.TableReplicas, want.RegionName, regionName)
		if err := respellKey(ctx, c, region, want.KMSMasterKeyID, have.KMSMasterKeyID); err != nil {
			return err
		}
	}
	return nil
}

// changeReplica sends the overrides that differ. One that was removed is set to the table's own value.
func changeReplica(ctx context.Context, c *call, next op) error {
	want := &c.Spec.TableReplicas[0]
	have := named(c.Observed.TableReplicas, want.RegionName, regionName)
	if have.ProvisionedThroughputOverride != nil && c.Observed.ProvisionedThroughput != nil {
		inherited := &api.ProvisionedThroughputOverride{ReadCapacityUnits: c.Observed.ProvisionedThroughput.ReadCapacityUnits}
		want.ProvisionedThroughputOverride = cmp.Or(want.ProvisionedThroughputOverride, inherited)
	}
	want.ProvisionedThroughputOverride = changed(want.ProvisionedThroughputOverride, have.ProvisionedThroughputOverride)
	want.OnDemandThroughputOverride = convert.NonZero(api.OnDemandThroughputOverride{MaxReadRequestUnits: changedMaximum(
		convert.Value(want.OnDemandThroughputOverride).MaxReadRequestUnits, convert.Value(have.OnDemandThroughputOverride).MaxReadRequestUnits)})
	want.TableClassOverride = changed(cmp.Or(want.TableClassOverride, c.Observed.TableClass), have.TableClassOverride)
	want.KMSMasterKeyID = changed(want.KMSMasterKeyID, have.KMSMasterKeyID)
	overrides := convert.Where(want.GlobalSecondaryIndexes, func(index api.ReplicaGlobalSecondaryIndex) bool {
		return !slices.ContainsFunc(have.GlobalSecondaryIndexes, func(had api.ReplicaGlobalSecondaryIndex) bool { return changed(&index, &had) == nil })
	})
	want.GlobalSecondaryIndexes = append([]api.ReplicaGlobalSecondaryIndex(nil), overrides...) // AWS refuses an empty list.
	if changed(want, &api.TableReplica{RegionName: want.RegionName}) == nil {
		return nil
	}
	return next(ctx, c)
}

// deleteReplicasFirst deletes the replicas that spec lists, which DeleteTable would leave behind.
// A drain would take the others too, and would do so before deletion protection had its say.
func deleteReplicasFirst(ctx context.Context, c *call, next op) error {
	listed := convert.Where(c.Observed.TableReplicas, func(replica api.TableReplica) bool {
		return named(c.Desired.TableReplicas, replica.RegionName, regionName).RegionName != nil
	})
	if len(listed) == 0 || aws.ToBool(c.Observed.DeletionProtectionEnabled) {
		return next(ctx, c)
	}
	if c.Busy != "" {
		return errors.New(c.Busy)
	}
	c.Spec.TableReplicas = listed
	if err := updateTableToRemoveTableReplicas(ctx, c); err != nil {
		return err
	}
	return fmt.Errorf("the replica in %s is being deleted first", aws.ToString(listed[0].RegionName))
}
