package elasticache_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// Each spec holds what ElastiCache reports, as ACK writes that back. It must create its resource, and then adopt it
// with no change.
func TestSpecsAsACKFillsThem(t *testing.T) {
	t.Parallel()
	const node = `cacheNodeType: cache.t4g.small, cacheSubnetGroupName: default, autoMinorVersionUpgrade: true, ipDiscovery: ipv4,
  networkType: ipv4, preferredMaintenanceWindow: "sun:05:00-sun:06:00", transitEncryptionEnabled: false, securityGroupIDs: [],
  cacheSecurityGroupNames: [], logDeliveryConfigurations: [], tags: [], `
	const redis = node + `engine: redis, engineVersion: 7.1.0, cacheParameterGroupName: default.redis7, snapshotRetentionLimit: 0,
  snapshotWindow: "08:00-09:00", `
	for name, c := range map[string]struct{ kind, spec string }{
		"group": {"ReplicationGroup", redis + `replicationGroupID: filled, description: " ", atRestEncryptionEnabled: false,
  transitEncryptionMode: preferred, multiAZEnabled: false, dataTieringEnabled: false, userGroupIDs: [], numNodeGroups: 1`},
		"node": {"CacheCluster", redis + "cacheClusterID: filled, numCacheNodes: 1, preferredAvailabilityZone: us-west-2a"},
		"replica": {"CacheCluster", redis + `cacheClusterID: filled, replicationGroupID: sessions, numCacheNodes: 1,
  preferredAvailabilityZone: us-west-2b`},
		"memcached": {"CacheCluster", node + `cacheClusterID: filled, engine: memcached, engineVersion: 1.6.22, numCacheNodes: 2,
  cacheParameterGroupName: default.memcached1.6, preferredAvailabilityZone: Multiple`},
		"parameters": {"CacheParameterGroup", `cacheParameterGroupName: filled, cacheParameterGroupFamily: redis7, description: " ",
  parameterNameValues: [{parameterName: notify-keyspace-events, parameterValue: ""}, {parameterName: timeout, parameterValue: "0"}]`},
		"subnets": {"CacheSubnetGroup", `cacheSubnetGroupName: filled, cacheSubnetGroupDescription: " ", subnetIDs: [subnet-b, subnet-a]`},
		"serverless": {"ServerlessCache", `serverlessCacheName: filled, engine: valkey, majorEngineVersion: "8", description: "",
  cacheUsageLimits: {}, dailySnapshotTime: "04:30", snapshotRetentionLimit: 0, securityGroupIDs: [sg-1], subnetIDs: [subnet-a]`},
		"snapshot":            {"Snapshot", "snapshotName: filled, replicationGroupID: sessions, cacheClusterID: sessions-001"},
		"serverless snapshot": {"ServerlessCacheSnapshot", "serverlessCacheSnapshotName: filled, serverlessCacheName: carts, tags: []"},
		"user":                {"User", "userID: filled, userName: filled, engine: redis, accessString: on ~* -@all +get, noPasswordRequired: true"},
		"users":               {"UserGroup", "userGroupID: filled, engine: redis, userIDs: [default], tags: []"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			if strings.Contains(c.spec, "sessions") {
				s.WaitReady(group(s, "sessions", ""))
			} else if strings.Contains(c.spec, "carts") {
				s.WaitReady(s.Make("ServerlessCache", "carts", "serverlessCacheName: carts, engine: valkey"))
			}
			s.CreateThenAdopt("elasticache", c.kind, c.spec, "AddTagsToResource")
			wantSettled(s)
		})
	}
}

func TestPreferredZonesPlaceAGroupsNodes(t *testing.T) {
	t.Parallel()
	for spec, zones := range map[string]string{
		"":                        "cb",
		"replicasPerNodeGroup: 1": "cb",
		"replicasPerNodeGroup: 2, numNodeGroups: 1": "cbc",
	} {
		s := simulate(t)
		g := group(s, "sessions", "preferredCacheClusterAZs: [us-west-2c, us-west-2b], automaticFailoverEnabled: true, "+spec)
		s.WaitReady(g)
		got := ""
		for _, rest := range strings.Split(g.Field("status.nodeGroups"), `"us-west-2`)[1:] {
			got += rest[:1]
		}
		if got != zones {
			t.Errorf("%q: the nodes are in the zones %q, want %q", spec, got, zones)
		}
		s.WantCalls(awsproxy.Match{Writes: true}, 1)
	}
}
