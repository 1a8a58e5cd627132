package inventory

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func judgeDeployment(_ context.Context, _ *call, deployment types.Deployment, listed *parts.Listed) {
	if convert.Value(deployment.AutoDeployed) {
		listed.ManagedBy = "a stage that deploys automatically"
	}
}

func judgeIntegration(_ context.Context, _ *call, integration types.Integration, listed *parts.Listed) {
	judgeQuickCreate(integration.ApiGatewayManaged, listed)
}

func judgeRoute(_ context.Context, _ *call, route types.Route, listed *parts.Listed) {
	judgeQuickCreate(route.ApiGatewayManaged, listed)
}

func judgeStage(_ context.Context, _ *call, stage types.Stage, listed *parts.Listed) {
	judgeQuickCreate(stage.ApiGatewayManaged, listed)
}

func judgeQuickCreate(managed *bool, listed *parts.Listed) {
	if convert.Value(managed) {
		listed.ManagedBy = "API Gateway, which made it for the API's target"
	}
}
