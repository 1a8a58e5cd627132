package lambda_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/services/lambda/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	role     = "arn:aws:iam::111122223333:role/worker"
	key      = "arn:aws:kms:us-west-2:111122223333:key/11111111-2222-3333-4444-555555555555"
	notFound = "ResourceNotFoundException"
)

var (
	createFunction      = awsproxy.Match{Operation: "CreateFunction"}
	getFunction         = awsproxy.Match{Operation: "GetFunction"}
	updateCode          = awsproxy.Match{Operation: "UpdateFunctionCode"}
	updateConfiguration = awsproxy.Match{Operation: "UpdateFunctionConfiguration"}
	publishVersion      = awsproxy.Match{Operation: "PublishVersion"}
	writes              = awsproxy.Match{Service: "lambda", Writes: true}
)

func simulate(t *testing.T) *suite.Simulation {
	t.Helper()
	t.Parallel()
	return suite.Simulate(t, resource.Service())
}

var manifest = suite.Manifests("lambda")

func zipFile(content string) string {
	return "zipFile: '" + base64.StdEncoding.EncodeToString([]byte(content)) + "'"
}

func function(more string) string {
	return manifest("Function", "main", "name: main, runtime: python3.13, handler: app.handler, role: '"+role+
		"', code: {"+zipFile("one")+"}, "+more)
}

func applyFunction(s *suite.Simulation, more string) suite.Object { return s.Apply(function(more)) }

// withTwoVersions makes the function main, with the versions 1 and 2.
func withTwoVersions(s *suite.Simulation) {
	s.T.Helper()
	edit(s, s.ApplyReady(function("publish: true")), "code: {"+zipFile("two")+"}")
}

// settle waits until the object is Ready, and requires that it was never stalled on the way.
func settle(s *suite.Simulation, o suite.Object) {
	s.T.Helper()
	s.WaitFor(o, func() error {
		if terminal := o.Condition(suite.Terminal); terminal.Status == "True" {
			s.T.Fatalf("%s is stalled: %s", o, terminal.Message)
		}
		if o.Condition(suite.Ready).Status != "True" {
			return errors.New("not Ready")
		}
		return nil
	})
}

func client(s *suite.Simulation) *lambda.Client { return lambda.NewFromConfig(s.AWS.Config) }

// outsideFunction makes a function that no object owns.
func outsideFunction(s *suite.Simulation, name string) {
	s.T.Helper()
	_, err := client(s).CreateFunction(s.T.Context(), &lambda.CreateFunctionInput{
		FunctionName: &name, Role: new(role), Code: &types.FunctionCode{ZipFile: []byte("one")},
	})
	s.Must(err)
	s.Run(time.Minute)
}

func configuration(s *suite.Simulation, name string) *lambda.GetFunctionConfigurationOutput {
	s.T.Helper()
	out, err := client(s).GetFunctionConfiguration(s.T.Context(), &lambda.GetFunctionConfigurationInput{FunctionName: &name})
	s.Must(err)
	return out
}

func publishedVersions(ctx context.Context, cfg aws.Config, function string) ([]string, error) {
	out, err := lambda.NewFromConfig(cfg).ListVersionsByFunction(ctx, &lambda.ListVersionsByFunctionInput{FunctionName: &function})
	if err != nil {
		return nil, err
	}
	var versions []string
	for _, version := range out.Versions {
		if *version.Version != "$LATEST" {
			versions = append(versions, *version.Version)
		}
	}
	return versions, nil
}

func wantVersions(s *suite.Simulation, expected string) {
	s.T.Helper()
	versions, err := publishedVersions(s.T.Context(), s.AWS.Config, "main")
	s.Must(err)
	suite.Want(s.T, "the published versions", strings.Join(versions, " "), expected)
}

// edit patches an object, waits for it, and requires each text in the writes that followed.
func edit(s *suite.Simulation, o suite.Object, spec string, texts ...string) string {
	s.T.Helper()
	before := len(s.AWS.Calls(writes))
	s.Patch(o, "spec: {"+spec+"}")
	s.WaitReady(o)
	sent := fmt.Sprint(s.AWS.Calls(writes)[before:])
	for _, text := range texts {
		if !strings.Contains(sent, text) {
			s.T.Errorf("%s sent %s, which lacks %s", spec, sent, text)
		}
	}
	suite.Want(s.T, "the advisory", o.Condition(suite.Advisory).Message, "")
	return sent
}

func wantReadyWithinAMinute(s *suite.Simulation, o suite.Object) {
	s.T.Helper()
	s.Run(time.Minute)
	s.Must(s.Refresh(o))
	suite.Want(s.T, "the reason after a minute", o.Condition(suite.Ready).Reason, "Synced")
}
