package suite

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// Creation is what CrashSafety must know about a kind whose id AWS picks.
type Creation struct {
	// Example is a file in services/<service>/examples/. Its last document is the subject.
	Example string
	// Count counts the live resources of the kind in the account, tagged or not. Those that
	// exist before the subject does are subtracted.
	Count func(ctx context.Context, cfg aws.Config) (int, error)
	// NotFound is AWS's answer to a read of a resource that it doesn't show yet. Unset, it is an empty reply.
	NotFound awsproxy.Error
	// Sweep deletes what an unconfirmed create made, as the stop tells the user to. Only a kind
	// that AWS offers no way to look for has one; no other may stop.
	Sweep func(ctx context.Context, cfg aws.Config) error
}

func loseReply(create awsproxy.Match) awsproxy.Rule {
	return awsproxy.Rule{Match: create, Times: 1, Effect: awsproxy.LoseReply()}
}

func (c Creation) invisibleAfter(create awsproxy.Match) awsproxy.Rule {
	effect := awsproxy.Empty()
	if c.NotFound.Code != "" {
		effect = awsproxy.Fail(c.NotFound)
	}
	return awsproxy.Rule{After: &create, Match: awsproxy.Match{Service: create.Service, Reads: true}, Times: 3, Effect: effect}
}

// creations makes an example's subject again and again, and counts its resources.
type creations struct {
	actor
	Creation
	subject Object
	// others is how many resources of the kind are not the subject's.
	others int
}

func (c creations) nextSubject() Object {
	o := Object{c.subject.DeepCopy()}
	if o.isIn(retained) {
		// Under the same name it would not create, but restore what the last case deleted.
		o.SetName(o.GetName() + "-" + strings.ToLower(rand.Text()))
	}
	return o
}

func (c creations) count() int {
	c.T.Helper()
	n, err := c.Count(c.T.Context(), c.AWS.Config)
	c.Must(err)
	return n - c.others
}

func (c creations) wantOneThenNone(o Object) {
	c.T.Helper()
	c.WaitFor(o, func() error {
		if c.Sweep != nil && o.Condition(Ready).Reason == "CreateUnconfirmed" {
			return nil
		}
		return wantCondition(o, Ready, metav1.ConditionTrue, "")
	})
	if o.Condition(Ready).Status != metav1.ConditionTrue {
		c.followAdvice(o)
	}
	if n := c.count(); n != 1 {
		c.T.Fatalf("%s is Ready, and AWS has %d resources", o, n)
	}
	c.Destroy(o)
	c.WaitGone(o)
	if n := c.count(); n != 0 {
		c.T.Fatalf("%s has gone, and AWS has %d resources", o, n)
	}
}

// followAdvice does what a CreateUnconfirmed stop says.
func (c creations) followAdvice(o Object) {
	c.T.Helper()
	if n := c.count(); n > 1 {
		c.T.Fatalf("%s has stopped, and AWS has %d resources", o, n)
	}
	c.Must(c.Sweep(c.T.Context(), c.AWS.Config))
	c.RunAdvice(o, "Delete in AWS what it made")
	c.WaitReady(o)
}
