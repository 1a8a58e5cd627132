// Package ackord tests the ackord command.
package ackord

import (
	"os"
	"path/filepath"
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

// This reads the source, since linking every service would have a change to any one run the package again.
func TestTheCommandHasEveryShippedService(t *testing.T) {
	source, err := os.ReadFile("../../../cmd/ackord/main.go")
	configs, _ := filepath.Glob("../../../services/*/README.md")
	if err != nil || len(configs) == 0 {
		t.Fatalf("%d services, and %v", len(configs), err)
	}
	for _, config := range configs {
		if service := filepath.Base(filepath.Dir(config)); !strings.Contains(string(source), "\t"+service+".Service(),") {
			t.Errorf("cmd/ackord lacks %s", service)
		}
	}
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
