// Package actions handles what listeners and rules do with a request.
package actions

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
)

// AsWritten drops the form of a forward that spec does not use. AWS reports one to a single group in both, and refuses
// the two together once either is edited.
func AsWritten(observed, desired []api.Action) {
	short := slices.ContainsFunc(desired, func(a api.Action) bool { return a.TargetGroupARN != nil })
	long := slices.ContainsFunc(desired, func(a api.Action) bool { return a.ForwardConfig != nil })
	for index, action := range observed {
		if action.TargetGroupARN == nil || action.ForwardConfig == nil || short && long {
			continue
		}
		if long || convert.Value(convert.Value(action.ForwardConfig.TargetGroupStickinessConfig).Enabled) {
			observed[index].TargetGroupARN = nil
		} else {
			observed[index].ForwardConfig = nil
		}
	}
}

// SettleSecrets says where each OIDC client secret is to come from. AWS wants either a secret or, in an update, to be
// told to keep the one that it has.
func SettleSecrets(actions []types.Action) {
	for _, action := range actions {
		switch config := action.AuthenticateOidcConfig; {
		case config == nil:
		case config.ClientSecret != nil && convert.Value(config.UseExistingClientSecret):
			config.UseExistingClientSecret = nil
		case config.ClientSecret == nil && config.UseExistingClientSecret == nil:
			config.UseExistingClientSecret = new(true)
		}
	}
}
