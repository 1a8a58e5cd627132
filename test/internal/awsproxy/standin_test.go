package awsproxy_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	ecrtypes "github.com/aws/aws-sdk-go-v2/service/ecr/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

func TestCreateQueueLeavesAnExistingQueuesTags(t *testing.T) {
	_, cfg := newAccount(t)
	client := sqs.NewFromConfig(cfg)
	var url *string
	for _, owner := range []string{"first", "second"} {
		url = must(client.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("jobs"), Tags: map[string]string{"owner": owner}})).QueueUrl
	}
	want(t, "owner", must(client.ListQueueTags(t.Context(), &sqs.ListQueueTagsInput{QueueUrl: url})).Tags["owner"], "first")
}

func TestCreateBucketTagsOnlyANewBucket(t *testing.T) {
	for region, location := range map[string]s3types.BucketLocationConstraint{"us-west-2": "us-west-2", "us-east-1": ""} {
		account, cfg := newAccount(t)
		cfg.Region = region
		client, bucket := s3.NewFromConfig(cfg), new("tagged-"+account.ID)
		create := func(owner string) string {
			return code(client.CreateBucket(t.Context(), &s3.CreateBucketInput{
				Bucket: bucket,
				CreateBucketConfiguration: &s3types.CreateBucketConfiguration{
					LocationConstraint: location, Tags: []s3types.Tag{{Key: new("owner"), Value: &owner}},
				},
			}))
		}
		want(t, region+": create", create("first"), "")
		create("second")
		tags := must(client.GetBucketTagging(t.Context(), &s3.GetBucketTaggingInput{Bucket: bucket})).TagSet
		want(t, region+": owner", *tags[0].Value, "first")
	}
}

func TestDeletingAMetricsConfigurationSparesTheBucket(t *testing.T) {
	account, cfg := newAccount(t)
	cfg.Region = "us-east-1"
	client, bucket := s3.NewFromConfig(cfg), new("spared-"+account.ID)
	must(client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: bucket}))
	code(client.DeleteBucketMetricsConfiguration(t.Context(), &s3.DeleteBucketMetricsConfigurationInput{Bucket: bucket, Id: new("all")}))
	want(t, "HeadBucket", code(client.HeadBucket(t.Context(), &s3.HeadBucketInput{Bucket: bucket})), "")
}

func TestNATGatewaysHonourTokensAndTagFilters(t *testing.T) {
	_, cfg := newAccount(t)
	client, ctx := ec2.NewFromConfig(cfg), t.Context()
	vpc := must(client.CreateVpc(ctx, &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})).Vpc
	subnet := must(client.CreateSubnet(ctx, &ec2.CreateSubnetInput{VpcId: vpc.VpcId, CidrBlock: new("10.0.0.0/24")})).Subnet
	create := func(token, key, value string) (*ec2.CreateNatGatewayOutput, error) {
		return client.CreateNatGateway(ctx, &ec2.CreateNatGatewayInput{
			SubnetId: subnet.SubnetId, ConnectivityType: ec2types.ConnectivityTypePrivate, ClientToken: &token,
			TagSpecifications: []ec2types.TagSpecification{{
				ResourceType: ec2types.ResourceTypeNatgateway, Tags: []ec2types.Tag{{Key: &key, Value: &value}},
			}},
		})
	}
	first := must(create("one", "a:owner", "c/ns/x.1")).NatGateway
	want(t, "the same token", *must(create("one", "a:owner", "c/ns/x.1")).NatGateway.NatGatewayId, *first.NatGatewayId)
	want(t, "other parameters", code(create("one", "a:owner", "other")), "IdempotentParameterMismatch")
	must(create("two", "a:owner", "c/ns/x-1"))
	must(create("three", "team", "c/ns/x.1"))

	for _, test := range []struct {
		filter string
		values []string
		found  int
	}{
		{"vpc-id", []string{*vpc.VpcId}, 3},
		{"tag:a:owner", []string{"c/ns/x.1"}, 1},
		{"tag:a:owner", []string{"c/ns/x.1", "c/ns/x-1"}, 2},
		{"tag:a:owner", []string{"c/ns/*"}, 2},
		{"tag:a:owner", []string{"c/ns"}, 0},
		{"tag-key", []string{"team"}, 1},
	} {
		out := must(client.DescribeNatGateways(ctx, &ec2.DescribeNatGatewaysInput{Filter: []ec2types.Filter{{Name: &test.filter, Values: test.values}}}))
		want(t, fmt.Sprint(test.filter, test.values), len(out.NatGateways), test.found)
	}
}

func TestPullThroughCacheRules(t *testing.T) {
	account, cfg := newAccount(t)
	client, ctx, prefix := ecr.NewFromConfig(cfg), t.Context(), new("quay")
	create := func(prefix, url string) string {
		return code(client.CreatePullThroughCacheRule(ctx, &ecr.CreatePullThroughCacheRuleInput{EcrRepositoryPrefix: &prefix, UpstreamRegistryUrl: &url}))
	}
	describe := &ecr.DescribePullThroughCacheRulesInput{EcrRepositoryPrefixes: []string{*prefix}}
	update := &ecr.UpdatePullThroughCacheRuleInput{EcrRepositoryPrefix: prefix, CredentialArn: new("secret")}
	remove := &ecr.DeletePullThroughCacheRuleInput{EcrRepositoryPrefix: prefix}

	want(t, "bad prefix", create("Quay!", "quay.io"), "InvalidParameterException")
	want(t, "bad registry", create(*prefix, "registry.invalid"), "UnsupportedUpstreamRegistryException")
	want(t, "create", create(*prefix, "quay.io"), "")
	want(t, "create again", create(*prefix, "quay.io"), "PullThroughCacheRuleAlreadyExistsException")
	must(client.UpdatePullThroughCacheRule(ctx, update))

	rule := must(ecr.NewFromConfig(account.Config).DescribePullThroughCacheRules(ctx, describe)).PullThroughCacheRules[0]
	want(t, "rule", fmt.Sprintln(*rule.RegistryId, rule.UpstreamRegistry, *rule.UpstreamRepositoryPrefix, *rule.CredentialArn, rule.CreatedAt.IsZero()),
		account.ID+" quay ROOT secret false\n")

	must(client.DeletePullThroughCacheRule(ctx, remove))
	const notFound = "PullThroughCacheRuleNotFoundException"
	want(t, "describe", code(client.DescribePullThroughCacheRules(ctx, describe)), notFound)
	want(t, "update", code(client.UpdatePullThroughCacheRule(ctx, update)), notFound)
	want(t, "delete", code(client.DeletePullThroughCacheRule(ctx, remove)), notFound)
}

func TestRepositoryCreationTemplates(t *testing.T) {
	_, cfg := newAccount(t)
	client, ctx, prefix := ecr.NewFromConfig(cfg), t.Context(), new("prod")
	create := &ecr.CreateRepositoryCreationTemplateInput{
		Prefix: prefix, AppliedFor: []ecrtypes.RCTAppliedFor{"REPLICATION"}, ImageTagMutability: "IMMUTABLE",
		ResourceTags: []ecrtypes.Tag{{Key: new("team"), Value: new("a")}},
	}
	describe := &ecr.DescribeRepositoryCreationTemplatesInput{Prefixes: []string{*prefix}}
	update := &ecr.UpdateRepositoryCreationTemplateInput{Prefix: prefix, Description: new("edited")}
	remove := &ecr.DeleteRepositoryCreationTemplateInput{Prefix: prefix}

	must(client.CreateRepositoryCreationTemplate(ctx, create))
	want(t, "create again", code(client.CreateRepositoryCreationTemplate(ctx, create)), "TemplateAlreadyExistsException")
	must(client.UpdateRepositoryCreationTemplate(ctx, update))
	got := must(client.DescribeRepositoryCreationTemplates(ctx, describe)).RepositoryCreationTemplates[0]
	want(t, "template", fmt.Sprintln(aws.ToString(got.Description), got.AppliedFor, *got.ResourceTags[0].Key, got.ImageTagMutability),
		"edited [REPLICATION] team MUTABLE\n")

	must(client.DeleteRepositoryCreationTemplate(ctx, remove))
	want(t, "templates left", len(must(client.DescribeRepositoryCreationTemplates(ctx, describe)).RepositoryCreationTemplates), 0)
	want(t, "update", code(client.UpdateRepositoryCreationTemplate(ctx, update)), "TemplateNotFoundException")
	want(t, "delete", code(client.DeleteRepositoryCreationTemplate(ctx, remove)), "TemplateNotFoundException")
}
