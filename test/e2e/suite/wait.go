package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/world"
)

const (
	// patience is generous, since tests share their cores with compilers. It measures nothing.
	patience = 90 * time.Second
	// Most waits are short, and the looks of the long ones cost the API server more than the controllers do.
	firstPoll, pollInterval = 40 * time.Millisecond, 250 * time.Millisecond
)

// Eventually waits until check returns nil.
func (s *Scenario) Eventually(check func() error) {
	s.T.Helper()
	patience, pollInterval := patience, pollInterval
	if own != nil {
		patience, pollInterval = ownPatience, time.Second
	}
	deadline := time.Now().Add(patience)
	for pause := firstPoll; ; pause = min(pause*3/2, pollInterval) {
		if own != nil && own.interrupted.Err() != nil {
			s.T.Fatal("interrupted")
		}
		err := check()
		if err == nil {
			return
		}
		if slices.ContainsFunc(s.Controllers(), (*world.Controller).Crashed) {
			s.T.Fatalf("a controller exited while the test waited: %v", err)
		}
		if time.Now().After(deadline) {
			s.T.Fatalf("after %s: %v", patience, err)
		}
		time.Sleep(pause)
	}
}

// Consistently requires check to return nil throughout several resync periods.
func (s *Scenario) Consistently(check func() error) {
	s.T.Helper()
	for deadline := time.Now().Add(rechecks * world.ResyncPeriod); time.Now().Before(deadline); time.Sleep(pollInterval) {
		s.Must(check())
	}
}

// observe refreshes the object, and ends the test if its conditions break a rule.
func (s *Scenario) observe(o Object) error {
	s.T.Helper()
	if err := s.Refresh(o); err != nil {
		return err
	}
	if o.service() == "" {
		return nil
	}
	if err := errors.Join(checkConditions(o.Conditions(), o.GetGeneration()), checkKstatus(o)); err != nil {
		s.T.Fatalf("%s: %v\nconditions: %s", o, err, o.Field("status.conditions"))
	}
	return nil
}

// WaitFor waits until the object's conditions are of its current generation, and check returns nil.
func (s *Scenario) WaitFor(o Object, check func() error) {
	s.T.Helper()
	s.Eventually(func() error {
		s.T.Helper()
		if err := s.observe(o); err != nil {
			return fmt.Errorf("%s: %w", o, err)
		}
		err := fmt.Errorf("no status for generation %d", o.GetGeneration())
		if o.Condition(Ready).ObservedGeneration == o.GetGeneration() {
			err = check()
		}
		if err != nil {
			return fmt.Errorf("%s: %w\nconditions: %s", o, err, o.Field("status.conditions"))
		}
		return nil
	})
}

// WaitReady waits until each object is Ready. It passes over plain Kubernetes objects.
func (s *Scenario) WaitReady(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		if o.service() != "" {
			s.WaitFor(o, func() error { return wantCondition(o, Ready, metav1.ConditionTrue, "") })
		}
	}
}

// WaitNotReady waits until Ready is False for the reason, or for any if it is "", with a message that holds each text.
func (s *Scenario) WaitNotReady(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantCondition(o, Ready, metav1.ConditionFalse, reason, texts...) })
}

// WaitTerminal is WaitNotReady for an error that is terminal.
func (s *Scenario) WaitTerminal(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantTerminal(o, reason, texts) })
}

func wantTerminal(o Object, reason string, texts []string) error {
	return errors.Join(
		wantCondition(o, Ready, metav1.ConditionFalse, reason, texts...),
		wantCondition(o, Terminal, metav1.ConditionTrue, ""))
}

// WaitAdvisory waits for an advisory that holds each text.
func (s *Scenario) WaitAdvisory(o Object, texts ...string) {
	s.T.Helper()
	s.WaitFor(o, func() error { return wantCondition(o, Advisory, metav1.ConditionTrue, "", texts...) })
}

func wantCondition(o Object, conditionType string, status metav1.ConditionStatus, reason string, texts ...string) error {
	c := o.Condition(conditionType)
	if c.Status != status || (reason != "" && c.Reason != reason) || !containsAll(c.Message, texts) {
		return fmt.Errorf("want %s=%s with reason %q and a message that holds %q", conditionType, status, reason, texts)
	}
	return nil
}

func containsAll(message string, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(message, text) })
}

// WaitGone waits until each object has left the cluster.
func (s *Scenario) WaitGone(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Eventually(func() error {
			s.T.Helper()
			switch err := s.observe(o); {
			case apierrors.IsNotFound(err):
				return nil
			case err != nil:
				return err
			default:
				return fmt.Errorf("%s still exists\nconditions: %s", o, o.Field("status.conditions"))
			}
		})
	}
}

// WaitWarning waits for a Warning Event with the reason, or with any if it is "", whose message holds each text.
func (s *Scenario) WaitWarning(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.waitEvent(o, corev1.EventTypeWarning, reason, texts)
}

// WaitEvent is WaitWarning for a Normal Event.
func (s *Scenario) WaitEvent(o Object, reason string, texts ...string) {
	s.T.Helper()
	s.waitEvent(o, corev1.EventTypeNormal, reason, texts)
}

func (s *Scenario) waitEvent(o Object, eventType, reason string, texts []string) {
	s.T.Helper()
	s.Eventually(func() error {
		var others []string
		for _, event := range s.Events(o) {
			if event.Type == eventType && (reason == "" || event.Reason == reason) && containsAll(event.Message, texts) {
				return nil
			}
			others = append(others, event.Type+" "+event.Reason+": "+event.Message)
		}
		return fmt.Errorf("%s has no %s Event %s that holds %q, only %q", o, eventType, reason, texts, others)
	})
}

// WaitHits waits until a rule of either proxy has affected n calls.
func (s *Scenario) WaitHits(rule interface{ Hits() int }, n int) {
	s.T.Helper()
	waitHits(s, rule, n)
}

func waitHits(r rig, rule interface{ Hits() int }, n int) {
	r.Eventually(func() error {
		if hits := rule.Hits(); hits < n {
			return fmt.Errorf("the rule affected %d calls, want %d", hits, n)
		}
		return nil
	})
}

// WaitKilled waits until a rule has killed the scenario's first controller.
func (s *Scenario) WaitKilled() {
	s.T.Helper()
	s.Eventually(func() error {
		if s.Controller.Running() {
			return errors.New("the controller never reached the point at which it is killed")
		}
		return nil
	})
}

// WantCalls requires that exactly n of the controllers' AWS calls match.
func (s *Scenario) WantCalls(match awsproxy.Match, n int) {
	s.T.Helper()
	wantCalls(s.T, s.AWS, match, n)
}

func wantCalls(t *testing.T, account *moto.Account, match awsproxy.Match, n int) {
	t.Helper()
	if calls := account.Calls(match); len(calls) != n {
		t.Fatalf("got %d AWS calls, want %d:%s", len(calls), n, lastLines(calls, 10))
	}
}
