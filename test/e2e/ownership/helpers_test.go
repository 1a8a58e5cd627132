package ownership_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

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
