package apigatewayv2_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

var updateStage = awsproxy.Match{Operation: "UpdateStage"}

func TestALogGroupThatAWSReportsWithoutItsSuffixIsNoDifference(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	const group = "arn:aws:logs:us-west-2:111122223333:log-group:"
	o := s.ready("Stage", "live", inShop+`stageName: live,
		accessLogSettings: {destinationARN: "`+group+`shop:*", format: "$context.requestId\n"}`)
	s.WantIdle()
	s.WantCalls(updateStage, 0)
	s.edit(o, `accessLogSettings: {destinationARN: "`+group+`other:*"}`)
	want(s, "the group", *s.stage(o).AccessLogSettings.DestinationArn, group+"other")
}

func TestAnAutomaticDeploymentThatACKWroteIntoSpecIsNotSent(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	o := s.ready("Stage", "live", inShop+`stageName: $default, autoDeploy: true, deploymentID: abc123,
		defaultRouteSettings: {detailedMetricsEnabled: false}, routeSettings: {}, stageVariables: {}, accessLogSettings: {}`)
	s.edit(o, "description: edited")
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Contains: "abc123"}, 0)
}

func TestSettingsFollowARouteThatIsRenamed(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	o := s.apply("Stage", "live", inShop+"stageName: live, routeSettings: {GET /a: {throttlingBurstLimit: 1}}")
	s.WaitNotReady(o, "Waiting", "Unable to find Route by key GET /a")
	route := s.addRoutes("a")[0]
	s.WaitReady(o)

	s.edit(route, "routeKey: GET /b")
	s.edit(o, "stageVariables: {a: b}, routeSettings: {GET /a: null, GET /b: {throttlingBurstLimit: 1}}")
	want(s, "the routes with settings", slices.Collect(maps.Keys(s.stage(o).RouteSettings)), []string{"GET /b"})
	s.WantCalls(updateStage, 2)
}

func TestALimitThatLeavesARoutesSettingsIsLifted(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	s.addRoutes("a")
	o := s.ready("Stage", "live", inShop+`stageName: live,
		routeSettings: {GET /a: {detailedMetricsEnabled: true, throttlingBurstLimit: 1}}`)
	s.edit(o, "routeSettings: {GET /a: {throttlingBurstLimit: 2}}")
	s.WantCalls(awsproxy.Match{Operation: "DeleteRouteSettings"}, 0)
	s.edit(o, "routeSettings: {GET /a: {throttlingBurstLimit: null}}")
	settings := s.stage(o).RouteSettings["GET /a"]
	want(s, "whether the limit is lifted", settings.ThrottlingBurstLimit == nil, true)
	want(s, "the metrics", *settings.DetailedMetricsEnabled, true)
	s.WantIdle()
}

// A limit of zero would refuse every request.
func TestWhatAWSCannotClearOfAStageStays(t *testing.T) {
	s := newScene(t)
	o := s.example("stage.yaml")
	s.edit(o, "description: null, defaultRouteSettings: null")
	s.WaitAdvisory(o, "spec.description", "throttlingBurstLimit")
	s.WantCalls(updateStage, 0)
	want(s, "the limit", *s.stage(o).DefaultRouteSettings.ThrottlingBurstLimit, 100)
}

func TestLoggingThatIsOffAndEmptyVariablesAreNotSentToAnHTTPAPI(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	s.addRoutes("a")
	o := s.ready("Stage", "live", inShop+`stageName: live, stageVariables: {blank: "", a: b},
		defaultRouteSettings: {loggingLevel: "OFF"}, routeSettings: {GET /a: {loggingLevel: "OFF", throttlingBurstLimit: 1}}`)
	s.edit(o, "defaultRouteSettings: {throttlingBurstLimit: 5}, routeSettings: {GET /a: {throttlingBurstLimit: 2}}")
	s.WantIdle()
	s.WantCalls(updateStage, 2)
}

func TestAWebSocketsLoggingIsSwitchedOff(t *testing.T) {
	s := newScene(t)
	s.ready("API", "shop", "name: shop, protocolType: WEBSOCKET, routeSelectionExpression: $request.body.action")
	o := s.ready("Stage", "live", inShop+"stageName: live, defaultRouteSettings: {loggingLevel: INFO}")
	s.edit(o, "defaultRouteSettings: null")
	want(s, "the level", s.stage(o).DefaultRouteSettings.LoggingLevel, "OFF")
}

func TestADeploymentIsNotServedWithoutItsVariables(t *testing.T) {
	s := newScene(t)
	s.example("deployment.yaml")
	o := s.ready("Stage", "live", inShop+"stageName: live")
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Writes: true, Contains: "not valid"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "BadRequestException", Message: "Invalid stage variable value"}),
	})
	s.Patch(o, "spec: {stageVariables: {backend: not valid}, deploymentRef: {from: {name: first}}}")
	s.WaitTerminal(o, "AWSError", "Invalid stage variable")
	want(s, "whether no deployment is served", s.stage(o).DeploymentId == nil, true)
}

func TestObjectsWaitForWhatNoReferenceNames(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	s.example("domain-name.yaml")
	deployment := s.apply("Deployment", "first", inShop)
	mapping := s.apply("APIMapping", "root", inShop+"domainName: api.example.com, stage: live")
	s.WaitNotReady(deployment, "Waiting", "no routes exist")
	s.WaitNotReady(mapping, "Waiting", "Invalid stage identifier")

	s.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: "CreateRoute"}, Times: 2, Effect: awsproxy.Fail(awsproxy.Error{
		Status: 409, Code: "ConflictException", Message: "Unable to complete operation due to concurrent modification.",
	})})
	route := s.apply("Route", "a", inShop+"routeKey: GET /a")
	s.WaitNotReady(route, "Waiting", "concurrent modification")
	s.ready("Stage", "live", inShop+"stageName: live")
	s.WaitReady(route, deployment, mapping)
}

func TestAStageAtItsQuotaReplacesItsVariables(t *testing.T) {
	s := newScene(t)
	s.example("api.yaml")
	var full strings.Builder
	for i := range 100 {
		fmt.Fprintf(&full, "v%d: old, ", i)
	}
	stage := s.ready("Stage", "live", inShop+"stageName: live, stageVariables: {"+full.String()+"}")
	s.edit(stage, "stageVariables: {v0: null, next: new}")
	want(s, "the new variable", s.stage(stage).StageVariables["next"], "new")
	s.Patch(stage, "spec: {stageVariables: {extra: new}}")
	s.WaitTerminal(stage, "AWSError", "100 variables")
}
