package opensearchservice_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "opensearchservice", suite.Probes{"domain.yaml": domainProbe(), "vpc-endpoint.yaml": endpointProbe()})
}

func domainProbe() suite.Probe {
	name := func(o suite.Object) *string { return new(o.Field("spec.name")) }
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := opensearch.NewFromConfig(cfg).DescribeDomain(ctx, &opensearch.DescribeDomainInput{DomainName: name(o)})
			if err != nil {
				return "", suite.AbsentIf(err, "ResourceNotFoundException")
			}
			return fmt.Sprint(*out.DomainStatus.ClusterConfig.InstanceCount), nil
		},
		Created: "2",
		Edit:    "spec: {clusterConfig: {instanceCount: 3}}", Edited: "3",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := opensearch.NewFromConfig(cfg).UpdateDomainConfig(ctx, &opensearch.UpdateDomainConfigInput{
				DomainName: name(o), ClusterConfig: &types.ClusterConfig{InstanceCount: new(int32(5))},
			})
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := opensearch.NewFromConfig(cfg).DeleteDomain(ctx, &opensearch.DeleteDomainInput{DomainName: name(o)})
			return err
		},
	}
}

func endpointProbe() suite.Probe {
	id := func(o suite.Object) *string { return new(o.Field("status.vpcEndpointID")) }
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			input := &opensearch.DescribeVpcEndpointsInput{VpcEndpointIds: []string{*id(o)}}
			out, err := opensearch.NewFromConfig(cfg).DescribeVpcEndpoints(ctx, input)
			if err != nil {
				return "", err
			} else if len(out.VpcEndpoints) == 0 {
				return "", suite.ErrAbsent
			}
			return fmt.Sprint(out.VpcEndpoints[0].VpcOptions.SecurityGroupIds), nil
		},
		Created: "[sg-0a1b2c3d4e5f60002]",
		Edit:    "spec: {vpcOptions: {securityGroupIDs: [sg-3]}}", Edited: "[sg-3]",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := opensearch.NewFromConfig(cfg).UpdateVpcEndpoint(ctx, &opensearch.UpdateVpcEndpointInput{
				VpcEndpointId: id(o), VpcOptions: &types.VPCOptions{SubnetIds: []string{"subnet-9"}},
			})
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			input := &opensearch.DeleteVpcEndpointInput{VpcEndpointId: id(o)}
			_, err := opensearch.NewFromConfig(cfg).DeleteVpcEndpoint(ctx, input)
			return err
		},
	}
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "opensearchservice", suite.Creation{
		Example: "vpc-endpoint.yaml",
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := opensearch.NewFromConfig(cfg).ListVpcEndpoints(ctx, &opensearch.ListVpcEndpointsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.VpcEndpointSummaryList), nil
		},
	})
}
