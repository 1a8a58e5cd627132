package globaltable

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// removeEveryReplica stands in for the delete operation that AWS lacks. The regional tables stay.
func removeEveryReplica(c *call, input *sdk.UpdateGlobalTableInput) error {
	for _, replica := range c.Observed.ReplicationGroup {
		input.ReplicaUpdates = append(input.ReplicaUpdates, types.ReplicaUpdate{Delete: new(replicaToDeleteReplicaAction(replica))})
	}
	return nil
}

// absentWithoutReplicas counts an empty global table as gone, since no call could delete more of it.
func absentWithoutReplicas(_ *call, table *types.GlobalTableDescription) error {
	if len(table.ReplicationGroup) == 0 && table.GlobalTableStatus == types.GlobalTableStatusActive {
		return parts.ErrNotFound
	}
	return nil
}
