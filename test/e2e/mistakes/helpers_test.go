// Package mistakes_test makes the slips that a team makes, with default settings, and finds nothing lost or doubled.
package mistakes_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/kms/fakekms"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestMain(m *testing.M) {
	suite.Main(m, fakedynamodb.Service, fakeec2.Service, fakeiam.Service, fakekms.Service, fakesqs.Service)
}

const (
	prefix = "services.k8s.aws/"
	arn    = "status.ackResourceMetadata.arn"
	table  = "tableName: orders, billingMode: PAY_PER_REQUEST, keySchema: [{attributeName: id, keyType: HASH}], " +
		"attributeDefinitions: [{attributeName: id, attributeType: S}]"
)

// manifest takes a kind such as sqs/Queue, and annotations such as "read-only: 'true'".
func manifest(kind, name, spec string, annotations ...string) string {
	service, kind, _ := strings.Cut(kind, "/")
	var entries strings.Builder
	for _, annotation := range annotations {
		entries.WriteString(prefix + annotation + ", ")
	}
	return fmt.Sprintf("apiVersion: %s.services.k8s.aws/v1alpha1\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s}\n",
		service, kind, name, &entries, spec)
}

func ready(s *suite.Scenario, kind, name, spec string, annotations ...string) suite.Object {
	s.T.Helper()
	o := s.Apply(manifest(kind, name, spec, annotations...))
	s.WaitReady(o)
	return o
}

// wantWrites requires exactly these operations since a time.
func wantWrites(s *suite.Scenario, since time.Time, want ...string) {
	s.T.Helper()
	var got []string
	for _, call := range s.AWS.Calls(awsproxy.Match{Writes: true, Since: since}) {
		got = append(got, call.Operation)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.T.Fatalf("the writes to AWS are %v, want %v", got, want)
	}
}
