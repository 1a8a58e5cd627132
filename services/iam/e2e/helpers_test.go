package iam_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

const trustEC2 = `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}`

var manifest = suite.Manifests("iam")

func role(name, more string) string {
	return manifest("Role", name, fmt.Sprintf("name: %s, assumeRolePolicyDocument: '%s', %s", name, trustEC2, more))
}

func policy(name, more string) string {
	return manifest("Policy", name, fmt.Sprintf("name: %s, policyDocument: '%s', %s", name, allow("s3:GetObject"), more))
}

func simulate(t *testing.T) *suite.Simulation { return suite.Simulate(t, resource.Service()) }

func client(s *suite.Simulation) *iam.Client { return iam.NewFromConfig(s.AWS.Config) }

type reader = func(context.Context, aws.Config, suite.Object) (string, error)

func wantInAWS(s *suite.Simulation, read reader, o suite.Object, want string) {
	s.T.Helper()
	if got, err := read(s.T.Context(), s.AWS.Config, o); err != nil || got != want {
		s.T.Fatalf("for %s, AWS has %q (%v), want %q", o, got, err, want)
	}
}

func wantGone(s *suite.Simulation, read reader, o suite.Object) {
	s.T.Helper()
	s.WaitGone(o)
	if got, err := read(s.T.Context(), s.AWS.Config, o); !errors.Is(err, suite.ErrAbsent) {
		s.T.Fatalf("%s has gone, and AWS has %q (%v)", o, got, err)
	}
}

func edit(s *suite.Simulation, o suite.Object, patch string) {
	s.T.Helper()
	s.Patch(o, patch)
	s.WaitReady(o)
}
