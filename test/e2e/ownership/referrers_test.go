package ownership_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const blocked = "DeletionBlocked"

// withoutRechecks gives one service a controller that never re-checks. The others have only their CRDs.
func withoutRechecks(t *testing.T, service string, others ...string) *suite.Scenario {
	t.Helper()
	t.Parallel()
	s := suite.Prepare(t, service)
	for _, other := range others {
		s.Must(s.World.Install(t.Context(), other))
	}
	s.Controller.Flags["reconcile-default-resync-seconds"] = "3600"
	return s
}

func readyKey(s *suite.Scenario, name string) suite.Object {
	s.T.Helper()
	key := s.Apply(manifest("kms/Key", name, "description: "+name))
	s.Annotate(key, "services.k8s.aws/deletion-policy", "delete")
	s.WaitReady(key)
	return key
}

// queueWithKey takes the inside of its reference's "from".
func queueWithKey(s *suite.Scenario, name, from string) suite.Object {
	s.T.Helper()
	return s.Apply(manifest("sqs/Queue", name, "queueName: "+name+", kmsMasterKeyRef: {from: {"+from+"}}"))
}

func wantState(s *suite.Scenario, key suite.Object, want types.KeyState) {
	s.T.Helper()
	input := &kms.DescribeKeyInput{KeyId: new(key.Field("status.ackResourceMetadata.arn"))}
	out, err := kms.NewFromConfig(s.AWS.Config).DescribeKey(s.T.Context(), input)
	s.Must(err)
	if got := out.KeyMetadata.KeyState; got != want {
		s.T.Fatalf("%s is %s in AWS, want %s", key, got, want)
	}
}

func TestAKeyWaitsForObjectsWhoseControllersAreDown(t *testing.T) {
	s := withoutRechecks(t, "kms", "sqs", "s3", "rds")
	s.Start()
	key := readyKey(s, "main")
	orders := queueWithKey(s, "orders", "name: main")
	bucket := s.Apply(manifest("s3/Bucket", "files", `name: files, encryption: {rules: [
  {applyServerSideEncryptionByDefault: {sseAlgorithm: "aws:kms", kmsMasterKeyRef: {from: {name: main}}}}]}`))
	db := s.Apply(manifest("rds/DBInstance", "shop",
		"dbInstanceIdentifier: shop, engine: postgres, dbInstanceClass: db.t4g.micro, kmsKeyRef: {from: {name: main}}"))
	// This stands for a controller that stopped before it could delete the bucket.
	s.Patch(bucket, "metadata: {finalizers: [finalizers.s3.services.k8s.aws/Bucket]}")

	s.Delete(key, bucket)
	s.WaitNotReady(key, blocked, fmt.Sprintf("by Bucket %s/files, DBInstance %[1]s/shop, Queue %[1]s/orders;", s.Namespace), "force-delete")
	s.Stop()
	s.Start()
	s.Delete(orders, db)
	s.WaitNotReady(key, blocked, "by Bucket "+s.Namespace+"/files;")
	wantState(s, key, types.KeyStateEnabled)

	s.Patch(bucket, "metadata: {finalizers: null}")
	s.WaitGone(key)
	wantState(s, key, types.KeyStatePendingDeletion)
	if refused := s.Controller.Kube.Forbidden(); len(refused) > 0 {
		t.Errorf("the chart's rules refused %q", refused)
	}
}

func TestWaysOutOfTheWait(t *testing.T) {
	s := withoutRechecks(t, "kms", "sqs")
	s.Start()
	held := func(name string) (key, user suite.Object) {
		key, user = readyKey(s, name), queueWithKey(s, name, "name: "+name)
		s.Delete(key)
		s.WaitNotReady(key, blocked, "Queue "+s.Namespace+"/"+name)
		return key, user
	}

	key, user := held("dropped")
	s.Patch(user, "spec: {kmsMasterKeyRef: null}")
	s.WaitGone(key)
	wantState(s, key, types.KeyStatePendingDeletion)

	key, _ = held("forced")
	s.Annotate(key, "services.k8s.aws/force-delete", "true")
	s.WaitGone(key)
	wantState(s, key, types.KeyStatePendingDeletion)

	key, _ = held("retained")
	s.Annotate(key, "services.k8s.aws/deletion-policy", "retain")
	s.WaitGone(key)
	wantState(s, key, types.KeyStateEnabled)
}

func TestAReferrerCountsInAnotherNamespaceAndOutsideTheSelector(t *testing.T) {
	s := withoutRechecks(t, "kms", "sqs")
	other := s.AddNamespace()
	s.Controller.Flags["enable-cross-namespace"] = "true"
	s.Controller.Flags["watch-selectors"] = "!elsewhere"
	s.Start()
	key, orders := readyKey(s, "main"), queueWithKey(other, "orders", "name: main, namespace: "+s.Namespace)
	other.Patch(orders, "metadata: {labels: {elsewhere: x}}")
	s.Delete(key)
	s.WaitNotReady(key, blocked, "Queue "+other.Namespace+"/orders")
	other.Delete(orders)
	s.WaitGone(key)
}

func TestAnExtraReferrerThatCannotBeReadStopsTheDeletion(t *testing.T) {
	s := withoutRechecks(t, "kms")
	s.Controller.Flags["extra-referrers"] = "kites/Kite/kites:spec.keyRef=kms/Key"
	// With no CRD there would be no such object, and nothing to read.
	crd := filepath.Join(t.TempDir(), "kites.yaml")
	s.Must(os.WriteFile(crd, []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: kites.kites.services.k8s.aws},
  spec: {group: kites.services.k8s.aws, scope: Namespaced, names: {kind: Kite, plural: kites},
    versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`), 0o600))
	s.Kubectl("apply", "-f", crd)
	s.Kubectl("wait", "-f", crd, "--for", "condition=Established")
	s.Start()
	key := readyKey(s, "main")
	s.Delete(key)
	s.WaitNotReady(key, "KubernetesError", "kites.kites.services.k8s.aws", "forbidden")
	wantState(s, key, types.KeyStateEnabled)
}

func TestACycleGoesOnceAllOfItIsDeleted(t *testing.T) {
	s := withoutRechecks(t, "ec2")
	s.Start()
	vpc := s.Apply(manifest("ec2/VPC", "main", "cidrBlocks: [10.0.0.0/16]"))
	group := func(name, peer string) suite.Object {
		return s.Apply(manifest("ec2/SecurityGroup", name, "name: "+name+`, description: d, vpcRef: {from: {name: main}},
  ingressRules: [{ipProtocol: tcp, fromPort: 1, toPort: 1, userIDGroupPairs: [{groupRef: {from: {name: `+peer+"}}}]}]"))
	}
	a, b, c := group("a", "b"), group("b", "c"), group("c", "a")
	s.WaitReady(vpc, a, b, c)

	s.Delete(vpc, a, b)
	s.WaitNotReady(a, blocked, "by SecurityGroup "+s.Namespace+"/c;")
	s.WaitNotReady(b, blocked, "by SecurityGroup "+s.Namespace+"/a;")
	s.WantCalls(awsproxy.Match{Operation: "RevokeSecurityGroupIngress"}, 0)
	s.WantCalls(awsproxy.Match{Operation: "DeleteSecurityGroup"}, 0)

	s.Delete(c)
	s.WaitGone(a, b, c, vpc)
}
