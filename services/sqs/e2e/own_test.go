package sqs_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// ownRun is this test program run as a user would, with the scenario as that user's cluster and account.
type ownRun struct {
	*exec.Cmd
	s      *suite.Scenario
	output bytes.Buffer
}

func startOwn(s *suite.Scenario, kubeContext, account string) *ownRun {
	s.T.Helper()
	self, err := os.Executable()
	s.Must(err)
	r := &ownRun{s: s}
	r.Cmd = exec.CommandContext(s.T.Context(), self, "-test.v", "-test.run=TestExamples/queue.yaml|TestThePolicyCheck", "-own-context="+kubeContext, "-own-account="+account)
	r.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "AWS_") }),
		"KUBECONFIG="+s.World.Kubeconfig, "AWS_ENDPOINT_URL="+s.AWS.URL, "AWS_REGION="+moto.Region,
		"AWS_ACCESS_KEY_ID=user", "AWS_SECRET_ACCESS_KEY=dummy", "AWS_EC2_METADATA_DISABLED=true",
		"AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull)
	r.Stdout, r.Stderr = &r.output, &r.output
	s.Must(r.Start())
	return r
}

func (r *ownRun) want(passes bool, texts ...string) {
	r.s.T.Helper()
	err := r.Wait()
	if (err == nil) != passes || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.output.String(), text) }) {
		r.s.T.Fatalf("the run ended with %v; want it to pass (%t) and print %q:\n%s", err, passes, texts, &r.output)
	}
}

const localContext = "envtest"

func TestTheSwitchToAUsersOwnAccountRefusesMistakes(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	startOwn(s, localContext, "").want(false, "name both a context and an account")
	startOwn(s, "", s.AWS.ID).want(false, "name both a context and an account")
	startOwn(s, localContext, "111122223333").want(false, "are for the account "+s.AWS.ID+", not 111122223333")
	startOwn(s, "mistyped", s.AWS.ID).want(false, "mistyped")
	startOwn(s, localContext, s.AWS.ID).want(false, "which these tests did not install")
	s.WantCalls(awsproxy.Match{Writes: true}, 0)
}

func TestTheSwitchToAUsersOwnAccountLeavesNothingBehind(t *testing.T) {
	suite.Repeats(t, "TestExamples, through the switch")
	t.Parallel()
	s := suite.PrepareAlone(t, "sqs")
	client := sqs.NewFromConfig(s.AWS.Config)
	users, err := client.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("orders")})
	s.Must(err)

	startOwn(s, localContext, s.AWS.ID).want(true, "--- PASS: TestExamples/queue.yaml", "--- SKIP: TestThePolicyCheck")

	drift := awsproxy.Match{Operation: "SetQueueAttributes", Contains: `"VisibilityTimeout":"5"`}
	s.AWS.Add(awsproxy.Rule{Match: drift, Times: 1, Effect: awsproxy.Fail(awsproxy.Error{Code: "AccessDenied"})})
	startOwn(s, localContext, s.AWS.ID).want(false, "AccessDenied")

	running := make(chan *ownRun, 1)
	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateQueue"}, Times: 1, Effect: awsproxy.After(func() {
		if err := (<-running).Process.Signal(os.Interrupt); err != nil {
			t.Error(err)
		}
	})})
	interrupted := startOwn(s, localContext, s.AWS.ID)
	running <- interrupted
	interrupted.want(false, "interrupted")

	names := map[string]bool{}
	for _, call := range s.AWS.Calls(awsproxy.Match{Operation: "CreateQueue"}) {
		names[regexp.MustCompile(`"e2e-\w+-orders"`).FindString(call.Text())] = true
	}
	if len(names) != 3 || names[""] {
		t.Errorf("three runs created %v", names)
	}
	s.WantCalls(awsproxy.Match{Contains: *users.QueueUrl}, 0)
	queues, err := client.ListQueues(t.Context(), nil)
	s.Must(err)
	if !slices.Equal(queues.QueueUrls, []string{*users.QueueUrl}) {
		t.Errorf("the account has %q, want only the user's queue", queues.QueueUrls)
	}
	if phases := s.Kubectl("get", "namespaces", "--selector=ackord-e2e", "-o=jsonpath={..phase}"); strings.Contains(phases, "Active") {
		t.Errorf("the runs' namespaces are %s", phases)
	}
}
