package life

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// A life is one kind's test, in an account of its own.
type life struct {
	*suite.Simulation
	*cast
	service string
	kind    *parts.Kind
	story   story

	// made holds what the kind needs, by service/Kind. No controller looks at those any more.
	made map[string]suite.Object
	// network holds the ids that EC2 has given, by request.
	network map[string][]string
	// reads holds the calls of the latest idle pass.
	reads []awsproxy.Call
	// corrected is the story's correction of moto.
	corrected awsproxy.Effect
}

func (c *cast) start(t *testing.T, service string, kind *parts.Kind) *life {
	l := &life{
		cast: c, service: service, story: c.plans[service].Kinds[kind.Name],
		made: map[string]suite.Object{}, network: map[string][]string{},
	}
	// Kinds that only observe are confirmed, as a config would, so that they can make what is needed.
	services := slices.Clone(c.services)
	for i, s := range services {
		services[i].Kinds = nil
		for _, original := range s.Kinds {
			confirmed := *original
			confirmed.ObserveOnly = ""
			if services[i].Kinds = append(services[i].Kinds, &confirmed); original == kind {
				l.kind = &confirmed
			}
		}
	}
	l.Simulation = suite.Simulate(t, services...)
	for pattern, replacement := range c.plans[service].Amend {
		l.AWS.Add(awsproxy.Rule{Effect: awsproxy.Rewrite(pattern, replacement)})
	}
	l.corrected = l.correction(l.story.Correction)
	l.AWS.Add(awsproxy.Rule{Effect: l.corrected})
	if l.story.Missing != "" {
		l.AWS.Add(awsproxy.Rule{Effect: l.answerCrashedRead})
	}
	l.Apply("{apiVersion: v1, kind: Secret, metadata: {name: secret}, stringData: {value: Not-a-real-password-1}}")
	return l
}

func (l *life) answerCrashedRead(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	reply := next(call)
	if call.Header.Get(operationHeader) == l.kind.Read.Operation && reply.Status == http.StatusInternalServerError {
		return call.Fail(awsproxy.Error{Status: http.StatusNotFound, Code: l.story.Missing})
	}
	return reply
}

func (l *life) apply() suite.Object {
	return l.Apply(l.manifest(l.service, l.kind.Name))
}

// manifest makes what a kind needs, and returns an object of it.
func (l *life) manifest(service, kind string) string {
	s, known := l.plans[service].Kinds[kind]
	if !known {
		l.T.Fatalf("%s.yaml has no %s to make", service, kind)
	}
	return fmt.Sprintf(`{apiVersion: %s.services.k8s.aws/v1alpha1, kind: %s, metadata: {name: orders}, spec: %s}`,
		service, kind, l.expand(service, string(s.Spec)))
}

// need makes a resource once, and leaves it in AWS without its object.
func (l *life) need(service, kind string) suite.Object {
	if other, name, qualified := strings.Cut(kind, "/"); qualified {
		service, kind = other, name
	}
	if o, made := l.made[service+"/"+kind]; made {
		return o
	}
	o := l.Apply(l.manifest(service, kind))
	l.waitReady(o)
	l.made[service+"/"+kind] = suite.Object{Unstructured: o.DeepCopy()}
	l.Annotate(o, "services.k8s.aws/read-only", "true")
	l.Delete(o)
	l.WaitGone(o)
	return l.made[service+"/"+kind]
}

var placeholder = regexp.MustCompile(`\$\{[\w/.]+\}`)

func (l *life) expand(service, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.Trim(match, "${}")
		kind, path, isField := strings.Cut(name, ".")
		if !isField {
			return l.given(name)
		}
		if path == "arn" {
			path = string(parts.PathARN)
		}
		o := l.need(service, kind)
		if o.Field(path) == "" {
			l.T.Fatalf("%s has no %s: %s", o, path, o.Field("status"))
		}
		return o.Field(path)
	})
}

// given returns what needs no kind to make it. The network is that of moto's default VPC.
func (l *life) given(name string) string {
	switch name {
	case "account":
		return l.AWS.ID
	case "role":
		return l.AWS.RoleARN("orders")
	case "vpc":
		return l.ec2IDs("DescribeSubnets", "vpc")[0]
	case "subnet":
		return l.ec2IDs("DescribeSubnets", "subnet")[0]
	case "otherSubnet":
		return l.ec2IDs("DescribeSubnets", "subnet")[1]
	case "securityGroup":
		return l.ec2IDs("CreateSecurityGroup&GroupName=one&GroupDescription=one", "sg")[0]
	case "otherSecurityGroup":
		return l.ec2IDs("CreateSecurityGroup&GroupName=other&GroupDescription=other", "sg")[0]
	case "usEastLogGroup":
		return l.usEastLogGroup()
	case "instance":
		return l.ec2IDs("RunInstances&ImageId=ami-12345678&MinCount=1&MaxCount=1", "i")[0]
	}
	l.T.Fatalf("nothing is called ${%s}", name)
	return ""
}
