package imports_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/rds"
	rdstypes "github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/test/harness/world"
)

func TestOrphansAreListedWithManifestsThatAdoptThem(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs", "ec2", "iam")
	long := strings.Repeat("n", 250)
	left := s.ApplyAll("---\n" + queueObject("orders", "shop-orders") + "\n---\n" + queueObject(long, "long") +
		"\n---\n" + queueObject("reused", "first") + `
---
{apiVersion: ec2.services.k8s.aws/v1alpha1, kind: VPC, metadata: {name: main}, spec: {cidrBlocks: [10.0.0.0/16]}}
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: {name: web}
spec:
  name: web
  description: web
  vpcRef: {from: {name: main}}
  ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 0.0.0.0/0}]}]
`)
	s.WaitReady(left...)
	s.Abandon(left...)
	s.WaitReady(s.ApplyAll("---\n" + queueObject("alive", "alive") + "\n---\n" + queueObject("reused", "second"))...)
	queue(s, "unowned")
	queue(s, "theirs", ownerTag, "other-cluster/default/theirs")
	queue(s, "nested", ownerTag, world.ClusterID+"/child/default/nested")

	out := s.MustAckord("orphans", "sqs,ec2,iam", "Queue,VPC,SecurityGroup,Group")
	wantText(
		t,
		out.Stdout,
		":shop-orders\n# Its owner tag is "+world.ClusterID+"/default/orders",
		"vpcRef: {from: {name: main}}",
	)
	wantText(t, out.Stderr, "5 orphans of the cluster "+world.ClusterID, "other-cluster", "no owner tag: iam Group")
	objects := s.AdoptImported(out.Stdout)
	for _, name := range []string{"Queue orders", "Queue long", "VPC main", "SecurityGroup web"} {
		named(t, objects, name)
	}
	wantObjects(t, s.MustAckord("orphans", "sqs,ec2", "Queue,VPC,SecurityGroup").Stdout)
}

func TestOrphansOfOtherNamespaces(t *testing.T) {
	t.Parallel()
	s := simulate(t, "sqs")
	queue(s, "here", ownerTag, world.ClusterID+"/default/here")
	arn := queue(s, "there", ownerTag, world.ClusterID+"/billing/invoices")
	queue(s, "edited", ownerTag, world.ClusterID+"/Not Valid/Nor This")
	wantObjects(t, s.MustAckord("orphans").Stdout, "Queue here", "Queue invoices", "Queue edited")

	var report struct {
		Orphans []struct {
			ARN, Owner string
			Notes      []string
			Manifest   json.RawMessage
		}
	}
	s.Must(json.Unmarshal([]byte(s.MustAckord("orphans", "-n", "billing", "-o", "json").Stdout), &report))
	if len(report.Orphans) != 1 || report.Orphans[0].ARN != arn {
		t.Fatalf("the report is %s", report)
	}
	wantText(t, strings.Join(report.Orphans[0].Notes, "\n"), "kubectl create namespace billing")
	if got := parse(string(report.Orphans[0].Manifest))[0].GetNamespace(); got != "billing" {
		t.Errorf("the manifest is for the namespace %q", got)
	}
	// The simulation has only the one namespace, whose manifests come last.
	_, ofDefault, _ := strings.Cut(s.MustAckord("orphans").Stdout, "---\n")
	s.AdoptImported(ofDefault)
	wantObjects(t, s.MustAckord("orphans").Stdout, "Queue invoices")
}

func TestAScheduledDeletionIsNoOrphan(t *testing.T) {
	t.Parallel()
	s := simulate(t, "secretsmanager")
	secret := s.Apply(
		"---\n{apiVersion: secretsmanager.services.k8s.aws/v1alpha1, kind: Secret," +
			" metadata: {name: old}, spec: {name: old}}",
	)
	s.WaitReady(secret)
	s.Delete(secret)
	s.WaitGone(secret)
	out := s.MustAckord("orphans")
	wantObjects(t, out.Stdout)
	wantText(t, out.Stderr, "Secret old: AWS will delete it")
	wantObjects(t, s.MustAckord("import", "secretsmanager").Stdout)
}

func TestACopiedOwnerTagMakesAnOrphanOnlyOnceItsObjectHasGone(t *testing.T) {
	t.Parallel()
	s := simulate(t, "rds")
	database := s.Apply(`
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata: {name: shop}
spec:
  {dbInstanceIdentifier: shop, dbInstanceClass: db.t4g.micro, engine: postgres, allocatedStorage: 20,
   masterUsername: shop, manageMasterUserPassword: true}
`)
	s.WaitReady(database)
	must(rds.NewFromConfig(s.AWS.Config).CreateDBSnapshot(t.Context(), &rds.CreateDBSnapshotInput{
		DBInstanceIdentifier: new("shop"), DBSnapshotIdentifier: new("before-upgrade"),
		Tags: []rdstypes.Tag{{Key: new(ownerTag), Value: new(world.ClusterID + "/default/shop")}},
	}))
	s.Run(time.Hour)
	out := s.MustAckord("orphans")
	wantObjects(t, out.Stdout)
	wantText(
		t,
		out.Stderr,
		"DBSnapshot before-upgrade: its owner tag is probably a copy of that of the DBInstance default/shop",
	)

	s.Abandon(database)
	out = s.MustAckord("orphans")
	wantObjects(t, out.Stdout, "DBInstance shop", "DBSnapshot before-upgrade")
	s.AdoptImported(out.Stdout)
}
