package ownership_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	dynamodbtypes "github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/world"
)

// The fixtures in testdata imitate the form that ACK stores: its finalizer and
// conditions, a spec with AWS's defaults, and tags as a list. Each function here makes a fixture's
// resource, and returns the values of its variables.
var leftByACK = map[string]func(*suite.Scenario) notes{
	"sqs/queue": ackQueue, "ecr/repository": ackRepository, "s3/bucket": ackBucket, "iam/role": ackRole,
	"dynamodb/table": ackTable, "ec2/vpc": ackVPC, "ec2/security-group": ackSecurityGroup, "rds/db-instance": ackDBInstance,
}

func TestObjectsThatACKStoredCarryOn(t *testing.T) {
	t.Parallel()
	for name, makeResource := range leftByACK {
		service, fixture, _ := strings.Cut(name, "/")
		t.Run(fixture, func(t *testing.T) {
			if fixture != "queue" && fixture != "vpc" {
				suite.Repeats(t, "the cases of a named kind and of one whose id AWS picks")
			}
			t.Parallel()
			s := suite.Prepare(t, service)
			o := store(s, fixture, makeResource(s))
			spec := o.Field("spec")
			takeOver(s, o)
			s.WantIdle()
			wantField(s, o, "spec", spec)
			wantField(s, o, "status.ownership.bound", "true")
			suite.WantOnlyTagsAdded(s.T, s.AWS, time.Time{})
			s.WantCalls(awsproxy.Match{Writes: true, Contains: world.ClusterID}, 1)
		})
	}
}

func TestEditDuringAPauseIsNotTakenForACKs(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "s3")
	o := store(s, "bucket", ackBucket(s))
	s.Annotate(o, "services.k8s.aws/paused", "true")
	replaceConditions(s, o)
	s.WaitNotReady(o, "Paused")
	s.Patch(o, "spec: {acl: authenticated-read}")
	s.Annotate(o, "services.k8s.aws/paused", "false")
	// A new bucket has ACLs switched off, so the edit shows as S3's refusal.
	s.WaitNotReady(o, "AWSError", "PutBucketAcl", "AccessControlListNotSupported")
}

func TestWhatACKOnlyObservedIsNotOurs(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "ec2")
	values := ackVPC(s)
	o := store(s, "vpc", values)
	s.Annotate(o, prefix+"read-only", "true")
	takeOver(s, o)
	s.WantIdle()
	wantField(s, o, "status.vpcID", values["ID"])
	wantField(s, o, "status.ownership.bound", "")

	s.Annotate(o, prefix+"read-only", "false")
	fields := notes{"vpcID": values["ID"]}
	s.WaitTerminal(o, "NotOwned", fields.String())
	s.WantIdle()
	wantNoWrite(s, time.Time{})

	s.Annotate(o, prefix+"adoption-fields", fields.String())
	s.Annotate(o, prefix+"adoption-policy", "adopt")
	wantAdopted(s, o)
	wantField(s, o, "status.vpcID", values["ID"])
	suite.WantOnlyTagsAdded(s.T, s.AWS, time.Time{})
}

func TestWhatACKAdoptedIsNotFilledAgain(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	values := ackQueue(s)
	o := store(s, "queue", values)
	for key, value := range adopt(notes{"queueURL": values["ID"]}) {
		s.Annotate(o, prefix+key, value)
	}
	s.Annotate(o, prefix+"adopted", "true")
	generation := o.GetGeneration()
	takeOver(s, o)
	wantAdopted(s, o)
	if o.GetGeneration() != generation {
		t.Errorf("spec became %s", o.Field("spec"))
	}
}

func store(s *suite.Scenario, fixture string, values notes) suite.Object {
	s.T.Helper()
	text, err := os.ReadFile("testdata/" + fixture + ".yaml")
	s.Must(err)
	values["ACCOUNT"], values["REGION"] = s.AWS.ID, moto.Region
	object, status, _ := strings.Cut(os.Expand(string(text), func(name string) string { return values[name] }), "\nstatus:")
	o := s.Apply(object)
	s.PatchStatus(o, "status:"+status)
	return o
}

func takeOver(s *suite.Scenario, o suite.Object) {
	s.T.Helper()
	replaceConditions(s, o)
	s.WaitReady(o)
}

// replaceConditions starts the controller. ACK's conditions don't follow our rules, so checked waits can begin only once they are replaced.
func replaceConditions(s *suite.Scenario, o suite.Object) {
	s.T.Helper()
	s.Start()
	s.Eventually(func() error {
		s.Must(s.Refresh(o))
		return errorUnless(o.Condition(suite.Ready).ObservedGeneration > 0, "the conditions are still ACK's")
	})
}

func stamp(at *time.Time) string { return at.UTC().Format(time.RFC3339) }

func ackQueue(s *suite.Scenario) notes {
	q := makeQueue(s, "app", map[string]string{"team": "checkout", prefix + "controller-version": "sqs-1.1.0"})
	_, err := q.client.SetQueueAttributes(s.T.Context(), &sqs.SetQueueAttributesInput{QueueUrl: &q.url, Attributes: map[string]string{"MaximumMessageSize": "262144"}})
	s.Must(err)
	arn, err := q.attribute("QueueArn")
	s.Must(err)
	return notes{"ARN": arn, "ID": q.url}
}

func ackRepository(s *suite.Scenario) notes {
	out, err := ecr.NewFromConfig(s.AWS.Config).CreateRepository(s.T.Context(), &ecr.CreateRepositoryInput{RepositoryName: new("app")})
	s.Must(err)
	return notes{"ARN": *out.Repository.RepositoryArn, "ID": *out.Repository.RepositoryUri, "CREATED": stamp(out.Repository.CreatedAt)}
}

func ackBucket(s *suite.Scenario) notes {
	client, name := s3.NewFromConfig(s.AWS.Config, func(o *s3.Options) { o.UsePathStyle = true }), new("left-by-ack-"+s.Namespace)
	_, err := client.CreateBucket(s.T.Context(), &s3.CreateBucketInput{
		Bucket: name, CreateBucketConfiguration: &s3types.CreateBucketConfiguration{LocationConstraint: moto.Region},
	})
	s.Must(err)
	_, err = client.PutBucketVersioning(s.T.Context(), &s3.PutBucketVersioningInput{
		Bucket: name, VersioningConfiguration: &s3types.VersioningConfiguration{Status: s3types.BucketVersioningStatusEnabled},
	})
	s.Must(err)
	return notes{"ARN": "arn:aws:s3:::" + *name, "NAME": *name}
}

func ackRole(s *suite.Scenario) notes {
	client := iam.NewFromConfig(s.AWS.Config)
	out, err := client.CreateRole(s.T.Context(), &iam.CreateRoleInput{RoleName: new("app"), AssumeRolePolicyDocument: new(trust)})
	s.Must(err)
	_, err = client.AttachRolePolicy(s.T.Context(), &iam.AttachRolePolicyInput{RoleName: new("app"), PolicyArn: new("arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess")})
	s.Must(err)
	return notes{"ARN": *out.Role.Arn, "ID": *out.Role.RoleId, "CREATED": stamp(out.Role.CreateDate)}
}

func ackTable(s *suite.Scenario) notes {
	out, err := dynamodb.NewFromConfig(s.AWS.Config).CreateTable(s.T.Context(), &dynamodb.CreateTableInput{
		TableName: new("app"), BillingMode: dynamodbtypes.BillingModePayPerRequest,
		AttributeDefinitions: []dynamodbtypes.AttributeDefinition{{AttributeName: new("id"), AttributeType: dynamodbtypes.ScalarAttributeTypeS}},
		KeySchema:            []dynamodbtypes.KeySchemaElement{{AttributeName: new("id"), KeyType: dynamodbtypes.KeyTypeHash}},
	})
	s.Must(err)
	table := out.TableDescription
	return notes{"ARN": *table.TableArn, "ID": aws.ToString(table.TableId), "CREATED": stamp(table.CreationDateTime)}
}

func ackVPC(s *suite.Scenario) notes {
	out, err := ec2.NewFromConfig(s.AWS.Config).CreateVpc(s.T.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.0.0.0/16")})
	s.Must(err)
	return notes{"ID": *out.Vpc.VpcId}
}

func ackSecurityGroup(s *suite.Scenario) notes {
	client, vpc := ec2.NewFromConfig(s.AWS.Config), ackVPC(s)["ID"]
	out, err := client.CreateSecurityGroup(s.T.Context(), &ec2.CreateSecurityGroupInput{GroupName: new("app"), Description: new("Web servers"), VpcId: &vpc})
	s.Must(err)
	_, err = client.AuthorizeSecurityGroupIngress(s.T.Context(), &ec2.AuthorizeSecurityGroupIngressInput{
		GroupId: out.GroupId, IpPermissions: []ec2types.IpPermission{{
			IpProtocol: new("tcp"), FromPort: new(int32(443)), ToPort: new(int32(443)),
			IpRanges: []ec2types.IpRange{{CidrIp: new("10.0.0.0/16")}, {CidrIp: new("10.1.0.0/16")}},
		}},
	})
	s.Must(err)
	return notes{"ID": *out.GroupId, "VPC": vpc}
}

func ackDBInstance(s *suite.Scenario) notes {
	s.Kubectl("create", "secret", "generic", "app-password", "--from-literal=password=set-long-ago")
	out, err := rds.NewFromConfig(s.AWS.Config).CreateDBInstance(s.T.Context(), &rds.CreateDBInstanceInput{
		DBInstanceIdentifier: new("app"), DBInstanceClass: new("db.t4g.micro"), Engine: new("postgres"), EngineVersion: new("16.4"),
		AllocatedStorage: new(int32(20)), StorageType: new("gp2"), MasterUsername: new("app"), MasterUserPassword: new("set-long-ago"),
		BackupRetentionPeriod: new(int32(1)), PubliclyAccessible: new(false),
		PreferredBackupWindow: new("03:00-03:30"), PreferredMaintenanceWindow: new("sun:05:00-sun:05:30"),
	})
	s.Must(err)
	return notes{"ARN": *out.DBInstance.DBInstanceArn, "ID": *out.DBInstance.DbiResourceId, "ZONE": *out.DBInstance.AvailabilityZone}
}
