package exports_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestServiceForAHost(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "rds")
	theirs := s.Apply("{apiVersion: v1, kind: Service, metadata: {name: taken}, spec: {ports: [{port: 80}]}}")
	cluster := s.Apply(`{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBCluster, metadata: {name: shop}, spec: {
  dbClusterIdentifier: shop, engine: aurora-postgresql, masterUsername: app, manageMasterUserPassword: true,
  connection: {service: taken, configMap: shop}}}`)
	waitConnection(s, cluster, "Conflict", "it was not made for")
	host := cluster.Field("status.endpoint")
	configMap := named(s, "ConfigMap", "shop")
	waitField(s, configMap, "data.host", host)
	waitField(s, configMap, "data.port", "5432")
	waitField(s, theirs, "spec.type", "ClusterIP")

	s.Patch(cluster, "spec: {connection: {service: shop}}")
	waitConnection(s, cluster, "Synced", "")
	service := named(s, "Service", "shop")
	waitField(s, service, "spec.externalName", host)
	s.Patch(service, "spec: {externalName: elsewhere.test}")
	waitField(s, service, "spec.externalName", host)

	s.Annotate(cluster, "services.k8s.aws/deletion-policy", "retain")
	s.Delete(cluster)
	s.WaitGone(cluster, service, configMap)
	waitField(s, theirs, "spec.type", "ClusterIP")
	wantNothingForbidden(s)
}
