package ecs_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/services/ecs/fakeecs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestAnotherClusterOfTheNameIsLeftAlone(t *testing.T) {
	s := simulate(t)
	_, err := ecs.NewFromConfig(s.AWS.Config).CreateCluster(t.Context(),
		&ecs.CreateClusterInput{ClusterName: new("shop")})
	s.Must(err)
	o := s.Make("Cluster", "shop", "name: shop")
	s.WaitTerminal(o, "NotOwned")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestAClustersRemovedFieldsAreReset(t *testing.T) {
	s := simulate(t)
	o := s.Make("Cluster", "shop", `name: shop, capacityProviders: [FARGATE], serviceConnectDefaults: {namespace: shop},
		settings: [{name: containerInsights, value: enabled}],
		configuration: {executeCommandConfiguration: {logging: NONE}}`)
	s.WaitReady(o)
	s.WantIdle()
	s.Patch(o, "spec: {capacityProviders: null, serviceConnectDefaults: null, settings: null, configuration: null}")
	s.WaitReady(o)
	s.WantIdle()
	cluster, err := describeCluster(t.Context(), s.AWS.Config, "shop")
	s.Must(err)
	suite.Want(s.T, "the number of capacity providers", len(cluster.CapacityProviders), 0)
	suite.Want(s.T, "the namespace", cluster.ServiceConnectDefaults, nil)
	suite.Want(s.T, "containerInsights", *cluster.Settings[0].Value, "disabled")
	suite.Want(s.T, "the configuration", cluster.Configuration.ExecuteCommandConfiguration,
		(*types.ExecuteCommandConfiguration)(nil))
}

func TestAFailureInAReplyIsNoAbsence(t *testing.T) {
	s := simulate(t)
	objects := applyService(s, "")
	cluster, service := objects.cluster, objects.service
	other := s.Make("Cluster", "other", "name: other")
	s.WaitReady(cluster, service, other)
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Failure = "INTERNAL_ERROR" })
	s.Delete(service, other)
	s.WaitNotReady(service, "", "INTERNAL_ERROR")
	s.WaitNotReady(other, "", "INTERNAL_ERROR")
	moto.Fake(s.AWS, func(f *fakeecs.Fake) { f.Failure = "" })
	s.WaitGone(service, other)
	s.WantCalls(awsproxy.Match{Operation: "DeleteService"}, 1)
	s.WantCalls(awsproxy.Match{Operation: "DeleteCluster"}, 1)
}

func TestAClusterWaitsForAServiceThatItDoesNotKnow(t *testing.T) {
	s := simulate(t)
	cluster := s.Make("Cluster", "shop", "name: shop")
	s.WaitReady(cluster)
	service := s.Make("Service", "web", "name: web, cluster: shop")
	s.WaitReady(service)
	s.Delete(cluster)
	s.WaitNotReady(cluster, "DeletionBlocked", "Services are active")
	s.Delete(service)
	s.WaitGone(service, cluster)
}

func TestANamespaceThatWasTakenAwayComesBack(t *testing.T) {
	s := simulate(t)
	s.MakeReady("Cluster", "shop", "name: shop, serviceConnectDefaults: {namespace: shop}")
	_, err := ecs.NewFromConfig(s.AWS.Config).UpdateCluster(t.Context(), &ecs.UpdateClusterInput{
		Cluster: new("shop"), ServiceConnectDefaults: &types.ClusterServiceConnectDefaultsRequest{Namespace: new("")},
	})
	s.Must(err)
	s.Run(15 * time.Minute)
	cluster, err := describeCluster(t.Context(), s.AWS.Config, "shop")
	s.Must(err)
	suite.Want(t, "that it has a namespace", cluster.ServiceConnectDefaults != nil, true)
	s.WantIdle()
}
