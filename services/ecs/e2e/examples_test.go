package ecs_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "ecs", suite.Probes{
		"cluster.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				cluster, err := describeCluster(ctx, cfg, "shop")
				if err != nil {
					return "", err
				}
				return *cluster.Settings[0].Value, nil
			},
			Created: "enabled",
			Edit:    "spec: {settings: [{name: containerInsights, value: enhanced}]}", Edited: "enhanced",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := ecs.NewFromConfig(cfg).UpdateCluster(ctx, &ecs.UpdateClusterInput{
					Cluster: new("shop"), Settings: []types.ClusterSetting{{Name: "containerInsights", Value: new("disabled")}},
				})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := ecs.NewFromConfig(cfg).DeleteCluster(ctx, &ecs.DeleteClusterInput{Cluster: new("shop")})
				return err
			},
		},
		"task-definition.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				latest, err := describeDefinition(ctx, cfg, "web")
				if err != nil {
					return "", suite.AbsentIf(err, "ClientException")
				}
				if latest.TaskDefinition.Status != types.TaskDefinitionStatusActive {
					return "", suite.ErrAbsent
				}
				return *latest.TaskDefinition.Memory, nil
			},
			Created: "512",
			Edit:    `spec: {memory: "1024"}`, Edited: "1024",
			// The console copies the tags into a new revision.
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				latest, err := describeDefinition(ctx, cfg, "web")
				if err == nil {
					_, err = ecs.NewFromConfig(cfg).RegisterTaskDefinition(ctx, &ecs.RegisterTaskDefinitionInput{
						Family: new("web"), Memory: new("2048"), Tags: latest.Tags,
						ContainerDefinitions: latest.TaskDefinition.ContainerDefinitions,
					})
				}
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				client := ecs.NewFromConfig(cfg)
				all, err := client.ListTaskDefinitions(ctx, &ecs.ListTaskDefinitionsInput{})
				for i := 0; err == nil && i < len(all.TaskDefinitionArns); i++ {
					input := &ecs.DeregisterTaskDefinitionInput{TaskDefinition: &all.TaskDefinitionArns[i]}
					_, err = client.DeregisterTaskDefinition(ctx, input)
				}
				return err
			},
		},
		"service.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				service, err := describeService(ctx, cfg, "workers", "worker")
				return fmt.Sprint(service.DesiredCount), err
			},
			Created: "2",
			Edit:    "spec: {desiredCount: 3}", Edited: "3",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				return scale(ctx, cfg, "workers", "worker", 7)
			},
			Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				_, err := ecs.NewFromConfig(cfg).DeleteService(ctx,
					&ecs.DeleteServiceInput{Cluster: new("workers"), Service: new("worker"), Force: new(true)})
				return err
			},
		},
	})
}

func describeCluster(ctx context.Context, cfg aws.Config, name string) (types.Cluster, error) {
	out, err := ecs.NewFromConfig(cfg).DescribeClusters(ctx,
		&ecs.DescribeClustersInput{Clusters: []string{name}, Include: types.ClusterField("").Values()})
	if err != nil {
		return types.Cluster{}, err
	}
	if len(out.Clusters) == 0 || *out.Clusters[0].Status == "INACTIVE" {
		return types.Cluster{}, suite.ErrAbsent
	}
	return out.Clusters[0], nil
}

func describeDefinition(ctx context.Context, cfg aws.Config, name string) (*ecs.DescribeTaskDefinitionOutput, error) {
	return ecs.NewFromConfig(cfg).DescribeTaskDefinition(ctx, &ecs.DescribeTaskDefinitionInput{
		TaskDefinition: &name, Include: []types.TaskDefinitionField{types.TaskDefinitionFieldTags},
	})
}

func describeService(ctx context.Context, cfg aws.Config, cluster, name string) (types.Service, error) {
	out, err := ecs.NewFromConfig(cfg).DescribeServices(ctx,
		&ecs.DescribeServicesInput{Cluster: &cluster, Services: []string{name}})
	if err != nil {
		return types.Service{}, err
	}
	if len(out.Services) == 0 || *out.Services[0].Status != "ACTIVE" {
		return types.Service{}, suite.ErrAbsent
	}
	return out.Services[0], nil
}

func scale(ctx context.Context, cfg aws.Config, cluster, name string, count int32) error {
	_, err := ecs.NewFromConfig(cfg).UpdateService(ctx,
		&ecs.UpdateServiceInput{Cluster: &cluster, Service: &name, DesiredCount: &count})
	return err
}
