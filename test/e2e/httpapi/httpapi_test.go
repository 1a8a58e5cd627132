package httpapi_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"github.com/ackord/ackord/services/apigatewayv2/fakeapigatewayv2"
	"github.com/ackord/ackord/services/iam/fakeiam"
	"github.com/ackord/ackord/services/lambda/fakelambda"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/process"
)

func TestMain(m *testing.M) {
	suite.Main(m, fakeapigatewayv2.Service, fakeiam.Service, fakelambda.Service)
}

func TestRouteLeadsToTheFunctionInTwoAccounts(t *testing.T) {
	s := suite.Prepare(t, "apigatewayv2", "lambda", "iam")
	accounts := []*suite.Scenario{s, s.AddAccount("eu-west-1")}
	s.Start()
	root, err := process.RepoRoot()
	s.Must(err)
	folder := filepath.Join(root, "examples", "http-api")
	suite.WantPortable(t, folder)

	for _, account := range accounts {
		account.Kubectl("apply", "-f", folder)
	}
	for _, account := range accounts {
		account.Kubectl("wait", "-f", folder, "--for=condition=Ready", "--timeout=5m")
		followTheRoute(account)
	}
	for _, account := range accounts {
		account.WantIdle()
	}
	for _, account := range accounts {
		account.Kubectl("delete", "-f", folder, "--timeout=5m")
		wantNothingLeft(account)
	}
}

func followTheRoute(s *suite.Scenario) {
	t, ctx := s.T, s.T.Context()
	gateway, functions := apigatewayv2.NewFromConfig(s.AWS.Config), lambda.NewFromConfig(s.AWS.Config)
	api := new(strings.TrimSpace(s.Kubectl("get", "apis.apigatewayv2.services.k8s.aws", "hello", "-o", "jsonpath={.status.apiID}")))
	stage, err := gateway.GetStage(ctx, &apigatewayv2.GetStageInput{ApiId: api, StageName: new("$default")})
	s.Must(err)
	routes, err := gateway.GetRoutes(ctx, &apigatewayv2.GetRoutesInput{ApiId: api})
	s.Must(err)
	if len(routes.Items) != 1 || *routes.Items[0].RouteKey != "GET /hello" || !aws.ToBool(stage.AutoDeploy) {
		t.Fatalf("the routes are %+v, and the stage is %+v", routes.Items, stage)
	}
	target := strings.TrimPrefix(*routes.Items[0].Target, "integrations/")
	integration, err := gateway.GetIntegration(ctx, &apigatewayv2.GetIntegrationInput{ApiId: api, IntegrationId: &target})
	s.Must(err)
	function, err := functions.GetFunction(ctx, &lambda.GetFunctionInput{FunctionName: new("hello")})
	s.Must(err)
	if uri := aws.ToString(integration.IntegrationUri); uri != *function.Configuration.FunctionArn {
		t.Fatalf("the integration calls %q", uri)
	}
	policy, err := functions.GetPolicy(ctx, &lambda.GetPolicyInput{FunctionName: new("hello")})
	s.Must(err)
	source := `"arn:aws:execute-api:` + s.AWS.Config.Region + ":" + s.AWS.ID + ":" + *api + `/*"`
	if !strings.Contains(*policy.Policy, source) || !strings.Contains(*policy.Policy, "apigateway.amazonaws.com") {
		t.Errorf("the function's policy is %s, want it to let in %s", *policy.Policy, source)
	}
	described, err := gateway.GetApi(ctx, &apigatewayv2.GetApiInput{ApiId: api})
	s.Must(err)
	if got := function.Configuration.Environment.Variables["OWN_URL"]; got != *described.ApiEndpoint+"/hello" {
		t.Errorf("the function takes its URL for %q, and the API is at %q", got, *described.ApiEndpoint)
	}
}

func wantNothingLeft(s *suite.Scenario) {
	t, ctx, config := s.T, s.T.Context(), s.AWS.Config
	gateway, functions, roles := apigatewayv2.NewFromConfig(config), lambda.NewFromConfig(config), iam.NewFromConfig(config)
	apisLeft, err := gateway.GetApis(ctx, nil)
	s.Must(err)
	functionsLeft, err := functions.ListFunctions(ctx, nil)
	s.Must(err)
	rolesLeft, err := roles.ListRoles(ctx, nil)
	s.Must(err)
	if len(apisLeft.Items)+len(functionsLeft.Functions)+len(rolesLeft.Roles) > 0 {
		t.Errorf("AWS still has %d APIs, %d functions and %d roles", len(apisLeft.Items), len(functionsLeft.Functions), len(rolesLeft.Roles))
	}
}
