// Package guards_test makes ordinary slips in what is meant to keep resources safe, and finds that each fails closed.
package guards_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/services/ecr/fakeecr"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestMain(m *testing.M) { suite.Main(m, fakeecr.Service, fakesqs.Service) }

const prefix = "services.k8s.aws/"

var (
	anyWrite    = awsproxy.Match{Service: "sqs", Writes: true}
	deleteQueue = awsproxy.Match{Operation: "DeleteQueue"}
)

// queue takes more fields of metadata and of spec. In them, ~ stands for the prefix of annotations.
func queue(s *suite.Scenario, name, metadata, spec string) suite.Object {
	s.T.Helper()
	return s.Apply(fmt.Sprintf("{apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: {name: %[1]s, %[2]s}, spec: {queueName: %[1]s, %[3]s}}",
		name, strings.ReplaceAll(metadata, "~", prefix), spec))
}

func readyQueue(s *suite.Scenario, name, metadata, spec string) suite.Object {
	s.T.Helper()
	o := queue(s, name, metadata, spec)
	s.WaitReady(o)
	return o
}
