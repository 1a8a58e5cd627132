package fakeecs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
)

// deploy puts a new PRIMARY deployment before the others.
func (f *Fake) deploy(s *service) {
	for i := range s.Deployments {
		s.Deployments[i].Status = new("ACTIVE")
	}
	f.deployments++
	// API reference, Deployment: it starts IN_PROGRESS, and those that it replaces are ACTIVE meanwhile.
	s.Deployments = slices.Insert(s.Deployments, 0, types.Deployment{
		Id: new(fmt.Sprint("ecs-svc/", f.deployments)), Status: new("PRIMARY"), DesiredCount: s.DesiredCount,
		RolloutState: types.DeploymentRolloutStateInProgress, TaskDefinition: s.TaskDefinition,
		NetworkConfiguration: s.NetworkConfiguration, CapacityProviderStrategy: s.CapacityProviderStrategy,
		ServiceConnectConfiguration: s.connect,
	})
	if s.due = f.In(3 * time.Minute); len(s.Deployments) == 1 {
		s.due = f.In(2 * time.Second) // Nearly every test waits for the first, and each poll costs a pass.
	}
}

// advance ends what is due.
func (f *Fake) advance(s *service) *service {
	if !f.Passed(s.due) {
		return s
	}
	if *s.Status != "ACTIVE" {
		s.Status, s.RunningCount = new("INACTIVE"), 0
		return s
	}
	primary, breaker := &s.Deployments[0], s.DeploymentConfiguration.DeploymentCircuitBreaker
	switch {
	case primary.RolloutState != types.DeploymentRolloutStateInProgress:
	case !f.isBroken(s):
		primary.RolloutState, primary.FailedTasks = types.DeploymentRolloutStateCompleted, 0
		s.Deployments, s.RunningCount = s.Deployments[:1], s.DesiredCount
		s.serving = new(s.Service)
		s.serving.Deployments = slices.Clone(s.Deployments)
	// API reference, DeploymentCircuitBreaker: only with it does a deployment fail and roll back.
	case breaker.Enable:
		primary.RolloutState, primary.FailedTasks = types.DeploymentRolloutStateFailed, 3
		primary.RolloutStateReason = new("ECS deployment circuit breaker: tasks failed to start.")
		if old := s.serving; breaker.Rollback && old != nil {
			// Assumed: the service shows its old values again.
			s.TaskDefinition, s.NetworkConfiguration = old.TaskDefinition, old.NetworkConfiguration
			s.LoadBalancers, s.connect = old.LoadBalancers, old.Deployments[0].ServiceConnectConfiguration
			s.Deployments = s.Deployments[:1]
			f.deploy(s)
		}
	default:
		primary.FailedTasks = 3
	}
	return s
}

func (f *Fake) isBroken(s *service) bool {
	var uses []string
	if definition, err := f.definition(s.TaskDefinition); err == nil {
		for _, container := range definition.ContainerDefinitions {
			uses = append(uses, aws.ToString(container.Image))
		}
	}
	for _, balancer := range s.LoadBalancers {
		uses = append(uses, aws.ToString(balancer.TargetGroupArn))
	}
	if connect := s.connect; connect != nil {
		uses = append(uses, cmp.Or(aws.ToString(connect.Namespace), "no namespace"))
	}
	return slices.ContainsFunc(uses, func(used string) bool { return slices.Contains(f.Broken, used) })
}
