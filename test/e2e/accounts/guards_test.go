package accounts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/rds"
	rdstypes "github.com/aws/aws-sdk-go-v2/service/rds/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

func ordersManifest(name, annotations, spec string) string {
	return fmt.Sprintf("apiVersion: sqs.services.k8s.aws/v1alpha1\nkind: Queue\nmetadata: {name: %s, annotations: {%s}}\nspec: {queueName: orders, %s}", name, annotations, spec)
}

func TestAnARNOfAnotherRegionMakesNoTwin(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	fields := fmt.Sprintf(`'{"arn": "arn:aws:sqs:eu-north-1:%s:orders"}'`, s.AWS.ID)
	o := s.Apply(ordersManifest("orders", "services.k8s.aws/adoption-policy: adopt-or-create, services.k8s.aws/adoption-fields: "+fields, ""))
	s.WaitTerminal(o, "InvalidSpec", "eu-north-1", s.AWS.Config.Region)
	s.WantCalls(awsproxy.Match{Operation: "CreateQueue"}, 0)
}

func TestAnObserversDetailsGoWithIt(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "sqs")
	s.WaitReady(s.Apply(ordersManifest("owner", "", "")))
	observer := s.Apply(ordersManifest("observer", `services.k8s.aws/read-only: "true"`, "connection: {configMap: details}"))
	s.WaitReady(observer)
	s.Kubectl("get", "configmap", "details")
	s.Delete(observer)
	s.WaitGone(observer)
	if got := s.Kubectl("get", "configmap", "details", "--ignore-not-found"); got != "" {
		t.Errorf("the details stay: %s", got)
	}
	s.WantCalls(awsproxy.Match{Operation: "DeleteQueue"}, 0)
}

func TestLosingARoleInTheSameAccountIsNoFallBack(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.MapRole(suite.AccountMap, s.AWS.ID, s.AWS.RoleARN("narrow"))
	s.AnnotateNamespace("services.k8s.aws/owner-account-id", s.AWS.ID)
	s.Start()
	o := s.Apply(ordersManifest("orders", "", ""))
	s.WaitReady(o)
	s.Kubectl("annotate", "namespace", s.Namespace, "services.k8s.aws/owner-account-id-")
	s.WaitTerminal(o, "TargetUnresolved", "assumed role")
}

func TestNoExportWritesARoleMap(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["enable-cross-namespace"] = "true"
	s.Start()
	export := s.Apply(fmt.Sprintf(`
apiVersion: services.k8s.aws/v1alpha1
kind: FieldExport
metadata: {name: planted}
spec:
  from: {resource: {group: sqs.services.k8s.aws, kind: Queue, name: orders}, path: .spec.queueName}
  to: {kind: configmap, name: %s, namespace: %s}
`, suite.TeamMap, world.SystemNamespace))
	s.Eventually(func() error {
		s.Must(s.Refresh(export))
		if conditions := export.Field("status.conditions"); !strings.Contains(conditions, "no export may write to it") {
			return fmt.Errorf("the conditions are %s", conditions)
		}
		return nil
	})
}

func TestACopiedOwnerTagClaimsNoSnapshot(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "rds")
	client := rds.NewFromConfig(s.AWS.Config)
	_, err := client.CreateDBInstance(t.Context(), &rds.CreateDBInstanceInput{
		DBInstanceIdentifier: new("shop"), DBInstanceClass: new("db.t4g.micro"), Engine: new("postgres"),
		MasterUsername: new("app"), ManageMasterUserPassword: new(true),
	})
	s.Must(err)
	owner := s.Controller.Flags["cluster-id"] + "/" + s.Namespace + "/shop"
	s.Eventually(func() error {
		_, err := client.CreateDBSnapshot(t.Context(), &rds.CreateDBSnapshotInput{
			DBInstanceIdentifier: new("shop"), DBSnapshotIdentifier: new("final"),
			Tags: []rdstypes.Tag{{Key: new("services.k8s.aws:owner"), Value: &owner}},
		})
		return err
	})
	o := s.Apply("apiVersion: rds.services.k8s.aws/v1alpha1\nkind: DBSnapshot\nmetadata: {name: shop}\nspec: {dbInstanceIdentifier: shop, dbSnapshotIdentifier: final}")
	s.WaitTerminal(o, "NotOwned", "copied")
	s.Delete(o)
	s.WaitGone(o)
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestATakeoverThatFailsAtFirstResendsNothing(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "s3")
	name := "inherited-" + s.AWS.ID
	_, err := s3.NewFromConfig(s.AWS.Config, func(o *s3.Options) { o.UsePathStyle = true }).CreateBucket(t.Context(), &s3.CreateBucketInput{
		Bucket: &name, CreateBucketConfiguration: &s3types.CreateBucketConfiguration{LocationConstraint: s3types.BucketLocationConstraint(s.AWS.Config.Region)},
	})
	s.Must(err)
	o := s.Apply("apiVersion: s3.services.k8s.aws/v1alpha1\nkind: Bucket\nmetadata: {name: assets, finalizers: [finalizers.s3.services.k8s.aws/Bucket]}\nspec: {acl: private, name: " + name + "}")
	s.PatchStatus(o, fmt.Sprintf(`status: {ackResourceMetadata: {arn: "arn:aws:s3:::%s", ownerAccountID: %q, region: %s}, conditions: [{type: ACK.ResourceSynced, status: "True"}]}`,
		name, s.AWS.ID, s.AWS.Config.Region))
	s.AnnotateNamespace("services.k8s.aws/team-id", "not-mapped-yet")
	s.Start()
	s.Eventually(func() error {
		if s.Must(s.Refresh(o)); !strings.Contains(o.Field("status.conditions"), "TargetUnresolved") {
			return fmt.Errorf("the conditions are %s", o.Field("status.conditions"))
		}
		return nil
	})
	s.Kubectl("annotate", "namespace", s.Namespace, "services.k8s.aws/team-id-")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "PutBucketAcl"}, 0)
}
