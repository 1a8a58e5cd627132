package ackord

import (
	gocmp "cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/google/go-cmp/cmp"

	apigateway "github.com/ackord/ackord/services/apigatewayv2/pkg/resource"
	iam "github.com/ackord/ackord/services/iam/pkg/resource"
	secretsmanager "github.com/ackord/ackord/services/secretsmanager/pkg/resource"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	queues "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// object returns a manifest with the label app=shop. metadata and spec are members of a YAML flow map.
func object(service, kind, name, metadata, spec string) string {
	return fmt.Sprintf("---\napiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, labels: {app: shop}, %s}\nspec: {%s}\n",
		service, kind, name, metadata, spec)
}

func queue(name, spec string) string {
	return object("sqs", "Queue", name, "", "queueName: "+name+", "+spec)
}

// plan runs the command on manifests, and fails the test if it writes to AWS.
func plan(s *suite.Simulation, manifests string, args ...string) suite.Output {
	s.T.Helper()
	began := time.Now()
	out := s.Ackord(manifests, append([]string{"plan", "-f", "-"}, args...)...)
	s.WantCalls(awsproxy.Match{Writes: true, Since: began}, 0)
	return out
}

type planned struct {
	Objects []struct {
		Kind, Name, Action string
		Changes            []struct {
			Field, Operation string
			KnownAfterApply  bool
		}
	}
}

func parsePlan(t *testing.T, out suite.Output) (p planned) {
	t.Helper()
	if err := json.Unmarshal([]byte(out.Stdout), &p); err != nil {
		t.Fatalf("%v in:\n%s%s", err, out.Stdout, out.Stderr)
	}
	return p
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + "\n---\n"
}

// The controllers are the outside check: they must make the very calls that the plan names.
func TestPlanNamesTheWritesThatApplyingMakes(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, apigateway.Service(), sns.Service(), queues.Service(), iam.Service())
	manifests := readFile(t, "../../../services/apigatewayv2/examples/route.yaml") +
		readFile(t, "../../../services/sns/examples/subscription.yaml") + readFile(t, "../../../services/iam/examples/role.yaml")

	out := plan(s, manifests, "-o", "json")
	want(t, out, 2)
	operations, unknown := map[string]bool{}, map[string]bool{}
	for _, o := range parsePlan(t, out).Objects {
		if o.Action != "create" {
			t.Errorf("%s %s: %s", o.Kind, o.Name, o.Action)
		}
		for _, change := range o.Changes {
			operations[change.Operation], unknown[o.Kind+" "+change.Field] = true, change.KnownAfterApply
		}
	}
	if !unknown["Route spec.apiID"] || !unknown["Subscription spec.topicARN"] || unknown["Route spec.routeKey"] {
		t.Errorf("known only after apply: %v", unknown)
	}
	// AWS would refuse a search under an id that is not known.
	for _, call := range s.AWS.Calls(awsproxy.Match{}) {
		if strings.Contains(call.String(), "known") {
			t.Errorf("an unknown value was sent: %s", call)
		}
	}

	s.WaitReady(s.ApplyAll(manifests)...)
	// The proxy names a REST call by its path.
	made, byPath := map[string]bool{}, map[string]string{
		"apis": "CreateApi", "authorizers": "CreateAuthorizer", "integrations": "CreateIntegration", "routes": "CreateRoute",
	}
	for _, call := range s.AWS.Calls(awsproxy.Match{Writes: true}) {
		made[gocmp.Or(byPath[path.Base(call.Operation)], call.Operation)] = true
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(made)), slices.Sorted(maps.Keys(operations))); diff != "" {
		t.Errorf("operations made, and planned:\n%s", diff)
	}
	want(t, plan(s, manifests), 0, "No changes")
}

func TestPlanShowsEditsAndDrift(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service())
	orders := s.Apply(queue("orders", "visibilityTimeout: 60, delaySeconds: 5"))
	s.WaitReady(orders)
	_, err := sqs.NewFromConfig(s.AWS.Config).SetQueueAttributes(t.Context(), &sqs.SetQueueAttributesInput{
		QueueUrl: new(orders.Field("status.queueURL")), Attributes: map[string]string{"DelaySeconds": "9"},
	})
	s.Must(err)
	s.Run(2 * time.Minute)

	out := plan(s, queue("orders", "visibilityTimeout: 120, delaySeconds: 5, tags: {team: shop}"))
	want(t, out, 2, "~ Queue default/orders: update arn:aws:sqs:", `spec.visibilityTimeout: "60" -> "120"`,
		`spec.delaySeconds: "9" -> "5"`, `+     spec.tags["team"]: "shop"`, "Plan: 1 to update.")
	wantNo(t, out, "\x1b[")
	want(t, plan(s, queue("orders", "visibilityTimeout: 120"), "--color", "always"), 2, "\x1b[33m~ Queue")
	want(t, plan(s, object("sqs", "Queue", "orders", "", "queueName: other")), 1, "<stdin>:5: spec.queueName identifies the resource")
}

func TestPlanShowsThePolicyStatementsThatDiffer(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service())
	withActions := func(actions string) string {
		var statements []string
		for i := range 12 {
			statements = append(statements, fmt.Sprintf(
				`{"Sid":"Same%d","Effect":"Deny","Principal":{"AWS":"${account}"},"Action":["sqs:PurgeQueue"],"Resource":"*"}`, i))
		}
		last := `{"Sid":"Last","Effect":"Allow","Principal":{"AWS":"${account}"},"Action":[` + actions + `],"Resource":"*"}`
		return queue("orders", `policy: '{"Version":"2012-10-17","Statement":[`+strings.Join(append(statements, last), ",")+`]}'`)
	}
	s.WaitReady(s.Apply(withActions(`"sqs:SendMessage"`)))

	out := plan(s, withActions(`"sqs:SendMessage","sqs:DeleteQueue"`))
	want(t, out, 2, "spec.policy.Statement:", "+       - sqs:DeleteQueue\n        - sqs:SendMessage\n", "Sid: Last")
	wantNo(t, out, "Same", "\n- ")
}

func TestPlanHidesSecretsAndSeesThemChange(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, secretsmanager.Service())
	source := func(value string) string {
		return "---\n{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {value: " + value + "}}\n"
	}
	user := object("secretsmanager", "Secret", "payments", "", "name: payments, secretString: {name: key, key: value}")
	hides := func(manifests string, code int, texts ...string) {
		t.Helper()
		for _, format := range []string{"text", "json", "markdown"} {
			out := plan(s, manifests, "-o", format)
			want(t, out, code, texts...)
			wantNo(t, out, "hunter", "aHVudGVy")
		}
	}
	hides(user, 1, "waits for Secret default/key, which does not exist")
	hides(source("hunter2")+user, 2, "[hidden]")
	s.WaitReady(s.ApplyAll(source("hunter2") + user)[1])
	hides(source("hunter2")+user, 0)
	hides(source("hunter3")+user, 2, "spec.secretString", "[hidden]")
	// The object is in no manifest, and follows the Secret all the same.
	hides(source("hunter3"), 2, "payments", "spec.secretString")
}

func TestPlanFollowsSubstitutions(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service())
	settings := func(timeout string) string {
		return "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {stage: prod, owner: " + timeout + "}}\n"
	}
	const fromSettings = "{configMapKeyRef: {name: settings, key: %s}}"
	users := object("sqs", "Queue", "failed", "", "queueName: failed-$(stage), substitutions: {stage: "+fmt.Sprintf(fromSettings, "stage")+"}") +
		queue("orders", `redrivePolicy: '{"deadLetterTargetArn":"$(arn)","maxReceiveCount":3}',
  tags: {failures: $(name), owner: $(owner), account: $(aws.account)},
  substitutions: {
    arn: {objectFieldRef: {service: sqs, kind: Queue, name: failed}},
    name: {objectFieldRef: {service: sqs, kind: Queue, name: failed, fieldPath: spec.queueName}},
    owner: `+fmt.Sprintf(fromSettings, "owner")+`}`)

	want(t, plan(s, settings("ana")+users), 2, "(known after apply: Queue failed arn)",
		`spec.tags["failures"]: "failed-prod"`, `spec.tags["account"]: "`+s.AWS.ID+`"`)
	s.WaitReady(s.ApplyAll(settings("ana") + users)[1:]...)
	want(t, plan(s, settings("ana")+users), 0)
	want(t, plan(s, settings("bo")), 2, `spec.tags["owner"]: "ana" -> "bo"`, "Plan: 1 to update.")
}

func TestPlanTakesTheValuesOfWhatWouldBeAdopted(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service(), sns.Service())
	_, err := sqs.NewFromConfig(s.AWS.Config).CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("orders")})
	s.Must(err)
	s.Run(2 * time.Minute)
	subscribed := object("sns", "Topic", "news", "", "name: news") + object("sns", "Subscription", "orders", "",
		"protocol: sqs, topicRef: {from: {name: news}}, queueRef: {from: {name: orders}}")

	want(t, plan(s, queue("orders", "")+subscribed), 1, "! Queue default/orders: error", "Subscription default/orders: create")
	adopter := object("sqs", "Queue", "orders", "annotations: {services.k8s.aws/adoption-policy: adopt-or-create}", "queueName: orders")
	want(t, plan(s, adopter+subscribed), 2, "Queue default/orders: adopt", `spec.endpoint: "arn:aws:sqs:us-west-2:`+s.AWS.ID+`:orders"`)
}

func TestPlanNeverTakesAFaultForNoChange(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service(), sns.Service())
	const noTopic = "topicRef: {from: {name: nil}}, protocol: email, endpoint: a@example.com"
	for manifests, message := range map[string]string{
		queue("a", "visibilityTimout: 5"):                                `<stdin>:5: spec: unknown field "visibilityTimout"`,
		strings.Replace(queue("a", ""), "spec:", "sepc:", 1):             `<stdin>:5: unknown field "sepc"; did you mean "spec"?`,
		object("sqs", "Qeueu", "a", "", ""):                              `<stdin>:3: sqs.services.k8s.aws has no kind "Qeueu"`,
		strings.Replace(queue("a", ""), ".services.", ".service.", 1):    `<stdin>:2: no Queue has the group "sqs.service.k8s.aws"`,
		strings.Replace(queue("a", ""), "v1alpha1", "v1", 1):             "<stdin>:2: a Queue has the version v1alpha1",
		queue("a", "") + queue("a", ""):                                  "<stdin>:7",
		queue("a", "") + object("sqs", "Queue", "b", "", "queueName: a"): "the Queue default/a names the same resource",
		object("sns", "Subscription", "a", "", noTopic):                  "Topic default/nil, which does not exist",
		"": "<stdin>",
	} {
		want(t, plan(s, manifests), 1, message)
	}
	want(t, plan(s, object("sqs", "Queue", "a", "namespace: one", "queueName: a"), "-n", "two"), 1, `--namespace says "two"`)
	want(t, plan(s, queue("a", ""), "--prune"), 1, "--prune needs -l")
	want(t, plan(s, queue("a", ""), "-o", "yaml"), 1, "must be one of text, json, markdown")

	s.WaitReady(s.Apply(queue("a", "")))
	want(t, plan(s, queue("a", ""), "--cluster-id", "wrong"), 1, "If that is this one, pass --cluster-id=test-cluster")
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Service: "sqs"}, Effect: awsproxy.Fail(awsproxy.Error{Status: 403, Code: "AccessDenied", Message: "not for you"})})
	want(t, plan(s, queue("a", "")), 1, "not for you")
}

func TestPlanReadsAFolderWithOtherKinds(t *testing.T) {
	t.Parallel()
	s, folder := suite.Simulate(t, queues.Service()), t.TempDir()
	for name, text := range map[string]string{
		"queue.yml":  strings.ReplaceAll(queue("orders", "visibilityTimeout: 60"), "\n", "\r\n"),
		"other.yaml": "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: elsewhere}}\n" + object("mq", "Broker", "b", "", ""),
	} {
		s.Must(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	want(t, s.Ackord("", "plan", "-f", folder, "-n", "shop"), 2,
		"+ Queue shop/orders: create in "+s.AWS.ID+" us-west-2", "Plan: 1 to create.", "Broker b is not planned")
}

func TestPlanKeepsAManifestsTextFromSteeringItsReader(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, sns.Service())
	manifest := object("sns", "Topic", "news", "", "name: news, displayName: \"a\\n```\\n\\e[2J@everyone\"")
	out := plan(s, manifest, "-o", "markdown")
	want(t, out, 2, "### Plan: 1 to create.", "\n````diff\n+ Topic", "\n+       ```\n", `\x1b[2J@everyone`, "\n````\n")
	wantNo(t, out, "\x1b")
}
