package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/pkg/runtime/runtimetest"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/world"
)

// simulatedPatience is longer than anything that AWS takes, and than the runtime's slowest retry.
const simulatedPatience = 3 * time.Hour

// Simulation is a Scenario with no cluster and no waiting: the controllers run in the test's own process with their
// default flags, AWS takes its real time, and the clock jumps. Passes run only within Run and the Wait methods.
type Simulation struct {
	T   *testing.T
	AWS *moto.Account

	services   []parts.Service
	clock      runtimetest.Clock
	controller *runtimetest.Controller
	killed     atomic.Bool
	// instant is set while AWS is to take no time.
	instant atomic.Bool
	retryer aws.Retryer
}

// Simulate takes each service's resource.Service().
func Simulate(t *testing.T, services ...parts.Service) *Simulation {
	t.Helper()
	return SimulateWith(t, nil, services...)
}

// SimulateWith is Simulate with more flags for the controllers.
func SimulateWith(t *testing.T, flags []string, services ...parts.Service) *Simulation {
	t.Helper()
	needMock(t)
	s := &Simulation{T: t, services: services, retryer: aws.NopRetryer{}}
	server, err := sharedAWS()
	s.Must(err)
	s.AWS = server.NewAccountOn(fake.Clock{Now: s.clock.Now, Shorten: func(d time.Duration) time.Duration {
		if s.instant.Load() {
			return 0
		}
		return d
	}})
	t.Cleanup(func() { closeAccount(t, s.AWS) })
	for _, service := range services {
		needFake(t, s.AWS, service.Name)
	}
	s.controller, err = runtimetest.New(runtimetest.Config{
		Services: services, Namespace: "default", Account: s.AWS.ID, ClusterID: world.ClusterID, Clock: &s.clock,
		Flags: flags,
		AWS: func(service string) aws.Config {
			config := s.AWS.Config.Copy()
			config.Credentials = credentials.NewStaticCredentialsProvider(service+"-controller", "dummy", "")
			config.APIOptions = append(config.APIOptions, awsmiddleware.AddUserAgentKey(service+"-controller"))
			config.Retryer = func() aws.Retryer { return s.retryer }
			return config
		},
	})
	s.Must(err)
	return s
}

// letSDKRetry has the SDK retry as it does by default, but with no pause, which would go by the real clock.
func (s *Simulation) letSDKRetry() {
	s.retryer = retry.NewStandard(func(options *retry.StandardOptions) {
		options.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 0, nil })
	})
}

// Must ends the test if err is not nil.
func (s *Simulation) Must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// Apply creates the object of one YAML document.
func (s *Simulation) Apply(manifest string) Object {
	s.T.Helper()
	return only(s.T, s.ApplyAll(manifest))
}

// ApplyAll creates the objects of YAML documents. In them, ${account} stands for the account's id.
func (s *Simulation) ApplyAll(manifests string) []Object {
	s.T.Helper()
	objects, err := parseObjects(strings.ReplaceAll(manifests, "${account}", s.AWS.ID))
	s.Must(err)
	for _, o := range objects {
		s.Must(s.controller.Create(s.T.Context(), o.Unstructured))
	}
	return objects
}

// Patch applies a merge patch, written as YAML or JSON. In it, ${account} stands for the account's id.
func (s *Simulation) Patch(o Object, patch string) {
	s.T.Helper()
	s.Must(s.controller.Patch(s.T.Context(), o.Unstructured, mergePatch(s.T, strings.ReplaceAll(patch, "${account}", s.AWS.ID))))
}

// Annotate sets one annotation.
func (s *Simulation) Annotate(o Object, key, value string) {
	s.T.Helper()
	s.Patch(o, fmt.Sprintf("metadata: {annotations: {%q: %q}}", key, value))
}

// Delete asks for the objects' deletion.
func (s *Simulation) Delete(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Must(s.controller.Delete(s.T.Context(), o.Unstructured))
	}
}

// Restart has the controllers forget all that they hold in memory.
func (s *Simulation) Restart() { s.Must(s.controller.Restart()) }

// Kill is for a rule's effect. It ends the pass that is running as a crash would, and the controllers start afresh.
func (s *Simulation) Kill() {
	s.killed.Store(true)
	s.controller.Kill()
}

// WaitKilled runs passes up to the one that a rule kills, and no further.
func (s *Simulation) WaitKilled() {
	s.T.Helper()
	for deadline := s.clock.Now().Add(simulatedPatience); !s.killed.Swap(false); {
		if !s.step(deadline) {
			s.T.Fatal("the controller never reached the point at which it is killed")
		}
	}
}

// Refresh reads the object again.
func (s *Simulation) Refresh(o Object) error {
	return s.controller.Client.Get(s.T.Context(), client.ObjectKeyFromObject(o), o.Unstructured)
}

// Events returns those about an object, each as "Normal Created: created arn:...".
func (s *Simulation) Events(o Object) []string { return s.controller.Events(o) }

// Run lets time pass.
func (s *Simulation) Run(d time.Duration) {
	s.T.Helper()
	for deadline := s.clock.Now().Add(d); s.step(deadline); {
		continue
	}
}

func (s *Simulation) step(deadline time.Time) bool {
	s.T.Helper()
	stepped, err := s.controller.Step(s.T.Context(), deadline)
	s.Must(err)
	if problems := s.AWS.Fakes.Problems(); len(problems) > 0 {
		s.T.FailNow() // The clean-up lists them.
	}
	return stepped
}

// Eventually lets time pass until check returns nil. The passes that are due now come first.
func (s *Simulation) Eventually(check func() error) {
	s.T.Helper()
	s.Run(0)
	for deadline := s.clock.Now().Add(simulatedPatience); ; {
		err := check()
		if err == nil {
			return
		}
		if !s.step(deadline) {
			s.T.Fatalf("after %s: %v", simulatedPatience, err)
		}
	}
}

// WaitFor waits until check returns nil for the object as it then is. Each status must keep the rules for conditions.
func (s *Simulation) WaitFor(o Object, check func() error) {
	s.T.Helper()
	s.Eventually(func() error {
		s.T.Helper()
		s.Must(s.Refresh(o))
		s.Must(checkConditions(o.Conditions(), o.GetGeneration()))
		if err := check(); err != nil {
			return fmt.Errorf("%s: %w\nconditions: %s", o, err, o.Field("status.conditions"))
		}
		return nil
	})
}

// WaitReady waits until each object is Ready. It passes over plain Kubernetes objects.
func (s *Simulation) WaitReady(objects ...Object) {
	s.T.Helper()
	for _, o := range slices.DeleteFunc(slices.Clone(objects), func(o Object) bool { return o.service() == "" }) {
		s.WaitFor(o, func() error { return wantCondition(o, Ready, metav1.ConditionTrue, "") })
	}
}

// WaitNotReady waits until Ready is False for the reason, or for any if it is "", with a message that holds each text.
func (s *Simulation) WaitNotReady(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantCondition(o, Ready, metav1.ConditionFalse, reason, texts...) })
}

// WaitTerminal is WaitNotReady for an error that is terminal.
func (s *Simulation) WaitTerminal(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantTerminal(o, reason, texts) })
}

// WaitAdvisory waits for an advisory that holds each text.
func (s *Simulation) WaitAdvisory(o Object, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantCondition(o, Advisory, metav1.ConditionTrue, "", texts...) })
}

// WaitGone waits until each object has left the cluster.
func (s *Simulation) WaitGone(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Eventually(func() error { return s.gone(o) })
	}
}

func (s *Simulation) gone(o Object) error {
	if err := s.Refresh(o); !apierrors.IsNotFound(err) {
		return errors.Join(err, fmt.Errorf("%s still exists\nconditions: %s", o, o.Field("status.conditions")))
	}
	return nil
}

// WaitHits waits until a rule has affected n calls.
func (s *Simulation) WaitHits(rule *awsproxy.ActiveRule, n int) {
	s.T.Helper()
	waitHits(s, rule, n)
}

// WantIdle requires that the controllers look at AWS and write nothing to it, over two re-checks and a restart.
func (s *Simulation) WantIdle() {
	s.T.Helper()
	since := time.Now()
	s.Run(21 * time.Minute)
	s.Restart()
	s.Run(time.Minute)
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
	if len(s.AWS.Calls(awsproxy.Match{Reads: true, Since: since})) == 0 {
		s.T.Fatal("the controllers never looked at AWS")
	}
}

// WantCalls requires that exactly n of the controllers' AWS calls match.
func (s *Simulation) WantCalls(match awsproxy.Match, n int) {
	s.T.Helper()
	wantCalls(s.T, s.AWS, match, n)
}
