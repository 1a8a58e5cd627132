package suite

import (
	"slices"

	"github.com/ackord/ackord/test/harness/process"
)

// These lists say what users are promised. They are not read from generator.yaml, so that a change there fails a test.
var (
	// withWayBack holds data, of which a deletion leaves a snapshot, a backup or a recovery window.
	withWayBack = []string{
		"documentdb/DBCluster",
		"dynamodb/Table",
		"elasticache/CacheCluster",
		"elasticache/ReplicationGroup",
		"elasticache/ServerlessCache",
		"memorydb/Cluster",
		"rds/DBCluster",
		"rds/DBInstance",
		"secretsmanager/Secret",
	}
	// withNoWayBack holds data, and is deleted only by force.
	withNoWayBack = []string{
		"cloudwatchlogs/LogGroup",
		"cognitoidentityprovider/UserPool",
		"dynamodb/Backup",
		"ec2/Instance",
		"efs/FileSystem",
		"eks/Cluster",
		"elasticache/ServerlessCacheSnapshot",
		"elasticache/Snapshot",
		"kafka/Cluster",
		"kafka/ServerlessCluster",
		"eventbridge/Archive",
		"kinesis/Stream",
		"lambda/Version",
		"opensearchservice/Domain",
		"memorydb/Snapshot",
		"rds/DBClusterSnapshot",
		"rds/DBSnapshot",
	}
	// retained is deleted only if a policy says so.
	retained = []string{"kms/Key"}
	// inferredWithoutData has no config, and is seen only to configure.
	inferredWithoutData = []string{"eventbridge/Rule", "route53/HealthCheck", "wafv2/IPSet", "wafv2/RegexPatternSet"}
)

const (
	forceDelete    = "services.k8s.aws/force-delete"
	deletionPolicy = "services.k8s.aws/deletion-policy"
)

func (o Object) isIn(kinds ...[]string) bool {
	return slices.Contains(slices.Concat(kinds...), o.service()+"/"+o.GetKind())
}

// takesForce also holds for the other kinds that have no config to say what their data is.
func (o Object) takesForce() bool {
	return o.isIn(withNoWayBack) || !process.IsShipped(o.service()) && !o.isIn(inferredWithoutData)
}

// holdsData reports whether the object is Lost when its resource vanishes.
func (o Object) holdsData() bool { return o.takesForce() || o.isIn(withWayBack, retained) }

// Destroy is Delete, after whatever annotation the kind needs for its resource to go too.
func (s *Scenario) Destroy(objects ...Object) {
	s.T.Helper()
	destroy(s, objects)
}

// Destroy is Delete, after whatever annotation the kind needs for its resource to go too.
func (s *Simulation) Destroy(objects ...Object) {
	s.T.Helper()
	destroy(s, objects)
}

func destroy(r rig, objects []Object) {
	for _, o := range objects {
		switch {
		case o.takesForce():
			r.Annotate(o, forceDelete, "true")
		case o.isIn(retained):
			r.Annotate(o, deletionPolicy, "delete")
		}
	}
	r.Delete(objects...)
}
