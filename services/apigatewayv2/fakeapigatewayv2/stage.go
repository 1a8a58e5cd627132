package fakeapigatewayv2

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/apigatewayv2"
	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2/types"
)

func (f *Fake) stage(apiID, id *string) (*api, *types.Stage, error) {
	a, err := f.api(apiID)
	if err != nil {
		return nil, nil, err
	}
	stage, err := find(a.stages, "Stage", id)
	return a, stage, err
}

// GetStage reads one.
func (f *Fake) GetStage(_ context.Context, in *sdk.GetStageInput) (*sdk.GetStageOutput, error) {
	_, stage, err := f.stage(in.ApiId, in.StageName)
	if err != nil {
		return nil, err
	}
	return recast[sdk.GetStageOutput](stage)
}

// GetStages lists those of an API.
func (f *Fake) GetStages(_ context.Context, in *sdk.GetStagesInput) (*sdk.GetStagesOutput, error) {
	a, err := f.api(in.ApiId)
	if err != nil {
		return nil, err
	}
	items, next := page(a.stages, in.NextToken, itself)
	return &sdk.GetStagesOutput{Items: items, NextToken: next}, nil
}

// CreateStage needs a name that is free.
func (f *Fake) CreateStage(_ context.Context, in *sdk.CreateStageInput) (*sdk.CreateStageOutput, error) {
	a, err := f.api(in.ApiId)
	if err != nil {
		return nil, err
	}
	settings, err := recast[sdk.UpdateStageInput](in)
	if err != nil {
		return nil, err
	}
	if a.stages[*in.StageName] != nil {
		return nil, conflict("Stage already exists")
	}
	stage := types.Stage{
		StageName: in.StageName, Tags: in.Tags, CreatedDate: new(f.Now().UTC()),
		DefaultRouteSettings: &types.RouteSettings{DetailedMetricsEnabled: new(false)},
	}
	// Reported in hashicorp/terraform-provider-aws#12904: only a WebSocket API shows a logging level.
	if !a.isHTTP() {
		stage.DefaultRouteSettings.LoggingLevel, stage.DefaultRouteSettings.DataTraceEnabled = "OFF", new(false)
	}
	if err := a.putStage(stage, settings); err != nil {
		return nil, err
	}
	return recast[sdk.CreateStageOutput](a.stages[*stage.StageName])
}

// UpdateStage keeps the members that the request leaves out.
func (f *Fake) UpdateStage(_ context.Context, in *sdk.UpdateStageInput) (*sdk.UpdateStageOutput, error) {
	a, stage, err := f.stage(in.ApiId, in.StageName)
	if err != nil {
		return nil, err
	}
	if err := a.putStage(*stage, in); err != nil {
		return nil, err
	}
	return recast[sdk.UpdateStageOutput](a.stages[*in.StageName])
}

func (a *api) putStage(s types.Stage, in *sdk.UpdateStageInput) error {
	s.ClientCertificateId = textOr(in.ClientCertificateId, s.ClientCertificateId)
	s.StageVariables = merged(in.StageVariables, s.StageVariables)
	// Developer guide, "Quotas for configuring and running an HTTP API": a stage has up to 100 variables.
	if len(s.StageVariables) > 100 {
		return badRequest("A stage cannot have more than 100 variables")
	}
	// Reported in go-to-k/cdk-real-drift#1031: an empty description leaves the old one.
	s.Description = cmp.Or(textOr(in.Description, nil), s.Description)
	if err := cmp.Or(a.setDeployment(&s, in), setAccessLogs(&s, in.AccessLogSettings), a.setRoutes(&s, in)); err != nil {
		return err
	}
	a.stages[*s.StageName] = &s
	return nil
}

func (a *api) setDeployment(s *types.Stage, in *sdk.UpdateStageInput) error {
	s.AutoDeploy = cmp.Or(in.AutoDeploy, s.AutoDeploy)
	switch automatic := aws.ToBool(s.AutoDeploy); {
	// Reported in aws-controllers-k8s/apigatewayv2-controller#15: a stage that deploys by itself shows a deployment,
	// and refuses to be given one.
	case automatic && in.DeploymentId != nil:
		return badRequest("The deployment cannot be updated while autoDeploy is enabled")
	case automatic && s.DeploymentId == nil:
		s.DeploymentId = newID()
	// Assumed: the deployment must exist.
	case in.DeploymentId != nil && a.deployments[*in.DeploymentId] == nil:
		return badRequest("Invalid deployment identifier specified")
	}
	s.DeploymentId = cmp.Or(in.DeploymentId, s.DeploymentId)
	return nil
}

func setAccessLogs(s *types.Stage, logs *types.AccessLogSettings) error {
	// Reported in go-to-k/cdk-real-drift#1031: an empty object changes nothing.
	if logs == nil || logs.DestinationArn == nil && logs.Format == nil {
		return nil
	}
	// API reference, AccessLogSettings: the format is one line, with the request's id.
	// Assumed: a newline at its end is dropped.
	format := strings.TrimSuffix(aws.ToString(logs.Format), "\n")
	if strings.Contains(format, "\n") || !strings.Contains(format, "$context.requestId") {
		return badRequest("Access Log format must be single line, and include $context.requestId")
	}
	// Reported in aws/aws-cdk#38796, of a REST API's stage: the group's ARN is stored without its :*.
	group := strings.TrimSuffix(aws.ToString(logs.DestinationArn), ":*")
	s.AccessLogSettings = &types.AccessLogSettings{DestinationArn: &group, Format: &format}
	return nil
}

func (a *api) setRoutes(s *types.Stage, in *sdk.UpdateStageInput) (err error) {
	if in.DefaultRouteSettings != nil {
		defaults, err := a.mergeSettings(*in.DefaultRouteSettings, *s.DefaultRouteSettings)
		if err != nil {
			return err
		}
		s.DefaultRouteSettings = &defaults
	}
	// Reported in hashicorp/terraform-provider-aws#16094: a route's settings go only by a call of their own.
	routes := map[string]types.RouteSettings{}
	maps.Copy(routes, s.RouteSettings)
	for key, settings := range in.RouteSettings {
		if routes[key], err = a.mergeSettings(settings, routes[key]); err != nil {
			return err
		}
	}
	// Reported in DianaIonita/serverless-api-gateway-throttling#33: each key must name a route, the stored ones too.
	for key := range routes {
		if a.routeByKey(key) == nil {
			return notFound("Unable to find Route by key %s within the provided RouteSettings", key)
		}
	}
	s.RouteSettings = routes
	return nil
}

// Reported in hashicorp/terraform-provider-aws#14742: no value unsets a limit.
func (a *api) mergeSettings(given, kept types.RouteSettings) (types.RouteSettings, error) {
	// Reported in hashicorp/terraform-provider-aws#12893: an HTTP API takes no logging level.
	if a.isHTTP() && (given.LoggingLevel != "" || aws.ToBool(given.DataTraceEnabled)) {
		return kept, badRequest("Execution logs are not supported on protocolType HTTP")
	}
	return types.RouteSettings{
		DataTraceEnabled:       cmp.Or(given.DataTraceEnabled, kept.DataTraceEnabled),
		DetailedMetricsEnabled: cmp.Or(given.DetailedMetricsEnabled, kept.DetailedMetricsEnabled),
		LoggingLevel:           cmp.Or(given.LoggingLevel, kept.LoggingLevel),
		ThrottlingBurstLimit:   cmp.Or(given.ThrottlingBurstLimit, kept.ThrottlingBurstLimit),
		ThrottlingRateLimit:    cmp.Or(given.ThrottlingRateLimit, kept.ThrottlingRateLimit),
	}, nil
}

// DeleteRouteSettings removes those of one route.
func (f *Fake) DeleteRouteSettings(
	_ context.Context, in *sdk.DeleteRouteSettingsInput,
) (*sdk.DeleteRouteSettingsOutput, error) {
	_, stage, err := f.stage(in.ApiId, in.StageName)
	if err != nil {
		return nil, err
	}
	delete(stage.RouteSettings, *in.RouteKey)
	return &sdk.DeleteRouteSettingsOutput{}, nil
}

// DeleteAccessLogSettings ends the logs.
func (f *Fake) DeleteAccessLogSettings(
	_ context.Context, in *sdk.DeleteAccessLogSettingsInput,
) (*sdk.DeleteAccessLogSettingsOutput, error) {
	_, stage, err := f.stage(in.ApiId, in.StageName)
	if err != nil {
		return nil, err
	}
	stage.AccessLogSettings = nil
	return &sdk.DeleteAccessLogSettingsOutput{}, nil
}

// DeleteStage is refused while a domain serves the stage.
func (f *Fake) DeleteStage(_ context.Context, in *sdk.DeleteStageInput) (*sdk.DeleteStageOutput, error) {
	a, _, err := f.stage(in.ApiId, in.StageName)
	if err != nil {
		return nil, err
	}
	if err := f.refuseIfMapped(in.ApiId, in.StageName); err != nil {
		return nil, err
	}
	delete(a.stages, *in.StageName)
	return &sdk.DeleteStageOutput{}, nil
}
