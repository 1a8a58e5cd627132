// Package substitutions_test simulates objects that take values from one another and from ConfigMaps.
package substitutions_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/ackord/ackord/services/iam/fakeiam"
	iamkinds "github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	sqskinds "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestMain(m *testing.M) { suite.Main(m, fakeiam.Service, fakesqs.Service) }

const (
	waiting  = "WaitingForReference"
	invalid  = "InvalidSpec"
	arnField = "status.ackResourceMetadata.arn"
	trust    = `assumeRolePolicyDocument: '{"Version": "2012-10-17", "Statement": [` +
		`{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}', `
)

var anyWrite = awsproxy.Match{Writes: true}

type world struct {
	*suite.Simulation
	sqs *sqs.Client
}

func start(t *testing.T) world {
	t.Parallel()
	s := suite.Simulate(t, sqskinds.Service(), iamkinds.Service())
	return world{s, sqs.NewFromConfig(s.AWS.Config)}
}

// object takes the fields of spec, and each declaration, in YAML's flow style.
func (w world) object(service, kind, name, spec string, declared ...string) suite.Object {
	w.T.Helper()
	if len(declared) > 0 {
		spec += ", substitutions: {" + strings.Join(declared, ", ") + "}"
	}
	return w.Apply(fmt.Sprintf("{apiVersion: %s.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}",
		service, kind, name, spec))
}

func (w world) queue(name, spec string, declared ...string) suite.Object {
	w.T.Helper()
	return w.object("sqs", "Queue", name, spec, declared...)
}

func (w world) settings(data string) suite.Object {
	w.T.Helper()
	return w.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {" + data + "}}")
}

// setting declares a key of the ConfigMap under its own name.
func setting(key string) string {
	return fmt.Sprintf("%s: {configMapKeyRef: {name: settings, key: %[1]s}}", key)
}

// ofQueue declares a field of a Queue under the Queue's name. An empty path is the ARN.
func ofQueue(name, path string) string {
	return fmt.Sprintf("%s: {objectFieldRef: {service: sqs, kind: Queue, name: %[1]s, fieldPath: %q}}", name, path)
}

func allowing(resource string) string {
	return `'{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "` + resource + `"}]}'`
}

func queuePolicy(resource string) string {
	return strings.Replace(allowing(resource), `"Action"`, `"Principal": {"Service": "sns.amazonaws.com"}, "Action"`, 1)
}

// inAWS returns a queue's attributes and tags together.
func (w world) inAWS(name string) map[string]string {
	w.T.Helper()
	ctx := w.T.Context()
	found, err := w.sqs.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: &name})
	w.Must(err)
	all, err := w.sqs.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: found.QueueUrl, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	w.Must(err)
	tags, err := w.sqs.ListQueueTags(ctx, &sqs.ListQueueTagsInput{QueueUrl: found.QueueUrl})
	w.Must(err)
	for key, value := range tags.Tags {
		all.Attributes[key] = value
	}
	return all.Attributes
}

// want requires that an attribute or a tag of a queue comes to hold a text.
func (w world) want(queue, key, text string) {
	w.T.Helper()
	w.Eventually(func() error {
		if got := w.inAWS(queue)[key]; !strings.Contains(got, text) {
			return fmt.Errorf("%s of %s is %q, want it to hold %q", key, queue, got, text)
		}
		return nil
	})
}

func (w world) wantQueues(want string) {
	w.T.Helper()
	list, err := w.sqs.ListQueues(w.T.Context(), nil)
	w.Must(err)
	var names []string
	for _, url := range list.QueueUrls {
		names = append(names, url[strings.LastIndex(url, "/")+1:])
	}
	if got := strings.Join(names, " "); got != want {
		w.T.Fatalf("AWS has the queues %q, want %q", got, want)
	}
}
