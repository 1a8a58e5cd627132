package accounts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

// tenant is a namespace with an account and a region of its own.
type tenant struct {
	*suite.Scenario
	password string
	objects  []suite.Object
}

func TestTwoTenantsGetTheirOwnAndNothingOfTheOthers(t *testing.T) {
	s := suite.Prepare(t, "rds", "s3")
	red := &tenant{Scenario: s.AddAccount("eu-west-1"), password: "the-red-password"}
	blue := &tenant{Scenario: s.AddAccount("ap-southeast-2"), password: "the-blue-password"}
	s.Start()
	for _, each := range []*tenant{red, blue} {
		each.applyDatabase()
		each.adoptBucketMadeOutside()
	}
	for _, each := range []*tenant{red, blue} {
		each.WaitReady(each.objects...)
		each.wantDatabase()
	}

	blueWrites := len(blue.AWS.Calls(awsproxy.Match{Writes: true}))
	red.wantNoReachInto(blue)
	blue.WantCalls(awsproxy.Match{Writes: true}, blueWrites)
	red.WantCalls(awsproxy.Match{Contains: blue.password}, 0)
	blue.WaitReady(blue.objects...)
	blue.wantDatabase()

	redWrites := len(red.AWS.Calls(awsproxy.Match{Writes: true}))
	blue.wantNoReachInto(red)
	red.WantCalls(awsproxy.Match{Writes: true}, redWrites)
	blue.WantCalls(awsproxy.Match{Contains: red.password}, 0)

	for _, service := range []string{"rds", "s3"} {
		s.WantCalls(awsproxy.Match{Service: service}, 0) // The controller's own account.
	}
}

func (t *tenant) applyDatabase() {
	root, err := process.RepoRoot()
	t.Must(err)
	example, err := os.ReadFile(filepath.Join(root, "services", "rds", "examples", "aurora-serverless-v2.yaml"))
	t.Must(err)
	t.objects = t.ApplyAll(strings.ReplaceAll(string(example), "change-me-first", t.password))[1:] // The first is the Secret.
}

func (t *tenant) bucketName() string { return "assets-" + t.AWS.ID }

func (t *tenant) adopt(object, bucket string) suite.Object {
	return t.Apply(fmt.Sprintf(`
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: %s
  annotations:
    services.k8s.aws/adoption-policy: adopt
    services.k8s.aws/adoption-fields: '{"name": %q}'
`, object, bucket))
}

func (t *tenant) adoptBucketMadeOutside() {
	client := s3.NewFromConfig(t.AWS.Config, func(o *s3.Options) { o.UsePathStyle = true })
	_, err := client.CreateBucket(t.T.Context(), &s3.CreateBucketInput{
		Bucket:                    new(t.bucketName()),
		CreateBucketConfiguration: &s3types.CreateBucketConfiguration{LocationConstraint: s3types.BucketLocationConstraint(t.AWS.Config.Region)},
	})
	t.Must(err)
	t.objects = append(t.objects, t.adopt("assets", t.bucketName()))
}

func (t *tenant) wantDatabase() {
	t.T.Helper()
	out, err := rds.NewFromConfig(t.AWS.Config).DescribeDBClusters(t.T.Context(), nil)
	t.Must(err)
	if len(out.DBClusters) != 1 || !strings.Contains(*out.DBClusters[0].DBClusterArn, t.AWS.Config.Region+":"+t.AWS.ID) {
		t.T.Fatalf("account %s has the clusters %+v", t.AWS.ID, out.DBClusters)
	}
	t.WantCalls(awsproxy.Match{Operation: "CreateDBCluster", Contains: t.password}, 1)
	t.WantCalls(awsproxy.Match{Operation: "CreateBucket"}, 0)
	endpoint := aws.ToString(out.DBClusters[0].Endpoint)
	for kind, path := range map[string]string{"service": "{.spec.externalName}", "configmap": "{.data.host}"} {
		t.Eventually(func() error {
			if got := t.Kubectl("get", kind, "shop-db", "--ignore-not-found", "-o", "jsonpath="+path); got != endpoint || got == "" {
				return fmt.Errorf("the %s has %q, want %q", kind, got, endpoint)
			}
			return nil
		})
	}
}

// wantNoReachInto tries each way in which an object could name something of another tenant's.
func (t *tenant) wantNoReachInto(other *tenant) {
	t.T.Helper()
	database := func(kind, name, annotations, spec string) suite.Object {
		return t.Apply(fmt.Sprintf("apiVersion: rds.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s}", kind, name, annotations, spec))
	}
	const cluster = "dbClusterIdentifier: borrowed, engine: aurora-postgresql, masterUsername: app"
	secret := database("DBCluster", "secret", "", cluster+", masterUserPassword: {name: shop-password, key: password, namespace: "+other.Namespace+"}")
	t.WaitTerminal(secret, "InvalidSpec", "--enable-cross-namespace")
	reference := database("DBInstance", "reference", "",
		"dbInstanceIdentifier: borrowed, engine: aurora-postgresql, dbInstanceClass: db.serverless, dbClusterIdentifierRef: {from: {name: shop, namespace: "+other.Namespace+"}}")
	t.WaitTerminal(reference, "InvalidSpec", "--enable-cross-namespace")
	account := database("DBCluster", "account", `services.k8s.aws/owner-account-id: "`+other.AWS.ID+`"`, cluster)
	t.WaitTerminal(account, "TargetUnresolved", "owner-account-id")

	// Bucket names are global, so this one does name the other's resource.
	moto.Fake(t.AWS, func(f *fakes3.Fake) { f.GiveToAnother(other.bucketName()) })
	bucket := t.adopt("theirs", other.bucketName())
	t.WaitFor(bucket, func() error {
		if conditions := bucket.Field("status.conditions"); !strings.Contains(conditions, "ACK.Terminal") {
			return fmt.Errorf("the conditions are %s", conditions)
		}
		return nil
	})
	export := t.Apply(`
apiVersion: services.k8s.aws/v1alpha1
kind: FieldExport
metadata: {name: planted}
spec:
  from: {resource: {group: rds.services.k8s.aws, kind: DBCluster, name: shop}, path: .status.endpoint}
  to: {kind: configmap, name: planted, namespace: ` + other.Namespace + `}
`)
	t.Eventually(func() error {
		if err := t.Refresh(export); err != nil || !strings.Contains(export.Field("status.conditions"), "--enable-cross-namespace") {
			return fmt.Errorf("the export has %s: %w", export.Field("status.conditions"), err)
		}
		return nil
	})
	if got := other.Kubectl("get", "configmap", "planted", "--ignore-not-found"); got != "" {
		t.T.Errorf("the export reached the other namespace: %s", got)
	}
	t.Delete(secret, reference, account, bucket)
	t.WaitGone(secret, reference, account, bucket)
}
