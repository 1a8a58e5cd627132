package webapp_test

import (
	"net/url"
	"os"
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
	dynamodbkinds "github.com/ackord/ackord/services/dynamodb/pkg/resource"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2kinds "github.com/ackord/ackord/services/ec2/pkg/resource"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iamkinds "github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/services/s3/fakes3"
	s3kinds "github.com/ackord/ackord/services/s3/pkg/resource"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	sqskinds "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestMain(m *testing.M) {
	suite.Main(m, fakedynamodb.Service, fakeec2.Service, fakeiam.Service, fakes3.Service, fakesqs.Service)
}

const folder = "../../../examples/webapp"

func TestOneApplyAndOneDelete(t *testing.T) {
	t.Parallel()
	suite.WantPortable(t, folder)
	s := suite.Simulate(t, ec2kinds.Service(), iamkinds.Service(), s3kinds.Service(), dynamodbkinds.Service(),
		sqskinds.Service())
	text, err := os.ReadFile(filepath.Join(folder, "webapp.yaml"))
	s.Must(err)
	before := inventory(t, s.AWS)

	objects := s.ApplyAll(string(text))
	s.WaitReady(objects...)
	wantAdded(t, s.AWS, before)
	wantThePolicyToNameTheStores(t, s.AWS)
	s.WantIdle()

	s.DeleteAndWait(objects...)
	wantAsBefore(t, s.AWS, before)
}

func TestOneApplyAndOneDeleteInTwoAccounts(t *testing.T) {
	suite.Repeats(t, "TestOneApplyAndOneDelete")
	t.Parallel()
	s := suite.Prepare(t, "ec2", "iam", "s3", "dynamodb", "sqs")
	before := map[*suite.Scenario]map[string]int{s: nil, s.AddAccount("eu-west-1"): nil}
	s.Start()

	for account := range before {
		before[account] = inventory(t, account.AWS)
		account.Kubectl("apply", "-f", folder)
	}
	for account := range before {
		account.Kubectl("wait", "-f", folder, "--for=condition=Ready", "--timeout=5m")
		wantAdded(t, account.AWS, before[account])
		wantThePolicyToNameTheStores(t, account.AWS)
	}
	for account := range before {
		account.WantIdle()
	}

	for account := range before {
		account.Kubectl("delete", "-f", folder, "--wait=false")
	}
	for account := range before {
		account.Kubectl("delete", "-f", folder, "--ignore-not-found", "--timeout=5m")
		wantAsBefore(t, account.AWS, before[account])
	}
}

func wantAsBefore(t *testing.T, account *moto.Account, before map[string]int) {
	if diff := cmp.Diff(before, inventory(t, account)); diff != "" {
		t.Fatalf("AWS after the delete (-before the apply +now):\n%s", diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bucketIn(account *moto.Account) string {
	return "webapp-assets-" + account.ID + "-" + account.Config.Region
}

func wantThePolicyToNameTheStores(t *testing.T, account *moto.Account) {
	policy := "arn:aws:iam::" + account.ID + ":policy/webapp"
	out, err := iam.NewFromConfig(account.Config).GetPolicyVersion(t.Context(),
		&iam.GetPolicyVersionInput{PolicyArn: &policy, VersionId: new("v1")})
	must(t, err)
	document, err := url.PathUnescape(*out.PolicyVersion.Document)
	must(t, err)
	place := account.Config.Region + ":" + account.ID
	for _, arn := range []string{
		"s3:::" + bucketIn(account) + "/*", "dynamodb:" + place + ":table/webapp-sessions", "sqs:" + place + ":webapp-jobs",
	} {
		if !strings.Contains(document, `"arn:aws:`+arn+`"`) {
			t.Errorf("the policy lacks %s: %s", arn, document)
		}
	}
}

func wantAdded(t *testing.T, account *moto.Account, before map[string]int) {
	added := inventory(t, account)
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
		t.Fatalf("what the apply added to AWS (-want +got):\n%s", diff)
	}
}

// inventory counts what the account holds.
func inventory(t *testing.T, account *moto.Account) map[string]int {
	ctx, config := t.Context(), account.Config
	counts := networkInventory(t, account)

	roles, err := iam.NewFromConfig(config).ListRoles(ctx, nil)
	must(t, err)
	policies, err := iam.NewFromConfig(config).ListPolicies(ctx, &iam.ListPoliciesInput{Scope: "Local"})
	must(t, err)
	buckets, err := s3.NewFromConfig(config, func(o *s3.Options) { o.UsePathStyle = true }).ListBuckets(ctx, nil)
	must(t, err)
	tables, err := dynamodb.NewFromConfig(config).ListTables(ctx, nil)
	must(t, err)
	queues, err := sqs.NewFromConfig(config).ListQueues(ctx, nil)
	must(t, err)

	counts["roles"], counts["policies"], counts["policy attachments"] = len(roles.Roles), len(policies.Policies), 0
	counts["buckets"], counts["tables"], counts["queues"] = len(buckets.Buckets), len(tables.TableNames), len(queues.QueueUrls)
	for _, policy := range policies.Policies {
		counts["policy attachments"] += int(aws.ToInt32(policy.AttachmentCount))
	}
	return counts
}

func networkInventory(t *testing.T, account *moto.Account) map[string]int {
	ctx, client := t.Context(), ec2.NewFromConfig(account.Config)
	vpcs, err := client.DescribeVpcs(ctx, nil)
	must(t, err)
	subnets, err := client.DescribeSubnets(ctx, nil)
	must(t, err)
	gateways, err := client.DescribeInternetGateways(ctx, nil)
	must(t, err)
	nats, err := client.DescribeNatGateways(ctx, nil)
	must(t, err)
	addresses, err := client.DescribeAddresses(ctx, nil)
	must(t, err)
	tables, err := client.DescribeRouteTables(ctx, nil)
	must(t, err)
	groups, err := client.DescribeSecurityGroups(ctx, nil)
	must(t, err)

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
