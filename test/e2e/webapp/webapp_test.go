package webapp_test

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/process"
)

func TestMain(m *testing.M) {
	suite.Main(m, fakedynamodb.Service, fakeec2.Service, fakeiam.Service, fakes3.Service, fakesqs.Service)
}

func TestOneApplyAndOneDeleteInTwoAccounts(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "ec2", "iam", "s3", "dynamodb", "sqs")
	before := map[*suite.Scenario]map[string]int{s: nil, s.AddAccount("eu-west-1"): nil}
	s.Start()
	root, err := process.RepoRoot()
	s.Must(err)
	folder := filepath.Join(root, "examples", "webapp")
	suite.WantPortable(t, folder)

	for account := range before {
		before[account] = inventory(account)
		account.Kubectl("apply", "-f", folder)
	}
	for account := range before {
		account.Kubectl("wait", "-f", folder, "--for=condition=Ready", "--timeout=5m")
		wantAdded(account, before[account])
		wantThePolicyToNameTheStores(account)
	}
	for account := range before {
		account.WantIdle()
	}

	for account := range before {
		account.Kubectl("delete", "-f", folder, "--wait=false")
	}
	for account := range before {
		account.Kubectl("delete", "-f", folder, "--ignore-not-found", "--timeout=5m")
		if diff := cmp.Diff(before[account], inventory(account)); diff != "" {
			t.Fatalf("AWS after the delete (-before the apply +now):\n%s", diff)
		}
	}
}

func bucketIn(s *suite.Scenario) string {
	return "webapp-assets-" + s.AWS.ID + "-" + s.AWS.Config.Region
}

func wantThePolicyToNameTheStores(s *suite.Scenario) {
	policy := "arn:aws:iam::" + s.AWS.ID + ":policy/webapp"
	out, err := iam.NewFromConfig(s.AWS.Config).GetPolicyVersion(s.T.Context(),
		&iam.GetPolicyVersionInput{PolicyArn: &policy, VersionId: new("v1")})
	s.Must(err)
	document, err := url.PathUnescape(*out.PolicyVersion.Document)
	s.Must(err)
	place := s.AWS.Config.Region + ":" + s.AWS.ID
	for _, arn := range []string{
		"s3:::" + bucketIn(s) + "/*", "dynamodb:" + place + ":table/webapp-sessions", "sqs:" + place + ":webapp-jobs",
	} {
		if !strings.Contains(document, `"arn:aws:`+arn+`"`) {
			s.T.Errorf("the policy lacks %s: %s", arn, document)
		}
	}
}

func wantAdded(s *suite.Scenario, before map[string]int) {
	added := inventory(s)
	for kind := range added {
		added[kind] -= before[kind]
	}
	want := map[string]int{
		"VPCs": 1, "subnets": 2, "internet gateways": 1, "NAT gateways": 1, "addresses": 1,
		// A VPC comes with a route table and a security group of its own.
		"route tables": 3, "security groups": 3,
		"default routes": 2, "subnet associations": 2, "rules naming a group": 2,
		"roles": 1, "policies": 1, "policy attachments": 1, "buckets": 1, "tables": 1, "queues": 1,
	}
	if diff := cmp.Diff(want, added); diff != "" {
		s.T.Fatalf("what the apply added to AWS (-want +got):\n%s", diff)
	}
}

// inventory counts what the account holds.
func inventory(s *suite.Scenario) map[string]int {
	ctx, config := s.T.Context(), s.AWS.Config
	counts := networkInventory(s)

	roles, err := iam.NewFromConfig(config).ListRoles(ctx, nil)
	s.Must(err)
	policies, err := iam.NewFromConfig(config).ListPolicies(ctx, &iam.ListPoliciesInput{Scope: "Local"})
	s.Must(err)
	buckets, err := s3.NewFromConfig(config, func(o *s3.Options) { o.UsePathStyle = true }).ListBuckets(ctx, nil)
	s.Must(err)
	tables, err := dynamodb.NewFromConfig(config).ListTables(ctx, nil)
	s.Must(err)
	queues, err := sqs.NewFromConfig(config).ListQueues(ctx, nil)
	s.Must(err)

	counts["roles"], counts["policies"], counts["policy attachments"] = len(roles.Roles), len(policies.Policies), 0
	counts["buckets"], counts["tables"], counts["queues"] = len(buckets.Buckets), len(tables.TableNames), len(queues.QueueUrls)
	for _, policy := range policies.Policies {
		counts["policy attachments"] += int(aws.ToInt32(policy.AttachmentCount))
	}
	return counts
}

func networkInventory(s *suite.Scenario) map[string]int {
	ctx, client := s.T.Context(), ec2.NewFromConfig(s.AWS.Config)
	vpcs, err := client.DescribeVpcs(ctx, nil)
	s.Must(err)
	subnets, err := client.DescribeSubnets(ctx, nil)
	s.Must(err)
	gateways, err := client.DescribeInternetGateways(ctx, nil)
	s.Must(err)
	nats, err := client.DescribeNatGateways(ctx, nil)
	s.Must(err)
	addresses, err := client.DescribeAddresses(ctx, nil)
	s.Must(err)
	tables, err := client.DescribeRouteTables(ctx, nil)
	s.Must(err)
	groups, err := client.DescribeSecurityGroups(ctx, nil)
	s.Must(err)

	counts := map[string]int{
		"VPCs": len(vpcs.Vpcs), "subnets": len(subnets.Subnets), "internet gateways": len(gateways.InternetGateways),
		"NAT gateways": count(nats.NatGateways, func(nat ec2types.NatGateway) bool { return nat.State != ec2types.NatGatewayStateDeleted }),
		"addresses":    len(addresses.Addresses), "route tables": len(tables.RouteTables), "security groups": len(groups.SecurityGroups),
		"default routes": 0, "subnet associations": 0, "rules naming a group": 0,
	}
	for _, table := range tables.RouteTables {
		counts["default routes"] += count(table.Routes, func(route ec2types.Route) bool { return aws.ToString(route.DestinationCidrBlock) == "0.0.0.0/0" })
		counts["subnet associations"] += count(table.Associations, func(a ec2types.RouteTableAssociation) bool { return a.SubnetId != nil })
	}
	for _, group := range groups.SecurityGroups {
		if aws.ToString(group.GroupName) != "default" {
			counts["rules naming a group"] += count(slices.Concat(group.IpPermissions, group.IpPermissionsEgress),
				func(rule ec2types.IpPermission) bool { return len(rule.UserIdGroupPairs) > 0 })
		}
	}
	return counts
}

func count[T any](items []T, matches func(T) bool) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) }))
}
