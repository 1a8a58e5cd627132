package replicationgroup

import (
	"reflect"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
)

func shardIn(id string, zones ...string) api.NodeGroup {
	return api.NodeGroup{NodeGroupID: &id, NodeGroupMembers: convert.Slice(zones, func(zone string) api.NodeGroupMember {
		return api.NodeGroupMember{PreferredAvailabilityZone: &zone}
	})}
}

func observed(want api.ReplicationGroupSpec, shards ...api.NodeGroup) *api.ReplicationGroupSpec {
	c := &call{Desired: &want, Observed: &api.ReplicationGroupSpec{}, Status: &api.ReplicationGroupStatus{NodeGroups: shards}}
	observeShards(c)
	return c.Observed
}

func TestFailoverAndTheOrderOfShardsAreNoDrift(t *testing.T) {
	items := []api.NodeGroupConfiguration{
		{PrimaryAvailabilityZone: new("a"), ReplicaAvailabilityZones: []string{"b"}},
		{PrimaryAvailabilityZone: new("c"), ReplicaAvailabilityZones: []string{"c"}},
	}
	want := api.ReplicationGroupSpec{NodeGroupConfiguration: items}
	if got := observed(want, shardIn("0002", "c", "c"), shardIn("0001", "b", "a")).NodeGroupConfiguration; !reflect.DeepEqual(got, items) {
		t.Errorf("got %+v", got)
	}
	if got := observed(want, shardIn("0001", "a", "b"), shardIn("0002", "c", "a")).NodeGroupConfiguration; reflect.DeepEqual(got, items) {
		t.Error("one node in a zone passes for two")
	}
}

func TestSlotsFitAShardThatReportsNone(t *testing.T) {
	items := []api.NodeGroupConfiguration{{Slots: new("0-16383")}}
	if got := observed(api.ReplicationGroupSpec{NodeGroupConfiguration: items}, shardIn("0001", "a")).NodeGroupConfiguration; !reflect.DeepEqual(got, items) {
		t.Errorf("got %+v", got)
	}
}

func TestUnevenReplicas(t *testing.T) {
	shards := []api.NodeGroup{shardIn("0001", "a"), shardIn("0002", "a", "b")}
	if got := observed(api.ReplicationGroupSpec{}, shards...).ReplicasPerNodeGroup; got != nil {
		t.Errorf("adoption would ask for %d replicas in each shard", *got)
	}
	want := api.ReplicationGroupSpec{ReplicasPerNodeGroup: new(int32(0))}
	if got := *observed(want, shards...).ReplicasPerNodeGroup; got != 1 {
		t.Errorf("got %d, want the count that differs", got)
	}
	want.NodeGroupConfiguration = []api.NodeGroupConfiguration{{}, {ReplicaCount: new(int32(1))}}
	if got := *observed(want, shards...).ReplicasPerNodeGroup; got != 0 {
		t.Errorf("got %d, though that shard has a count of its own", got)
	}
}
