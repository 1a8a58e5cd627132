// Package ackord tests the ackord command.
package ackord

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/dynamodb/fakedynamodb"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/secretsmanager/fakesecretsmanager"
	"github.com/ackord/ackord/services/sns/fakesns"
	"github.com/ackord/ackord/services/sqs/fakesqs"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Main(m,
		fakeapigatewayv2.Service,
		fakedynamodb.Service,
		fakeiam.Service,
		fakesecretsmanager.Service,
		fakesns.Service,
		fakesqs.Service,
	)
}

// want fails the test unless the command ended with a code, and printed each text.
func want(t *testing.T, out suite.Output, code int, texts ...string) {
	t.Helper()
	var missing []string
	for _, text := range texts {
		if !strings.Contains(out.Stdout+out.Stderr, text) {
			missing = append(missing, text)
		}
	}
	if out.Code != code || len(missing) > 0 {
		t.Fatalf("exit code %d, want %d; missing %q in:\n%s%s", out.Code, code, missing, out.Stdout, out.Stderr)
	}
}

// wantNo fails the test if the command printed any of the texts.
func wantNo(t *testing.T, out suite.Output, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(out.Stdout+out.Stderr, text) {
			t.Fatalf("%q is in:\n%s%s", text, out.Stdout, out.Stderr)
		}
	}
}
