package generate_test

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

// These models have clashing names, deep shapes and many kinds.
func TestAwkwardModelsNeedNoConfig(t *testing.T) {
	t.Chdir(toys.Module(t))
	for service, fieldsByKind := range map[string]map[string]string{
		"rds": {
			"DBInstance": "spec.vpcSecurityGroupIDs[]", "DBCluster": "spec.dbClusterIdentifier", "DBSubnetGroup": "spec.subnetIDs[]",
			"DBParameterGroup": "spec.dbParameterGroupFamily", "DBProxy": "spec.auth[].secretARN",
		},
		"apigatewayv2": {
			"API": "status.apiID", "Deployment": "status.deploymentStatus", "Integration": "spec.responseParameters{}{}",
			"Route": "spec.requestModels{}", "Stage": "spec.routeSettings{}.loggingLevel", "VPCLink": "spec.securityGroupIDs[]",
		},
		"elasticache": {
			"ReplicationGroup": "spec.kmsKeyID", "CacheCluster": "spec.cacheClusterID", "CacheSecurityGroup": "spec.name",
			"User": "spec.userID",
		},
	} {
		t.Run(service, func(t *testing.T) {
			if testing.Short() && service != "apigatewayv2" {
				t.Skip("make test-full runs the other models")
			}
			result := gentest.Run(t, generate.Options{Service: service, APIs: true})
			crds := gentest.ValidCRDs(t, result.Output)
			if shared := 2; len(crds) != len(result.Kinds)+shared { // FieldExport and IAMRoleSelector
				t.Errorf("%d CRDs for the kinds %q", len(crds), result.Kinds)
			}
			for kind, path := range fieldsByKind {
				if definition, ok := crds[kind]; !ok {
					t.Errorf("no %s; left out: %v", kind, result.Skipped)
				} else if got := gentest.TypeOf(definition.Schemas()[path]); got != "string" {
					t.Errorf("%s %s is %s", kind, path, got)
				}
			}
			if testing.Short() {
				t.Skip("make test-full also compiles it")
			}
			gentest.Go(t, "vet", "./services/"+service+"/...")
		})
	}
}
