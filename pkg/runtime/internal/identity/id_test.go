package identity

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestID(t *testing.T) {
	for _, c := range []struct{ kind, identity, arn, want string }{
		{"VPC", "status.vpcID=vpc-1", "arn", "vpc-1"},
		{"Route", "spec.apiID=a status.routeID=r", "", "r"},
		{"Route", "spec.apiID=a status.routeID=", "", ""},
		{"Provider", "spec.url=example.com", "arn", "example.com"},
		{"Addon", "spec.clusterName=prod spec.name=dns", "arn", "dns"},
		{"Stage", "spec.apiID=a spec.stageName=live", "", "live"},
		{"Subscription", "spec.topicARN=t spec.endpoint=e", "arn", "arn"},
		{"URL", "spec.functionName=f spec.qualifier=live spec.registry=", "", "f/live"},
		{"Queue", "spec.queueName=", "arn", "arn"}, // ACK's status has no identity.
	} {
		kind, fields := &parts.Kind{Name: c.kind}, map[string]string{}
		for field := range strings.FieldsSeq(c.identity) {
			path, value, _ := strings.Cut(field, "=")
			kind.Identity, fields[path] = append(kind.Identity, parts.Path(path)), value
		}
		if got := ID(kind, fields, c.arn); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.kind, c.identity, got, c.want)
		}
	}
}
