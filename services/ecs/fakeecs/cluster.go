package fakeecs

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
)

func clusterName(nameOrARN *string) string {
	return path.Base(cmp.Or(aws.ToString(nameOrARN), "default"))
}

func (f *Fake) activeCluster(name *string) (*types.Cluster, error) {
	if cluster := f.clusters[clusterName(name)]; cluster != nil && *cluster.Status == "ACTIVE" {
		return cluster, nil
	}
	return nil, &types.ClusterNotFoundException{Message: new("Cluster not found.")}
}

// CreateCluster succeeds on a cluster that exists.
func (f *Fake) CreateCluster(ctx context.Context, in *ecs.CreateClusterInput) (*ecs.CreateClusterOutput, error) {
	// Assumed: the existing cluster is returned as it is.
	if cluster, err := f.activeCluster(in.ClusterName); err == nil {
		return &ecs.CreateClusterOutput{Cluster: cluster}, nil
	}
	name := clusterName(in.ClusterName)
	cluster := &types.Cluster{
		ClusterName: &name, ClusterArn: new(f.ARN("ecs", "cluster/"+name)), Status: new("ACTIVE"),
		CapacityProviders: in.CapacityProviders, DefaultCapacityProviderStrategy: in.DefaultCapacityProviderStrategy,
		// Assumed: the account's default is reported as the cluster's own setting.
		Settings: []types.ClusterSetting{{Name: types.ClusterSettingNameContainerInsights, Value: new("disabled")}},
	}
	f.configure(cluster, in.Settings, in.Configuration, in.ServiceConnectDefaults)
	f.clusters[name], f.tags[*cluster.ClusterArn] = cluster, in.Tags
	_, err := f.moto.CreateCluster(ctx, &ecs.CreateClusterInput{ClusterName: &name})
	return &ecs.CreateClusterOutput{Cluster: cluster}, err
}

func (f *Fake) configure(
	cluster *types.Cluster, settings []types.ClusterSetting, configuration *types.ClusterConfiguration,
	defaults *types.ClusterServiceConnectDefaultsRequest,
) {
	replaceList(&cluster.Settings, settings)
	// Assumed: a configuration replaces the whole of the last.
	replace(&cluster.Configuration, configuration)
	if defaults != nil {
		cluster.ServiceConnectDefaults = nil
		// API reference, ClusterServiceConnectDefaultsRequest: empty text removes the namespace.
		if *defaults.Namespace != "" {
			// Assumed: it is reported by its ARN.
			arn := f.ARN("servicediscovery", "namespace/ns-0123456789abcdef")
			if strings.HasPrefix(*defaults.Namespace, "arn:") {
				arn = *defaults.Namespace
			}
			cluster.ServiceConnectDefaults = &types.ClusterServiceConnectDefaults{Namespace: &arn}
		}
	}
}

// UpdateCluster leaves alone what it is not sent.
func (f *Fake) UpdateCluster(_ context.Context, in *ecs.UpdateClusterInput) (*ecs.UpdateClusterOutput, error) {
	cluster, err := f.activeCluster(in.Cluster)
	if err == nil {
		f.configure(cluster, in.Settings, in.Configuration, in.ServiceConnectDefaults)
	}
	return &ecs.UpdateClusterOutput{Cluster: cluster}, err
}

// PutClusterCapacityProviders replaces both lists.
func (f *Fake) PutClusterCapacityProviders(
	_ context.Context, in *ecs.PutClusterCapacityProvidersInput,
) (*ecs.PutClusterCapacityProvidersOutput, error) {
	cluster, err := f.activeCluster(in.Cluster)
	if err == nil {
		cluster.CapacityProviders = in.CapacityProviders
		cluster.DefaultCapacityProviderStrategy = in.DefaultCapacityProviderStrategy
	}
	return &ecs.PutClusterCapacityProvidersOutput{Cluster: cluster}, err
}

// DescribeClusters reports a missing cluster within a successful reply.
func (f *Fake) DescribeClusters(_ context.Context, in *ecs.DescribeClustersInput) (*ecs.DescribeClustersOutput, error) {
	out := &ecs.DescribeClustersOutput{}
	for _, name := range in.Clusters {
		cluster := f.clusters[path.Base(name)]
		if cluster == nil || f.Failure != "" {
			out.Failures = append(out.Failures, f.failure("cluster/"+name))
			continue
		}
		shown := *cluster
		// API reference, DescribeClusters: tags and the configuration are shown only on request.
		if slices.Contains(in.Include, types.ClusterFieldTags) {
			shown.Tags = f.tags[*cluster.ClusterArn]
		}
		if !slices.Contains(in.Include, types.ClusterFieldConfigurations) {
			shown.Configuration = nil
		}
		out.Clusters = append(out.Clusters, shown)
	}
	return out, nil
}

func (f *Fake) failure(resource string) types.Failure {
	return types.Failure{Arn: new(f.ARN("ecs", resource)), Reason: new(cmp.Or(f.Failure, "MISSING"))}
}

// ListClusters leaves out the deleted ones.
func (f *Fake) ListClusters(context.Context, *ecs.ListClustersInput) (*ecs.ListClustersOutput, error) {
	out := &ecs.ListClustersOutput{}
	for _, name := range slices.Sorted(maps.Keys(f.clusters)) {
		if cluster, err := f.activeCluster(&name); err == nil {
			out.ClusterArns = append(out.ClusterArns, *cluster.ClusterArn)
		}
	}
	return out, nil
}

// DeleteCluster leaves the cluster to be described.
func (f *Fake) DeleteCluster(_ context.Context, in *ecs.DeleteClusterInput) (*ecs.DeleteClusterOutput, error) {
	cluster, err := f.activeCluster(in.Cluster)
	if err != nil {
		return nil, err
	}
	// API reference, ClusterContainsServicesException: its services must go first.
	for _, s := range f.services {
		if *s.ClusterArn == *cluster.ClusterArn && *f.advance(s).Status != "INACTIVE" {
			return nil, &types.ClusterContainsServicesException{
				Message: new("The Cluster cannot be deleted while Services are active."),
			}
		}
	}
	// API reference, DeleteCluster: it stays discoverable as INACTIVE.
	cluster.Status = new("INACTIVE")
	delete(f.tags, *cluster.ClusterArn)
	return &ecs.DeleteClusterOutput{Cluster: cluster}, nil
}
