package ownership_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	ownerTag = "services.k8s.aws:owner"
	adopted  = "ACK.Adopted"
)

// notes holds annotations, or adoption fields.
type notes map[string]string

func (n notes) String() string {
	text, _ := json.Marshal(map[string]string(n)) // Strings always encode.
	return string(text)
}

func adopt(fields notes) notes {
	return notes{"adoption-policy": "adopt", "adoption-fields": fields.String()}
}

// apply applies an object of a kind such as sqs/Queue. The annotations lack their prefix, and spec may be empty.
func apply(s *suite.Scenario, kind, name string, annotations notes, spec string) suite.Object {
	s.T.Helper()
	service, kind, _ := strings.Cut(kind, "/")
	prefixed := notes{}
	for key, value := range annotations {
		prefixed[prefix+key] = value
	}
	manifest := fmt.Sprintf("apiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, annotations: %s}\n", service, kind, name, prefixed)
	if spec != "" {
		manifest += "spec: " + spec
	}
	return s.Apply(manifest)
}

func wantNoWrite(s *suite.Scenario, since time.Time) {
	s.T.Helper()
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func wantField(s *suite.Scenario, o suite.Object, path, want string) {
	s.T.Helper()
	if got := o.Field(path); got != want {
		s.T.Errorf("%s has %s = %s, want %s", o, path, got, want)
	}
}

func wantAdopted(s *suite.Scenario, o suite.Object) {
	s.T.Helper()
	s.WaitReady(o)
	suite.WantAdopted(s.T, o)
}

// queue is one that was made outside Kubernetes, with a visibility timeout of 45.
type queue struct {
	*suite.Scenario
	client *sqs.Client
	url    string
}

func makeQueue(s *suite.Scenario, name string, tags map[string]string) queue {
	s.T.Helper()
	client := sqs.NewFromConfig(s.AWS.Config)
	out, err := client.CreateQueue(s.T.Context(), &sqs.CreateQueueInput{QueueName: &name, Tags: tags, Attributes: map[string]string{"VisibilityTimeout": "45"}})
	s.Must(err)
	return queue{s, client, *out.QueueUrl}
}

func (q queue) attribute(name sqstypes.QueueAttributeName) (string, error) {
	out, err := q.client.GetQueueAttributes(q.T.Context(), &sqs.GetQueueAttributesInput{QueueUrl: &q.url, AttributeNames: []sqstypes.QueueAttributeName{name}})
	if err != nil {
		return "", err
	}
	return out.Attributes[string(name)], nil
}

func (q queue) wantTimeout(want string) {
	q.T.Helper()
	if got, err := q.attribute("VisibilityTimeout"); got != want {
		q.T.Errorf("the visibility timeout is %q (%v), want %s", got, err, want)
	}
}

func (q queue) wantTag(key, want string) {
	q.T.Helper()
	out, err := q.client.ListQueueTags(q.T.Context(), &sqs.ListQueueTagsInput{QueueUrl: &q.url})
	q.Must(err)
	if out.Tags[key] != want {
		q.T.Errorf("the tags are %v, want %s=%s", out.Tags, key, want)
	}
}

func (q queue) deleteOutside() {
	q.T.Helper()
	_, err := q.client.DeleteQueue(q.T.Context(), &sqs.DeleteQueueInput{QueueUrl: &q.url})
	q.Must(err)
}

func errorUnless(holds bool, message string) error {
	if holds {
		return nil
	}
	return errors.New(message)
}
