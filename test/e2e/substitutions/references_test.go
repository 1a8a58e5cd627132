package substitutions_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestItWaitsFollowsAndHoldsADeletion(t *testing.T) {
	w := start(t)
	policy := w.object("iam", "Policy", "send", "name: send, policyDocument: "+allowing("$(jobs)")+`, tags: {stage: "$(stage)"}`,
		ofQueue("jobs", ""), setting("stage"))
	w.WaitNotReady(policy, waiting, "$(jobs) in spec.policyDocument waits for Queue default/jobs, which does not exist",
		"ConfigMap default/settings, which does not exist")
	jobs, settings := w.queue("jobs", "queueName: jobs"), w.settings("other: x")
	w.WaitReady(jobs)
	w.WaitNotReady(policy, waiting, `has no key "stage"`)
	w.WantCalls(awsproxy.Match{Operation: "CreatePolicy"}, 0)

	w.Patch(settings, "data: {stage: test}")
	w.WaitReady(policy)
	w.WantCalls(awsproxy.Match{Operation: "CreatePolicy", Contains: jobs.Field(arnField)}, 1)
	w.WantIdle()
	w.Patch(settings, "data: {stage: live}")
	w.Run(time.Minute)
	w.WantCalls(awsproxy.Match{Operation: "TagPolicy", Contains: "live"}, 1)
	if events := strings.Join(w.Events(policy), "\n"); !strings.Contains(events, "Updated") || strings.Contains(events, "Drift") {
		t.Errorf("a new value is an edit, and the Events are:\n%s", events)
	}

	w.Delete(jobs, settings)
	w.WaitNotReady(jobs, "DeletionBlocked", "Policy default/send")
	w.Delete(policy)
	w.WaitGone(policy, jobs)
	w.wantQueues("")
	w.WantCalls(awsproxy.Match{Operation: "DeletePolicy"}, 1)
}

func TestOnlyTheFieldsThatUseAMissingValueAreHeld(t *testing.T) {
	w := start(t)
	settings := w.settings(`delay: "5", team: shop`)
	jobs := w.queue("jobs", `queueName: jobs, delaySeconds: "$(delay)", tags: {"of/$(team)": "$(team)", a: b}`,
		setting("delay"), setting("team"))
	w.WaitReady(jobs)
	w.Delete(settings)
	w.Patch(jobs, "spec: {visibilityTimeout: 77}")
	w.WaitNotReady(jobs, waiting, "spec.delaySeconds", "spec.tags")
	w.Run(time.Hour)
	w.want("jobs", "VisibilityTimeout", "77")
	w.want("jobs", "DelaySeconds", "5")
	w.want("jobs", "of/shop", "shop")

	w.settings(`delay: "6", team: mail`)
	w.WaitReady(jobs)
	if got := w.inAWS("jobs"); got["DelaySeconds"] != "6" || got["of/mail"] != "mail" || got["of/shop"] != "" {
		t.Errorf("AWS has %v", got)
	}
}

func TestAMissingValueKeepsNoOtherAccessOpen(t *testing.T) {
	w := start(t)
	settings := w.settings("arn: 'arn:aws:sqs:*:*:a'")
	role := w.object("iam", "Role", "app",
		trust+"name: app, inlinePolicies: {waits: "+allowing("$(arn)")+", revoked: "+allowing("*")+"}", setting("arn"))
	w.WaitReady(role)
	w.Delete(settings)
	w.Patch(role, "spec: {inlinePolicies: {revoked: null}}")
	w.WaitNotReady(role, waiting, "spec.inlinePolicies")
	w.Run(time.Hour)
	left, err := iam.NewFromConfig(w.AWS.Config).ListRolePolicies(t.Context(),
		&iam.ListRolePoliciesInput{RoleName: new("app")})
	if w.Must(err); fmt.Sprint(left.PolicyNames) != "[waits]" {
		t.Errorf("the role has %v", left.PolicyNames)
	}
	w.WantCalls(awsproxy.Match{Contains: "unresolved"}, 0)
}

func TestCyclesConverge(t *testing.T) {
	w := start(t)
	own := w.queue("own", "queueName: own, policy: "+queuePolicy("$(own)")+`, tags: {self: "$(own)"}`, ofQueue("own", ""))
	jobs := w.queue("jobs", `queueName: jobs, redrivePolicy: '{"deadLetterTargetArn": "$(dead)", "maxReceiveCount": 3}'`,
		ofQueue("dead", ""))
	dead := w.queue("dead",
		`queueName: dead, redriveAllowPolicy: '{"redrivePermission": "byQueue", "sourceQueueArns": ["$(jobs)"]}'`,
		ofQueue("jobs", ""))
	// The policy cannot be made without its document, so the queue goes first.
	mixed := w.queue("mixed", `queueName: mixed, tags: {reader: "$(role)"}`,
		"role: {objectFieldRef: {service: iam, kind: Role, name: app}}")
	policy := w.object("iam", "Policy", "send", "name: send, policyDocument: "+allowing("$(mixed)"), ofQueue("mixed", ""))
	role := w.object("iam", "Role", "app", trust+"name: app, permissionsBoundaryRef: {from: {name: send}}")
	w.WaitReady(own, jobs, dead, mixed, policy, role)
	w.want("own", "Policy", own.Field(arnField))
	w.want("own", "self", own.Field(arnField))
	w.want("jobs", "RedrivePolicy", dead.Field(arnField))
	w.want("dead", "RedriveAllowPolicy", jobs.Field(arnField))
	w.want("mixed", "reader", role.Field(arnField))
	w.WantIdle()

	w.Delete(own, jobs, dead, mixed, policy, role)
	w.WaitGone(own, jobs, dead, mixed, policy, role)
	w.wantQueues("")
}

func TestCyclesThatCannotConvergeSaySo(t *testing.T) {
	w := start(t)
	policy := w.object("iam", "Policy", "own", "name: own, policyDocument: "+allowing("$(own)"),
		"own: {objectFieldRef: {service: iam, kind: Policy, name: own}}")
	w.WaitNotReady(policy, waiting, "is this object, and cannot be created without spec.policyDocument")
	a := w.queue("a", `queueName: a, tags: {t: "x$(b)"}`, ofQueue("b", "spec.tags.t"))
	b := w.queue("b", `queueName: b, tags: {t: "x$(a)"}`, ofQueue("a", "spec.tags.t"))
	w.WaitTerminal(a, invalid, "is itself made from $(b)")
	w.WaitTerminal(b, invalid, "is itself made from $(a)")
	w.WantCalls(anyWrite, 0)
}

func TestOthersReadTheExpandedValue(t *testing.T) {
	w := start(t)
	w.settings("stage: live")
	byChain := w.queue("third", `queueName: "$(second)-3", connection: {configMap: "$(second)"}`, ofQueue("second",
		"spec.queueName"))
	byRef := w.queue("byref", `queueName: byref, policyRef: {from: {name: "send-$(stage)"}}`, setting("stage"))
	w.queue("second", `queueName: "$(first)-2"`, ofQueue("first", "spec.queueName"))
	w.queue("first", `queueName: "$(stage)-$(aws.account)"`, setting("stage"))
	policy := w.object("iam", "Policy", "send-live",
		"name: send, policyDocument: "+allowing("arn:$(aws.partition):sqs:$(aws.region):$(aws.account):byref"))
	w.WaitReady(byChain, byRef)
	w.want("live-"+w.AWS.ID+"-2-3", "QueueArn", byChain.Field(arnField))
	w.want("byref", "Policy", byRef.Field(arnField))
	if got, want := byChain.Field("status.published"), "default/live-"+w.AWS.ID+"-2"; !strings.Contains(got, want) {
		t.Errorf("the details are in %s, want %s", got, want)
	}
	w.Delete(policy)
	w.WaitNotReady(policy, "DeletionBlocked", "Queue default/byref")
}

func TestFaultsStopTheObjectAndNotItsDeletion(t *testing.T) {
	w := start(t)
	w.settings("large: " + strings.Repeat("v", 129<<10) + ", effect: Maybe")
	w.WaitReady(w.queue("source", "queueName: source, tags: {url: 'https://user:hunter2@example.com'}"))
	since := time.Now()
	const from = "x: {objectFieldRef: {service: %s, kind: %s, name: source, %s}}"
	for index, c := range []struct{ spec, declared, want string }{
		{"tags: {a: b}", setting("stage"), "no string has $(stage)"},
		{"tags: {a: $(large) $(aws.acount)}", setting("large"), "did you mean $(aws.account)"},
		{"tags: {a: $(large)}", setting("large"), "at most 131072 bytes"},
		{"tags: {a: $(x)}", fmt.Sprintf(from, "sqs", "Queue", "namespace: other"), "--enable-cross-namespace"},
		{"tags: {a: $(x)}", fmt.Sprintf(from, "sqs", "Queue", "fieldPath: status.queueUrl"),
			`did you mean "status.queueURL"`},
		{"tags: {a: $(x)}", fmt.Sprintf(from, "sqs", "Queue", "fieldPath: spec.tags.url"), "has a URL with a password"},
		{"tags: {a: $(x)}", fmt.Sprintf(from, "lambda", "Function", "fieldPath: spec.environment.variables.A"), "sensitive"},
		{"tags: {a: $(x)}", fmt.Sprintf(from, "glue", "Job", ""), "is not a kind that this controller knows"},
		{`policy: '{"Statement": [{"Effect": "$(effect)"}]}'`, setting("effect"), "needs an Effect"},
	} {
		o := w.queue(fmt.Sprint("q", index), "queueName: q, "+c.spec, c.declared)
		w.WaitTerminal(o, invalid, c.want)
		if status := o.Field("status"); strings.Contains(status, "hunter2") {
			t.Errorf("the status is %s", status)
		}
		w.Delete(o)
		w.WaitGone(o)
	}
	w.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func TestAPreviewShowsTheValue(t *testing.T) {
	w := start(t)
	settings := w.settings(`delay: "5"`)
	jobs := w.queue("jobs", `queueName: jobs, delaySeconds: "$(delay)"`, setting("delay"))
	w.WaitReady(jobs)
	w.Annotate(jobs, "services.k8s.aws/preview", "true")
	w.Patch(settings, `data: {delay: "876"}`)
	w.WaitNotReady(jobs, "Preview")
	if got := jobs.Field("status.preview"); !strings.Contains(got, "876") || strings.Contains(got, "$(") {
		t.Errorf("the preview is %s", got)
	}
	w.want("jobs", "DelaySeconds", "5")
}
