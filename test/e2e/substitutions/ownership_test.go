package substitutions_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

const adoptionPolicy = "services.k8s.aws/adoption-policy"

func TestANewNameStopsTheObject(t *testing.T) {
	w := start(t)
	settings := w.settings("stage: test")
	jobs := w.queue("jobs", `queueName: "jobs-$(stage)", tags: {stage: "$(stage)"}`, setting("stage"))
	user := w.object("iam", "Group", "users", `name: "$(jobs)"`, ofQueue("jobs", "spec.queueName"))
	w.WaitReady(jobs, user)
	_, err := w.sqs.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("jobs-live")})
	w.Must(err)

	since := time.Now()
	w.Patch(settings, "data: {stage: live}")
	w.WaitTerminal(jobs, invalid, "spec.queueName cannot change", `$(stage) from "test" to "live"`)
	w.Restart()
	w.Run(time.Hour)
	w.WaitReady(user)
	w.Patch(settings, "data: {stage: test}")
	w.WaitReady(jobs)
	w.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	w.Patch(settings, "data: {stage: live}")
	w.Delete(user, jobs)
	w.WaitGone(user, jobs)
	w.wantQueues("jobs-live")
}

func TestANewValueOfAnImmutableFieldStopsTheObject(t *testing.T) {
	w := start(t)
	settings := w.settings("stage: test")
	policy := w.object("iam", "Policy", "send",
		`name: send, description: "for $(stage)", policyDocument: `+allowing("arn:aws:sqs:*:*:$(stage)"), setting("stage"))
	w.WaitReady(policy)
	since := time.Now()
	w.Patch(settings, "data: {stage: live}")
	w.WaitTerminal(policy, invalid, "spec.description cannot change")
	w.Run(time.Hour)
	w.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func TestARenameIsAHandover(t *testing.T) {
	w := start(t)
	settings := w.settings("stage: live, other: live")
	const spec = `queueName: "jobs-$(stage)-$(aws.region)"`
	first := w.queue("first", spec, setting("stage"))
	w.WaitReady(first)

	// The heir has had no pass when its predecessor's deletion begins.
	second := w.queue("second", spec, setting("stage"))
	w.Delete(first)
	w.WaitGone(first)
	w.WaitReady(second)

	// This heir's name is not known until its value comes.
	third := w.queue("third", strings.Replace(spec, "stage", "later", 1), setting("later"))
	w.Delete(second)
	w.Run(time.Hour)
	w.Patch(settings, "data: {later: live}")
	w.WaitGone(second)
	w.WaitReady(third)
	w.WantCalls(awsproxy.Match{Operation: "CreateQueue"}, 1)
	w.WantCalls(awsproxy.Match{Operation: "DeleteQueue"}, 0)

	// An object that waits for its name is no heir to one that it cannot have.
	w.queue("stranger", `queueName: "mail-$(never)"`, setting("never"))
	w.Delete(settings, third)
	w.WaitGone(third)
	w.wantQueues("")
}

func TestAdoptionKeepsTheNames(t *testing.T) {
	w := start(t)
	arn := "arn:aws:sqs:" + w.AWS.Config.Region + ":" + w.AWS.ID + ":jobs-live"
	_, err := w.sqs.CreateQueue(t.Context(), &sqs.CreateQueueInput{
		QueueName: new("jobs-live"), Tags: map[string]string{"stage": "live", "theirs": "kept"},
		Attributes: map[string]string{"DelaySeconds": "5", "VisibilityTimeout": "77",
			"Policy": strings.Trim(queuePolicy(arn), "'")},
	})
	w.Must(err)
	settings := w.settings(`stage: live, delay: "6"`)
	jobs := w.queue("jobs", `queueName: "jobs-$(stage)", delaySeconds: "$(delay)", tags: {stage: "$(stage)"}, policy: `+queuePolicy("$(jobs)"),
		setting("stage"), setting("delay"), ofQueue("jobs", ""))
	w.Annotate(jobs, adoptionPolicy, "adopt")
	w.WaitTerminal(jobs, invalid, "another value for spec.delaySeconds, which uses a substitution")
	w.WantCalls(anyWrite, 0)

	w.Patch(settings, `data: {delay: "5"}`)
	w.WaitReady(jobs)
	for path, want := range map[string]string{
		"queueName": "jobs-$(stage)", "delaySeconds": "$(delay)", "tags.stage": "$(stage)", "policy": "$(jobs)",
		"visibilityTimeout": "77",
	} {
		if got := jobs.Field("spec." + path); !strings.Contains(got, want) {
			t.Errorf("spec.%s is %s, want %s", path, got, want)
		}
	}
	w.WantIdle()
	w.WantCalls(awsproxy.Match{Operation: "SetQueueAttributes"}, 0)
	w.want("jobs-live", "theirs", "kept")
}

func TestAdoptionKeepsWhatOnlyLooksLikeAName(t *testing.T) {
	w := start(t)
	const text = "$(aws.region) $(stage) $(date)"
	_, err := w.sqs.CreateQueue(t.Context(), &sqs.CreateQueueInput{
		QueueName: new("jobs-live"), Attributes: map[string]string{"Policy": strings.Trim(queuePolicy("arn:aws:sqs:::"+text), "'")},
	})
	w.Must(err)
	w.settings("stage: live")
	jobs := w.queue("jobs", `queueName: "jobs-$(stage)"`, setting("stage"))
	w.Annotate(jobs, adoptionPolicy, "adopt")
	w.WaitReady(jobs)
	w.WantIdle()
	w.WantCalls(awsproxy.Match{Operation: "SetQueueAttributes"}, 0)
	w.want("jobs-live", "Policy", text)
}
