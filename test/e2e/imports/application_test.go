package imports_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	dynamodbtypes "github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	lambdatypes "github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/test/e2e/suite"
)

const (
	password    = "correct-horse-battery"
	lambdaTrust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow",` +
		`"Principal":{"Service":"lambda.amazonaws.com"},"Action":"sts:AssumeRole"}]}`
	zippedCode = "UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA=="
)

var shopServices = []string{
	"apigatewayv2", "dynamodb", "ec2", "iam", "kms", "lambda", "rds", "s3", "secretsmanager", "sns", "sqs",
}

// buildShop makes an application as someone with the AWS CLI would. wait lets AWS finish what it has begun.
func buildShop(ctx context.Context, config aws.Config, wait func()) {
	buildDatabase(ctx, config)
	key := must(kms.NewFromConfig(config).CreateKey(ctx, &kms.CreateKeyInput{})).KeyMetadata
	must(
		kms.NewFromConfig(
			config,
		).CreateAlias(
			ctx,
			&kms.CreateAliasInput{AliasName: new("alias/shop"), TargetKeyId: key.KeyId},
		),
	)
	must(secretsmanager.NewFromConfig(config).CreateSecret(ctx, &secretsmanager.CreateSecretInput{
		Name: new("shop/payments"), SecretString: new(password), KmsKeyId: key.Arn,
	}))
	queue := createQueue(
		ctx,
		config,
		"Orders",
		map[string]string{"VisibilityTimeout": "120"},
		map[string]string{"app": "shop"},
	)
	topic := must(sns.NewFromConfig(config).CreateTopic(ctx, &sns.CreateTopicInput{Name: new("sales")}))
	must(
		sns.NewFromConfig(
			config,
		).Subscribe(
			ctx,
			&sns.SubscribeInput{TopicArn: topic.TopicArn, Protocol: new("sqs"), Endpoint: &queue},
		),
	)
	must(dynamodb.NewFromConfig(config).CreateTable(ctx, &dynamodb.CreateTableInput{
		TableName: new("carts"), BillingMode: dynamodbtypes.BillingModePayPerRequest,
		AttributeDefinitions: []dynamodbtypes.AttributeDefinition{{AttributeName: new("id"), AttributeType: "S"}},
		KeySchema:            []dynamodbtypes.KeySchemaElement{{AttributeName: new("id"), KeyType: "HASH"}},
	}))
	buckets := s3.NewFromConfig(config, func(o *s3.Options) { o.UsePathStyle = true })
	must(buckets.CreateBucket(ctx, &s3.CreateBucketInput{
		Bucket: new("shop.receipts"),
		CreateBucketConfiguration: &s3types.CreateBucketConfiguration{
			LocationConstraint: s3types.BucketLocationConstraint(config.Region),
		},
	}))
	must(buckets.PutBucketVersioning(ctx, &s3.PutBucketVersioningInput{
		Bucket: new("shop.receipts"), VersioningConfiguration: &s3types.VersioningConfiguration{Status: "Enabled"},
	}))
	buildFunction(ctx, config, queue, wait)
	wait()
}

func createQueue(ctx context.Context, config aws.Config, name string, attributes, tags map[string]string) (arn string) {
	client := sqs.NewFromConfig(config)
	url := must(
		client.CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: &name, Attributes: attributes, Tags: tags}),
	).QueueUrl
	input := &sqs.GetQueueAttributesInput{QueueUrl: url}
	input.AttributeNames = append(input.AttributeNames, "QueueArn")
	return must(client.GetQueueAttributes(ctx, input)).Attributes["QueueArn"]
}

func buildDatabase(ctx context.Context, config aws.Config) {
	client := ec2.NewFromConfig(config)
	called := func(resourceType ec2types.ResourceType, name string) []ec2types.TagSpecification {
		return []ec2types.TagSpecification{
			{ResourceType: resourceType, Tags: []ec2types.Tag{{Key: new("Name"), Value: &name}}},
		}
	}
	vpc := must(
		client.CreateVpc(
			ctx,
			&ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16"), TagSpecifications: called("vpc", "Shop")},
		),
	).Vpc.VpcId
	var subnets []string
	for index, zone := range []string{"a", "b"} {
		subnets = append(subnets, *must(client.CreateSubnet(ctx, &ec2.CreateSubnetInput{
			VpcId: vpc, CidrBlock: new(fmt.Sprintf("10.0.%d.0/24", index)), AvailabilityZone: new(config.Region + zone),
			TagSpecifications: called("subnet", "Shop "+zone),
		})).Subnet.SubnetId)
	}
	group := func(name string) *string {
		return must(
			client.CreateSecurityGroup(
				ctx,
				&ec2.CreateSecurityGroupInput{GroupName: &name, Description: &name, VpcId: vpc},
			),
		).GroupId
	}
	allow := func(from, to *string, port int32) {
		must(client.AuthorizeSecurityGroupIngress(ctx, &ec2.AuthorizeSecurityGroupIngressInput{
			GroupId: to, IpPermissions: []ec2types.IpPermission{
				{
					IpProtocol: new(
						"tcp",
					),
					FromPort:         &port,
					ToPort:           &port,
					UserIdGroupPairs: []ec2types.UserIdGroupPair{{GroupId: from}},
				},
			},
		}))
	}
	web, database := group("web"), group("database")
	allow(web, database, 5432)
	allow(database, web, 8080)
	allow(web, web, 7946)

	databases := rds.NewFromConfig(config)
	must(databases.CreateDBSubnetGroup(ctx, &rds.CreateDBSubnetGroupInput{
		DBSubnetGroupName: new("shop"), DBSubnetGroupDescription: new("shop"), SubnetIds: subnets,
	}))
	must(databases.CreateDBInstance(ctx, &rds.CreateDBInstanceInput{
		DBInstanceIdentifier: new(
			"shop",
		),
		DBInstanceClass:  new("db.t4g.micro"),
		Engine:           new("postgres"),
		AllocatedStorage: new(int32(20)),
		MasterUsername: new(
			"shop",
		),
		MasterUserPassword:  new(password),
		DBSubnetGroupName:   new("shop"),
		VpcSecurityGroupIds: []string{*database},
	}))
}

func buildFunction(ctx context.Context, config aws.Config, queue string, wait func()) {
	roles := iam.NewFromConfig(config)
	policy := must(roles.CreatePolicy(ctx, &iam.CreatePolicyInput{
		PolicyName: new("ReadOrders"),
		PolicyDocument: new(
			`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sqs:*","Resource":"` + queue + `"}]}`,
		),
	})).Policy
	role := must(
		roles.CreateRole(
			ctx,
			&iam.CreateRoleInput{RoleName: new("checkout"), AssumeRolePolicyDocument: new(lambdaTrust)},
		),
	).Role
	must(roles.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: role.RoleName, PolicyArn: policy.Arn}))
	must(roles.PutRolePolicy(ctx, &iam.PutRolePolicyInput{
		RoleName:   role.RoleName,
		PolicyName: new("logs"),
		PolicyDocument: new(
			`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"logs:PutLogEvents","Resource":"*"}]}`,
		),
	}))
	wait()
	functions := lambda.NewFromConfig(config)
	function := must(functions.CreateFunction(ctx, &lambda.CreateFunctionInput{
		FunctionName: new("checkout"), Role: role.Arn, Runtime: "python3.12", Handler: new("app.handler"),
		Code:        &lambdatypes.FunctionCode{ZipFile: must(base64.StdEncoding.DecodeString(zippedCode))},
		Environment: &lambdatypes.Environment{Variables: map[string]string{"PASSWORD": password}},
	}))
	wait()
	must(functions.CreateEventSourceMapping(ctx, &lambda.CreateEventSourceMappingInput{
		FunctionName: function.FunctionName, EventSourceArn: &queue,
	}))
	apis := apigatewayv2.NewFromConfig(config)
	api := must(apis.CreateApi(ctx, &apigatewayv2.CreateApiInput{
		Name: new("Shop API"), ProtocolType: "HTTP", Tags: map[string]string{"app": "shop"},
	})).ApiId
	integration := must(apis.CreateIntegration(ctx, &apigatewayv2.CreateIntegrationInput{
		ApiId:                api,
		IntegrationType:      "AWS_PROXY",
		IntegrationUri:       function.FunctionArn,
		PayloadFormatVersion: new("2.0"),
	}))
	must(apis.CreateRoute(ctx, &apigatewayv2.CreateRouteInput{
		ApiId: api, RouteKey: new("POST /orders"), Target: new("integrations/" + *integration.IntegrationId),
	}))
	must(
		apis.CreateStage(
			ctx,
			&apigatewayv2.CreateStageInput{ApiId: api, StageName: new("$default"), AutoDeploy: new(true)},
		),
	)
	must(functions.AddPermission(ctx, &lambda.AddPermissionInput{
		FunctionName: function.FunctionName, StatementId: new("api"), Action: new("lambda:InvokeFunction"),
		Principal: new("apigateway.amazonaws.com"),
	}))
}

func TestAnApplicationMadeInAWSIsImportedPlannedAndAdopted(t *testing.T) {
	t.Parallel()
	s := simulate(t, shopServices...)
	buildShop(t.Context(), s.AWS.Config, func() { s.Run(time.Hour) })

	out := s.MustAckord("import", "all")
	t.Logf("%s\n%s", out.Stdout, out.Stderr)
	if strings.Contains(out.Stdout+out.Stderr, password) {
		t.Error("the output has a secret")
	}
	wantText(t, out.Stdout, "spec.code, spec.environment", "spec.masterUserPassword")
	if strings.Contains(out.Stdout, "spec.encryption") {
		t.Error("a comment names the bucket's encryption, which is AWS's default")
	}
	wantText(t, out.Stderr, "the region's default VPC", "a VPC's main route table", "a VPC's default security group")
	manifests := parse(out.Stdout)
	ref := func(name string) string { return `{"from":{"name":"` + name + `"}}` }
	for _, c := range []struct{ object, field, want string }{
		{"Queue orders", "spec", `{"queueName":"Orders","tags":{"app":"shop"},"visibilityTimeout":"120"}`},
		{"Topic sales", "spec", `{"name":"sales"}`},
		{"Bucket shop-receipts", "spec", `{"name":"shop.receipts","versioning":{"status":"Enabled"}}`},
		{"Function checkout", "spec.roleRef", ref("checkout")},
		{"Function checkout", "spec.timeout", ""},
		{"Role checkout", "spec.policyRefs", "[" + ref("readorders") + "]"},
		{"Subnet shop-a", "spec.vpcRef", ref("shop")},
		{
			"Subscription sales-sqs-orders", "spec",
			`{"protocol":"sqs","queueRef":` + ref("orders") + `,"topicRef":` + ref("sales") + `}`,
		},
		{"Route shop-api-post-orders", "spec.apiRef", ref("shop-api")},
		{"Route shop-api-post-orders", "spec.target", ""},
		{"DBInstance shop", "spec.vpcSecurityGroupRefs", "[" + ref("database") + "]"},
		{"DBInstance shop", "spec.dbSubnetGroupRef", ref("shop")},
		{"Alias alias-shop", "spec.targetKeyID", ""},
		{
			"Function checkout", "spec.permissions",
			`[{"action":"lambda:InvokeFunction","principal":"apigateway.amazonaws.com","statementID":"api"}]`,
		},
		{
			"SecurityGroup database", "spec.ingressRules",
			`[{"fromPort":5432,"ipProtocol":"tcp","toPort":5432,"userIDGroupPairs":[{"groupRef":` + ref("web") + `}]}]`,
		},
	} {
		if got := named(t, manifests, c.object).Field(c.field); got != c.want {
			t.Errorf("%s has %s = %s, want %s", c.object, c.field, got, c.want)
		}
	}
	if again := s.MustAckord("import", "all"); again != out {
		t.Errorf("a second run gives:\n%s\n%s", again.Stdout, again.Stderr)
	}

	s.AdoptImported(out.Stdout)
	s.WantIdle()
	wantObjects(t, s.MustAckord("orphans").Stdout)
}

// Here the API server, kubectl and the controllers' processes are real.
func TestAnImportIsAppliedInACluster(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts eleven controllers")
	}
	t.Parallel()
	s := suite.New(t, shopServices...)
	buildShop(t.Context(), s.AWS.Config, func() { time.Sleep(2 * time.Second) })
	var stdout, stderr strings.Builder
	run := func(stdin string, args ...string) int {
		stdout.Reset()
		env := cli.Environment{
			Services: services,
			AWS:      &s.AWS.Config,
			In:       strings.NewReader(stdin),
			Out:      &stdout,
			Err:      &stderr,
		}
		return cli.Run(t.Context(), env, append(args, "--kubeconfig", s.World.Kubeconfig, "-n", s.Namespace))
	}
	if code := run("", "import", strings.Join(shopServices, ",")); code != 0 {
		t.Fatalf("import ends with %d: %s", code, stderr.String())
	}
	file, since := filepath.Join(t.TempDir(), "shop.yaml"), time.Now()
	s.Must(os.WriteFile(file, []byte(stdout.String()), 0o600))
	s.Kubectl("apply", "-f", file)
	s.Kubectl("wait", "-f", file, "--for=condition=Ready", "--timeout=5m")
	suite.WantOnlyTagsAdded(t, s.AWS, since)
}
