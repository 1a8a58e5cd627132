package fakeecs

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
)

type service struct {
	types.Service
	token string
	// connect is shown only in deployments.
	connect *types.ServiceConnectConfiguration
	// serving is the service as it was when a deployment last completed; nil if none has.
	serving *types.Service
	// due is when the deployment or the draining ends.
	due time.Time
}

func (f *Fake) liveService(cluster, name *string) (*service, error) {
	if _, err := f.activeCluster(cluster); err != nil {
		return nil, err
	}
	s := f.services[clusterName(cluster)+"/"+path.Base(*name)]
	if s == nil {
		return nil, &types.ServiceNotFoundException{Message: new("Service not found.")}
	}
	if *f.advance(s).Status != "ACTIVE" {
		return nil, &types.ServiceNotActiveException{Message: new("Service was not ACTIVE.")}
	}
	return s, nil
}

// CreateService starts the first deployment.
func (f *Fake) CreateService(ctx context.Context, in *ecs.CreateServiceInput) (*ecs.CreateServiceOutput, error) {
	cluster, err := f.activeCluster(in.Cluster)
	if err != nil {
		return nil, err
	}
	key := *cluster.ClusterName + "/" + *in.ServiceName
	// API reference, DeleteService: the name of an ACTIVE or DRAINING service is taken.
	if old := f.services[key]; old != nil && *f.advance(old).Status != "INACTIVE" {
		if old.token == aws.ToString(in.ClientToken) {
			return &ecs.CreateServiceOutput{Service: &old.Service}, nil
		}
		return nil, invalid("Creation of service was not idempotent.")
	}
	// API reference, CreateService: a replica service needs a count, and a daemon takes none.
	if (in.SchedulingStrategy == types.SchedulingStrategyDaemon) != (in.DesiredCount == nil) {
		return nil, invalid("DesiredCount must be given for a replica service, and only for one.")
	}
	// API reference, CreateService: a launch type excludes a capacity provider strategy.
	if in.LaunchType != "" && len(in.CapacityProviderStrategy) > 0 {
		return nil, invalid("Specifying both a launch type and capacity provider strategy is not supported.")
	}
	s := &service{token: aws.ToString(in.ClientToken), Service: types.Service{
		ServiceName: in.ServiceName, ServiceArn: new(f.ARN("ecs", "service/"+key)), ClusterArn: cluster.ClusterArn,
		Status: new("ACTIVE"), CreatedAt: new(f.Now()), LaunchType: in.LaunchType,
		// API reference, CreateService: these are the defaults.
		SchedulingStrategy:          cmp.Or(in.SchedulingStrategy, types.SchedulingStrategyReplica),
		AvailabilityZoneRebalancing: types.AvailabilityZoneRebalancingEnabled, PropagateTags: types.PropagateTagsNone,
		DeploymentController:          &types.DeploymentController{Type: types.DeploymentControllerTypeEcs},
		HealthCheckGracePeriodSeconds: aws.Int32(0),
		DeploymentConfiguration: &types.DeploymentConfiguration{
			MaximumPercent: aws.Int32(200), MinimumHealthyPercent: aws.Int32(100),
			DeploymentCircuitBreaker: &types.DeploymentCircuitBreaker{}, Strategy: types.DeploymentStrategyRolling,
		},
	}}
	// API reference, DeploymentConfiguration: a daemon's minimum is 0 by default. Assumed: its maximum is 100.
	if config := s.DeploymentConfiguration; in.SchedulingStrategy == types.SchedulingStrategyDaemon {
		config.MaximumPercent, config.MinimumHealthyPercent = aws.Int32(100), aws.Int32(0)
	}
	if err := f.change(s, &ecs.UpdateServiceInput{
		AvailabilityZoneRebalancing: in.AvailabilityZoneRebalancing, CapacityProviderStrategy: in.CapacityProviderStrategy,
		DeploymentConfiguration: in.DeploymentConfiguration, DeploymentController: in.DeploymentController,
		DesiredCount: in.DesiredCount, EnableECSManagedTags: &in.EnableECSManagedTags,
		EnableExecuteCommand: &in.EnableExecuteCommand, HealthCheckGracePeriodSeconds: in.HealthCheckGracePeriodSeconds,
		LoadBalancers: in.LoadBalancers, NetworkConfiguration: in.NetworkConfiguration, PlatformVersion: in.PlatformVersion,
		PlacementConstraints: in.PlacementConstraints, PlacementStrategy: in.PlacementStrategy,
		PropagateTags: in.PropagateTags, ServiceRegistries: in.ServiceRegistries, TaskDefinition: in.TaskDefinition,
		ServiceConnectConfiguration: in.ServiceConnectConfiguration, ForceNewDeployment: true,
	}); err != nil {
		return nil, err
	}
	f.services[key], f.tags[*s.ServiceArn] = s, in.Tags
	_, err = f.moto.CreateService(ctx, &ecs.CreateServiceInput{Cluster: cluster.ClusterName, ServiceName: in.ServiceName})
	return &ecs.CreateServiceOutput{Service: &s.Service}, err
}

// UpdateService leaves alone what it is not sent.
func (f *Fake) UpdateService(_ context.Context, in *ecs.UpdateServiceInput) (*ecs.UpdateServiceOutput, error) {
	s, err := f.liveService(in.Cluster, in.Service)
	if err != nil {
		return nil, err
	}
	// Reported in boto/boto3#1936: only CodeDeploy changes the task definition of a service that it deploys.
	if s.DeploymentController.Type == types.DeploymentControllerTypeCodeDeploy && in.TaskDefinition != nil {
		return nil, invalid("Unable to update task definition on services with a CODE_DEPLOY deployment controller.")
	}
	// Reported in aws-cloudformation/cloudformation-coverage-roadmap#1313: the load balancer must be there first.
	if aws.ToInt32(in.HealthCheckGracePeriodSeconds) > 0 && len(s.LoadBalancers) == 0 {
		return nil, invalid("Health check grace period is only valid for services configured to use load balancers")
	}
	return &ecs.UpdateServiceOutput{Service: &s.Service}, f.change(s, in)
}

func (f *Fake) check(in *ecs.UpdateServiceInput) error {
	// Reported in pipe-cd/pipecd#6385: a change of capacity providers needs a forced deployment.
	if in.CapacityProviderStrategy != nil && !in.ForceNewDeployment {
		return invalid("When changing a capacity provider strategy, you must force a new deployment.")
	}
	for _, balancer := range in.LoadBalancers {
		// API reference, LoadBalancer: the name must be left out beside a target group.
		if balancer.LoadBalancerName != nil && balancer.TargetGroupArn != nil {
			return invalid("loadBalancerName and targetGroupArn cannot both be specified.")
		}
		// Reported in hashicorp/terraform-provider-aws#3495: a target group must be in use by a load balancer.
		if group := aws.ToString(balancer.TargetGroupArn); slices.Contains(f.Unattached, group) {
			return invalid("The target group with targetGroupArn " + group + " does not have an associated load balancer.")
		}
	}
	return nil
}

func (f *Fake) change(s *service, in *ecs.UpdateServiceInput) error {
	if err := f.check(in); err != nil {
		return err
	}
	if in.TaskDefinition != nil {
		// API reference, DeregisterTaskDefinition: a service cannot move to an INACTIVE revision.
		definition, err := f.definition(in.TaskDefinition)
		if err != nil || !isActive(definition) {
			return &types.ClientException{Message: new("TaskDefinition not found or inactive.")}
		}
		s.TaskDefinition = definition.TaskDefinitionArn
	}
	if sent := in.DeploymentConfiguration; sent != nil {
		// Reported in aws/aws-cdk#2209: the code and the message.
		if s.SchedulingStrategy == types.SchedulingStrategyDaemon && aws.ToInt32(sent.MaximumPercent) > 100 {
			return invalid("The daemon scheduling strategy does not support values above 100 for maximumPercent.")
		}
		// Assumed: what the configuration leaves out stays as it is.
		merged := *s.DeploymentConfiguration
		replace(&merged.MaximumPercent, sent.MaximumPercent)
		replace(&merged.MinimumHealthyPercent, sent.MinimumHealthyPercent)
		replace(&merged.DeploymentCircuitBreaker, sent.DeploymentCircuitBreaker)
		replace(&merged.Alarms, sent.Alarms)
		replace(&merged.Strategy, sent.Strategy)
		// API reference, DeploymentConfiguration: a canary's settings are only valid with that strategy.
		if merged.CanaryConfiguration = sent.CanaryConfiguration; sent.CanaryConfiguration != nil &&
			merged.Strategy != types.DeploymentStrategyCanary {
			return invalid("canaryConfiguration needs the strategy CANARY.")
		}
		s.DeploymentConfiguration = &merged
	}
	if in.NetworkConfiguration != nil {
		// API reference, AwsVpcConfiguration: no public address is the default.
		network := in.NetworkConfiguration.AwsvpcConfiguration
		network.AssignPublicIp = cmp.Or(network.AssignPublicIp, types.AssignPublicIpDisabled)
		s.NetworkConfiguration = in.NetworkConfiguration
	}
	if in.CapacityProviderStrategy != nil {
		// API reference, UpdateService: an empty strategy goes back to the launch type.
		s.CapacityProviderStrategy, s.LaunchType = in.CapacityProviderStrategy, ""
		if len(in.CapacityProviderStrategy) == 0 {
			s.LaunchType = types.LaunchTypeFargate
		}
	}
	s.DesiredCount = *cmp.Or(in.DesiredCount, &s.DesiredCount)
	s.EnableECSManagedTags = *cmp.Or(in.EnableECSManagedTags, &s.EnableECSManagedTags)
	s.EnableExecuteCommand = *cmp.Or(in.EnableExecuteCommand, &s.EnableExecuteCommand)
	replace(&s.AvailabilityZoneRebalancing, in.AvailabilityZoneRebalancing)
	replace(&s.DeploymentController, in.DeploymentController)
	replace(&s.HealthCheckGracePeriodSeconds, in.HealthCheckGracePeriodSeconds)
	replace(&s.PlatformVersion, in.PlatformVersion)
	replace(&s.PropagateTags, in.PropagateTags)
	replace(&s.connect, in.ServiceConnectConfiguration)
	replaceList(&s.LoadBalancers, in.LoadBalancers)
	replaceList(&s.PlacementConstraints, in.PlacementConstraints)
	replaceList(&s.PlacementStrategy, in.PlacementStrategy)
	replaceList(&s.ServiceRegistries, in.ServiceRegistries)
	// API reference, UpdateService: these trigger a deployment.
	if in.ForceNewDeployment || in.TaskDefinition != nil || in.NetworkConfiguration != nil || in.LoadBalancers != nil ||
		in.PlatformVersion != nil || in.ServiceRegistries != nil || in.ServiceConnectConfiguration != nil {
		f.deploy(s)
	}
	return nil
}

// DescribeServices reports a missing service within a successful reply.
func (f *Fake) DescribeServices(_ context.Context, in *ecs.DescribeServicesInput) (*ecs.DescribeServicesOutput, error) {
	// API reference, DescribeServices: it takes up to 10.
	if len(in.Services) > 10 {
		return nil, invalid("service names can have at most 10 items.")
	}
	if f.clusters[clusterName(in.Cluster)] == nil {
		return nil, &types.ClusterNotFoundException{Message: new("Cluster not found.")}
	}
	out := &ecs.DescribeServicesOutput{}
	for _, name := range in.Services {
		s := f.services[clusterName(in.Cluster)+"/"+path.Base(name)]
		if s == nil || f.Failure != "" {
			out.Failures = append(out.Failures, f.failure("service/"+name))
			continue
		}
		shown := f.advance(s).Service
		if slices.Contains(in.Include, types.ServiceFieldTags) {
			shown.Tags = f.tags[*s.ServiceArn]
		}
		out.Services = append(out.Services, shown)
	}
	return out, nil
}

// ListServices lists a cluster's active services.
func (f *Fake) ListServices(_ context.Context, in *ecs.ListServicesInput) (*ecs.ListServicesOutput, error) {
	cluster, err := f.activeCluster(in.Cluster)
	if err != nil {
		return nil, err
	}
	out := &ecs.ListServicesOutput{}
	for _, key := range slices.Sorted(maps.Keys(f.services)) {
		if s := f.services[key]; *s.ClusterArn == *cluster.ClusterArn && *s.Status == "ACTIVE" {
			out.ServiceArns = append(out.ServiceArns, *s.ServiceArn)
		}
	}
	return out, nil
}

// DeleteService drains the service.
func (f *Fake) DeleteService(_ context.Context, in *ecs.DeleteServiceInput) (*ecs.DeleteServiceOutput, error) {
	s, err := f.liveService(in.Cluster, in.Service)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteService: one that keeps tasks needs Force, and is DRAINING before it is INACTIVE.
	if s.DesiredCount > 0 && !aws.ToBool(in.Force) {
		return nil, invalid("The service cannot be stopped while it is scaled above 0.")
	}
	s.Status, s.DesiredCount, s.Deployments, s.due = new("DRAINING"), 0, nil, f.In(time.Minute)
	return &ecs.DeleteServiceOutput{Service: &s.Service}, nil
}
