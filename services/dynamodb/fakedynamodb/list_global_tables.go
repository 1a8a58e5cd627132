package fakedynamodb

import (
	"context"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

// ListGlobalTables is the SDK's operation.
// API reference, ListGlobalTables: it lists those that have a replica in the region that is named.
func (f *Fake) ListGlobalTables(
	_ context.Context, in *dynamodb.ListGlobalTablesInput,
) (*dynamodb.ListGlobalTablesOutput, error) {
	out := &dynamodb.ListGlobalTablesOutput{}
	isAskedFor := func(replica types.ReplicaDescription) bool {
		return in.RegionName == nil || *in.RegionName == *replica.RegionName
	}
	for _, name := range slices.Sorted(maps.Keys(f.globalTables)) {
		if slices.ContainsFunc(f.globalTables[name].ReplicationGroup, isAskedFor) {
			out.GlobalTables = append(out.GlobalTables, types.GlobalTable{GlobalTableName: &name})
		}
	}
	return out, nil
}
