package upgrade_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

var (
	checkout = flag.String("checkout", "", "the absolute path of a release's checkout, with its controllers in bin/")
	release  = flag.String("release", "", "the name of the fixture to capture from -checkout")
)

const (
	versionTag = "services.k8s.aws/controller-version"
	trust      = `{"Version":"2012-10-17","Statement":[` +
		`{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`
	readsQueues = "arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess"
	secondValue = "second-value"
	audits      = "arn:aws:iam::aws:policy/SecurityAudit"
)

// capture drives a release's controllers, and notes what they leave.
type capture struct {
	*suite.Scenario
	fixture
	// mutex guards Writes.
	mutex sync.Mutex
	// interrupted is set once the objects that are added are ones whose writes will be cut short.
	interrupted bool
	// live holds the objects by kind and name.
	live map[string]suite.Object
	// queues and roles belong to someone who works in the account directly.
	queues *sqs.Client
	roles  *iam.Client
}

// TestCapture writes a fixture: see testdata/README.md.
func TestCapture(t *testing.T) {
	if *checkout == "" || *release == "" {
		t.Skip("it needs -checkout and -release")
	}
	if flag.Lookup("test.run").Value.String() != t.Name() {
		t.Fatalf("use -run %s, or the other tests would run the release's controllers too", t.Name())
	}
	for _, service := range services {
		process.SetServiceDir(service, filepath.Join(*checkout, "services", service))
		world.UseBinary(service, filepath.Join(*checkout, "bin", service+"-controller"))
	}
	c := &capture{Scenario: prepare(t), live: map[string]suite.Object{}}
	outside := c.AWS.Config.Copy()
	outside.Credentials = credentials.NewStaticCredentialsProvider("someone", "dummy", "")
	c.queues, c.roles = sqs.NewFromConfig(outside), iam.NewFromConfig(outside)

	c.settle()
	c.interrupt()

	c.Captured, c.Account, c.Endpoint = time.Now().UTC().Truncate(time.Second), c.AWS.ID, c.AWS.URL
	c.Resources = resources(c.Scenario)
	for _, r := range c.Resources {
		if r.String() == "Queue orders" {
			c.Version = strings.TrimPrefix(r.Tags[versionTag], "sqs-")
		}
	}
	for i, o := range c.Objects {
		stored := suite.Object{Unstructured: o.Manifest.DeepCopy()}
		stored.SetNamespace(namespace)
		c.Must(c.Refresh(stored))
		stored.SetManagedFields(nil)
		c.Objects[i].Stored = stored.Unstructured
	}
	text, err := yaml.Marshal(c.fixture)
	c.Must(err)
	header := "# Written by TestCapture. DO NOT EDIT.\n"
	c.Must(os.WriteFile(filepath.Join("testdata", *release+".yaml"), append([]byte(header), text...), 0o644))
}

// recordWrites notes each write that AWS carries out, even if a rule that was added earlier holds up its reply.
func (c *capture) recordWrites() *awsproxy.ActiveRule {
	record := func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		reply := next(call)
		if reply != nil && reply.OK() {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.Writes = append(c.Writes, newWrite(call, reply))
		}
		return reply
	}
	return c.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Writes: true}, Effect: record})
}

// settle makes the objects that are Ready when the release ends, and those whose deletion or edit it cuts short.
func (c *capture) settle() {
	defer c.recordWrites().Remove()
	ctx := c.T.Context()
	for _, name := range []string{"adopted", "adopted-or-created", "observed"} {
		_, err := c.queues.CreateQueue(ctx, &sqs.CreateQueueInput{
			QueueName: &name, Tags: map[string]string{"team": "legacy"},
			Attributes: map[string]string{"VisibilityTimeout": "90", "MessageRetentionPeriod": "1209600"},
		})
		c.Must(err)
	}
	role := new("adopted")
	_, createErr := c.roles.CreateRole(ctx, &iam.CreateRoleInput{
		RoleName: role, AssumeRolePolicyDocument: new(trust), Description: new("Made by hand"),
	})
	_, attachErr := c.roles.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: role, PolicyArn: new(audits)})
	c.Must(errors.Join(createErr, attachErr))
	c.Apply(`
apiVersion: v1
kind: ConfigMap
metadata: {name: ack-iam-defaults, namespace: ` + world.SystemNamespace + `}
data: {Role: "maxSessionDuration: 7200"}`)
	c.Start()

	c.add("sqs", "Queue", "orders", "", `queueName: orders, visibilityTimeout: "60", tags: {team: checkout}`)
	c.add("sqs", "Queue", "drifted", "services.k8s.aws/ignore-field-drift: spec.visibilityTimeout",
		`queueName: drifted, visibilityTimeout: "60"`)
	c.add("sqs", "Queue", "adopted",
		`services.k8s.aws/adoption-policy: adopt, services.k8s.aws/adoption-fields: '{"queueName": "adopted"}'`, "")
	c.add("sqs", "Queue", "adopted-or-created", "services.k8s.aws/adoption-policy: adopt-or-create",
		`queueName: adopted-or-created, visibilityTimeout: "45"`)
	c.add("sqs", "Queue", "observed", `services.k8s.aws/read-only: "true"`, "queueName: observed")
	c.add("iam", "Role", "adopted", "services.k8s.aws/adoption-policy: adopt", "name: adopted")
	c.add("iam", "Role", "worker", "", roleSpec("worker"))
	c.add("iam", "Group", "auditors", "", "name: auditors, policies: ["+audits+"]")
	c.add("ec2", "VPC", "main", "", "cidrBlocks: [10.0.0.0/16], enableDNSHostnames: true")
	c.add("ec2", "NetworkACL", "web", "", `vpcRef: {from: {name: main}}, entries: [{ruleNumber: 100, egress: false,
		protocol: "6", ruleAction: allow, cidrBlock: 10.0.0.0/16, portRange: {from: 443, to: 443}}]`)
	c.addSecret("payments")

	c.interrupted = true
	c.add("iam", "Role", "leaving", "", roleSpec("leaving"))
	c.add("sqs", "Queue", "left", "", "queueName: left")
	c.addSecret("rotating")

	for _, o := range c.live {
		c.WaitReady(o)
	}
	_, err := c.queues.SetQueueAttributes(ctx, &sqs.SetQueueAttributesInput{
		QueueUrl:   new(c.live["Queue drifted"].Field("status.queueURL")),
		Attributes: map[string]string{"VisibilityTimeout": "5"},
	})
	c.Must(err)
	c.WantIdle()
}

// interrupt kills the controllers while each of several writes is under way.
func (c *capture) interrupt() {
	killed := make(chan struct{})
	defer close(killed)
	var stalled, held atomic.Int64
	hold := func() {
		held.Add(1)
		<-killed
	}
	// The write is lost on its way to AWS, or AWS acts and the reply is lost.
	before, after := awsproxy.Chain(awsproxy.Before(hold), awsproxy.Drop()), awsproxy.After(hold)
	stall := func(effect awsproxy.Effect, operation, text string) {
		stalled.Add(1)
		c.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation, Contains: text}, Times: 1, Effect: effect})
	}
	stall(before, "CreateQueue", "unmade")
	stall(after, "CreateQueue", "unanswered")
	stall(before, "CreateVpc", "unmade")
	stall(after, "CreateVpc", "unanswered")
	stall(before, "CreateGroup", "unmade")
	stall(after, "CreateGroup", "unanswered")
	stall(before, "DeleteRole", "leaving")
	stall(after, "DeleteQueue", "left")
	stall(before, "", secondValue)
	c.recordWrites()

	for _, name := range []string{"unmade", "unanswered"} {
		c.add("sqs", "Queue", name, "", "queueName: "+name)
		c.add("ec2", "VPC", name, "", "cidrBlocks: [10.1.0.0/16]")
		c.add("iam", "Group", name, "", "name: "+name)
	}
	c.Delete(c.live["Role leaving"], c.live["Queue left"])
	c.Patch(c.live["Secret rotating-key"], "stringData: {key: "+secondValue+"}")
	c.Eventually(func() error {
		if held.Load() < stalled.Load() {
			return fmt.Errorf("%d of %d writes are under way", held.Load(), stalled.Load())
		}
		return nil
	})
	for _, controller := range c.Controllers() {
		controller.Kill()
	}
}

func (c *capture) add(service, kind, name, annotations, spec string) {
	if spec != "" {
		spec = "spec: {" + spec + "}"
	}
	c.addManifest(fmt.Sprintf(
		"apiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\n%s",
		service, kind, name, annotations, spec))
}

func (c *capture) addSecret(name string) {
	c.addManifest("apiVersion: v1\nkind: Secret\nmetadata: {name: " + name + "-key}\nstringData: {key: first-value}")
	c.add("secretsmanager", "Secret", name, "", fmt.Sprintf("name: %s, secretString: {name: %[1]s-key, key: key}", name))
}

func (c *capture) addManifest(manifest string) {
	manifest = strings.ReplaceAll(manifest, "\t", " ")
	parsed, err := world.ParseManifests(manifest)
	c.Must(err)
	c.Objects = append(c.Objects, object{Interrupted: c.interrupted, Manifest: parsed[0]})
	o := c.Apply(manifest)
	c.live[o.String()] = o
}

func roleSpec(name string) string {
	return fmt.Sprintf("name: %s, assumeRolePolicyDocument: %q, policies: [%s]", name, trust, readsQueues)
}
