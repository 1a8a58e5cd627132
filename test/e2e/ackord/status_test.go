package ackord

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/pkg/runtime/parts"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	queues "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestStatusPrintsWhatItsPageShows(t *testing.T) {
	t.Parallel()
	s := suite.Simulate(t, queues.Service(), sns.Service())
	_, err := sqs.NewFromConfig(s.AWS.Config).CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("shipping")})
	s.Must(err)
	subscription := func(name, queue string) string {
		return object("sns", "Subscription", name, "",
			"protocol: sqs, topicRef: {from: {name: orders}}, queueRef: {from: {name: "+queue+"}}")
	}
	objects := s.ApplyAll(object("sns", "Topic", "orders", "", "name: orders") + queue("shipping", "") +
		queue("billing", `tags: {from: "$(topic)"}, `+
			`substitutions: {topic: {objectFieldRef: {service: sns, kind: Topic, name: orders}}}`) +
		subscription("shipping", "shipping") + subscription("billing", "biling"))
	s.Run(2 * time.Minute)

	calls := len(s.AWS.Calls(awsproxy.Match{}))
	namespace := objects[0].GetNamespace()
	out := s.Ackord("", "status", "-n", namespace)
	s.WantCalls(awsproxy.Match{}, calls)
	_, page, _ := strings.Cut(readFile(t, "../../../docs/status.md"), "$ ackord status -n shop\n")
	page, _, _ = strings.Cut(page, "```")
	// Conditions carry the real time, and the simulation has its own.
	age := regexp.MustCompile(`  for \w+`)
	got := strings.ReplaceAll(out.Stdout+out.Stderr, namespace, "shop")
	if diff := cmp.Diff(age.ReplaceAllString(page, ""), age.ReplaceAllString(got, "")); diff != "" {
		t.Errorf("(-page +got):\n%s\n%s", diff, got)
	}
}

func TestTheCommandsThatStatusGivesGoOn(t *testing.T) {
	t.Parallel()
	s := suite.Prepare(t, "sqs")
	_, err := sqs.NewFromConfig(s.AWS.Config).CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: new("taken")})
	s.Must(err)
	from := func(name string) string {
		return name + ": {objectFieldRef: {service: sqs, kind: Queue, name: " + name + "}}, "
	}
	objects := s.ApplyAll(queue("taken", "") +
		object("sqs", "Queue", "paused", `annotations: {services.k8s.aws/paused: "true"}`, "queueName: paused") +
		queue("last", `tags: {all: "$(taken) $(paused) $(team)"}, substitutions: {`+from("taken")+from("paused")+
			"team: {configMapKeyRef: {name: settings, key: team}}}"))
	s.Kubectl("create", "role", "viewer", "--verb=list", "--resource=queues.sqs.services.k8s.aws")
	s.Kubectl("create", "rolebinding", "viewer", "--role=viewer", "--user=viewer")

	var report struct {
		RootCauses []struct {
			Name, Reason string
			HoldsUp      int
			Commands     []struct{ Command string }
		}
	}
	causesAre := func(want string) {
		t.Helper()
		s.Eventually(func() error {
			var stdout, stderr strings.Builder
			cli.Run(t.Context(), cli.Environment{Services: []parts.Service{queues.Service()}, Out: &stdout, Err: &stderr},
				[]string{"status", "--kubeconfig", s.World.Kubeconfig, "-n", s.Namespace, "--as", "viewer", "-o", "json"})
			report.RootCauses = nil
			err, got := json.Unmarshal([]byte(stdout.String()), &report), ""
			for _, cause := range report.RootCauses {
				got += fmt.Sprintf("%s is %s for %d. ", cause.Name, cause.Reason, cause.HoldsUp)
			}
			if err != nil || got != want {
				return fmt.Errorf("got %q, want %q: %s%s", got, want, &stdout, &stderr)
			}
			return nil
		})
	}
	// The first command of each cause is run, and all those that only look.
	followAdvice := func() {
		t.Helper()
		for _, cause := range report.RootCauses {
			for i, offer := range cause.Commands {
				if i == 0 || !strings.HasPrefix(offer.Command, "kubectl edit") {
					_, err := s.World.Shell(t.Context(), offer.Command, "TEAM_VALUE=web")
					s.Must(err)
				}
			}
		}
	}
	causesAre("sqs is NoReport for 3. ")
	followAdvice()
	s.Start()
	causesAre("settings is Missing for 1. taken is NotOwned for 1. paused is Paused for 1. ")
	followAdvice()
	s.WaitReady(objects...)
	causesAre("")
}
