package webapp_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	dynamodbtypes "github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// renames gives a new name to each object whose spec names its resource.
var renames = strings.NewReplacer(
	"kind: Role\nmetadata:\n  name: webapp\n", "kind: Role\nmetadata:\n  name: shop\n",
	"kind: Policy\nmetadata:\n  name: webapp\n", "kind: Policy\nmetadata:\n  name: shop\n",
	"policyRefs:\n    - from: {name: webapp}", "policyRefs:\n    - from: {name: shop}",
	"metadata:\n  name: webapp-jobs", "metadata:\n  name: shop-jobs",
	"metadata:\n  name: webapp-assets", "metadata:\n  name: shop-assets",
	"metadata:\n  name: webapp-sessions", "metadata:\n  name: shop-sessions",
	"Queue, name: webapp-", "Queue, name: shop-", "Bucket, name: webapp-", "Bucket, name: shop-",
	"Table, name: webapp-", "Table, name: shop-",
	"metadata:\n  name: webapp-app", "metadata:\n  name: shop-app",
	"metadata:\n  name: webapp-balancer", "metadata:\n  name: shop-balancer",
	"kind: Subnet\nmetadata:\n  name: webapp-", "kind: Subnet\nmetadata:\n  name: shop-",
	"subnetRef: {from: {name: webapp-public}}", "subnetRef: {from: {name: shop-public}}",
	"{from: {name: webapp-app}}", "{from: {name: shop-app}}",
	"{from: {name: webapp-balancer}}", "{from: {name: shop-balancer}}",
)

// app is the example at work, with data in its stores.
type app struct {
	*suite.Scenario
	manifests, bucket string
	objects           []suite.Object
	resources         map[string]int
}

func TestOrdinaryMistakesLoseNoDataAndMakeNoSecondResource(t *testing.T) {
	suite.Repeats(t, "the renames, restores and rollbacks of e2e/ownership")
	t.Parallel()
	a := deploy(t)
	for _, mistake := range []struct {
		name string
		make func()
	}{
		{"a rename", a.rename},
		{"a restore under another cluster id", a.restore},
		{"a rollback of an adoption", a.rollBackAnAdoption},
	} {
		t.Log(mistake.name)
		since := time.Now()
		mistake.make()
		if diff := cmp.Diff(a.resources, inventory(a.T, a.AWS)); diff != "" {
			t.Fatalf("AWS after %s (-before +now):\n%s", mistake.name, diff)
		}
		if got, want := a.readData(), "an item, an object and 1 message"; got != want {
			t.Fatalf("after %s the stores hold %s, want %s", mistake.name, got, want)
		}
		for _, call := range a.AWS.Calls(awsproxy.Match{Writes: true, Since: since}) {
			if !strings.Contains(call.Text(), "services.k8s.aws") {
				t.Errorf("%s caused a write that is not of our tags: %s", mistake.name, call)
			}
		}
	}
}

func deploy(t *testing.T) *app {
	s := suite.New(t, "ec2", "iam", "s3", "dynamodb", "sqs")
	text, err := os.ReadFile("../../../examples/webapp/webapp.yaml")
	s.Must(err)
	a := &app{Scenario: s, manifests: string(text), bucket: bucketIn(s.AWS)}
	a.objects = s.ApplyAll(a.manifests)
	s.WaitReady(a.objects...)
	a.writeData()
	a.resources = inventory(t, s.AWS)
	return a
}

// rename applies, and then prunes, as Helm, Argo CD and Flux do.
func (a *app) rename() {
	before := a.objects
	a.manifests = renames.Replace(a.manifests)
	a.objects = a.ApplyAll(a.manifests)
	var pruned []suite.Object
	for i, o := range before {
		if o.GetName() != a.objects[i].GetName() {
			pruned = append(pruned, o)
		}
	}
	if len(pruned) != 9 {
		a.T.Fatalf("renamed %s, want the role, the policy, two groups, two subnets and three stores", pruned)
	}
	a.Delete(pruned...)
	a.WaitGone(pruned...)
	a.WaitReady(a.objects...)
}

func (a *app) restore() {
	a.objects = a.RestoreUnder("another-cluster", a.objects...)
	a.TakeOverAll(a.objects...)
}

// rollBackAnAdoption moves the stores into a Helm release, and takes that back.
func (a *app) rollBackAnAdoption() {
	var stores []suite.Object
	var templates strings.Builder
	for _, o := range a.objects {
		if kind := o.GetKind(); kind == "Table" || kind == "Queue" || kind == "Bucket" {
			stores = append(stores, o)
			a.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
			fmt.Fprintf(&templates, "---\napiVersion: %s\nkind: %s\nspec: %s\n"+
				"metadata: {name: adopted, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}\n",
				o.GetAPIVersion(), kind, o.Field("spec"))
		}
	}
	a.Delete(stores...)
	a.WaitGone(stores...)

	chart := a.T.TempDir()
	write := func(name, text string) { a.Must(os.WriteFile(filepath.Join(chart, name), []byte(text), 0o600)) }
	helm := func(args ...string) {
		_, err := a.World.Helm(a.T.Context(), append(args, "--namespace", a.Namespace)...)
		a.Must(err)
	}
	const kinds = "tables.dynamodb.services.k8s.aws,queues.sqs.services.k8s.aws,buckets.s3.services.k8s.aws"
	a.Must(os.Mkdir(filepath.Join(chart, "templates"), 0o700))
	write("Chart.yaml", "{apiVersion: v2, name: stores, version: 1.0.0}")
	helm("install", "stores", chart)
	write("templates/stores.yaml", templates.String())
	helm("upgrade", "stores", chart)
	a.Kubectl("wait", kinds, "--all", "--for=condition=Ready", "--timeout=90s")
	helm("rollback", "stores", "1")
	a.Eventually(func() error {
		if left := a.Kubectl("get", kinds, "-o", "name"); strings.Contains(left, "adopted") {
			return fmt.Errorf("the rollback has left %s", left)
		}
		return nil
	})
}

var itemKey = map[string]dynamodbtypes.AttributeValue{"id": &dynamodbtypes.AttributeValueMemberS{Value: "an item"}}

func (a *app) queueURL() *string {
	out, err := sqs.NewFromConfig(a.AWS.Config).GetQueueUrl(a.T.Context(), &sqs.GetQueueUrlInput{QueueName: new("webapp-jobs")})
	a.Must(err)
	return out.QueueUrl
}

func (a *app) writeData() {
	ctx, config := a.T.Context(), a.AWS.Config
	_, err := dynamodb.NewFromConfig(config).PutItem(ctx, &dynamodb.PutItemInput{TableName: new("webapp-sessions"), Item: itemKey})
	a.Must(err)
	_, err = s3.NewFromConfig(config).PutObject(ctx, &s3.PutObjectInput{Bucket: &a.bucket, Key: new("file"), Body: strings.NewReader("an object")})
	a.Must(err)
	_, err = sqs.NewFromConfig(config).SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: a.queueURL(), MessageBody: new("a job")})
	a.Must(err)
}

func (a *app) readData() string {
	ctx, config := a.T.Context(), a.AWS.Config
	item, err := dynamodb.NewFromConfig(config).GetItem(ctx, &dynamodb.GetItemInput{TableName: new("webapp-sessions"), Key: itemKey})
	a.Must(err)
	id := "no item"
	if value, ok := item.Item["id"].(*dynamodbtypes.AttributeValueMemberS); ok {
		id = value.Value
	}
	object, err := s3.NewFromConfig(config).GetObject(ctx, &s3.GetObjectInput{Bucket: &a.bucket, Key: new("file")})
	a.Must(err)
	defer object.Body.Close()
	body, err := io.ReadAll(object.Body)
	a.Must(err)
	const depth = sqstypes.QueueAttributeNameApproximateNumberOfMessages
	queue, err := sqs.NewFromConfig(config).GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: a.queueURL(), AttributeNames: []sqstypes.QueueAttributeName{depth},
	})
	a.Must(err)
	return fmt.Sprintf("%s, %s and %s message", id, body, queue.Attributes[string(depth)])
}
