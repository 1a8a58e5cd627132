package statemachine

import (
	"cmp"
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/sfn/apis/v1alpha1"
)

const doesNotExist = "StateMachineDoesNotExist"

// findVersion reads publish as whether a version has the current configuration. It tries the one in status first,
// since AWS allows only one list a second.
func findVersion(ctx context.Context, c *call) error {
	if !convert.Value(c.Desired.Publish) {
		return nil
	}
	if found, err := tryVersion(ctx, c, c.Status.StateMachineVersionARN); found || err != nil {
		return err
	}
	// The newest comes first.
	listed, err := c.Client.ListStateMachineVersions(ctx, &sdk.ListStateMachineVersionsInput{StateMachineArn: &c.ARN})
	if err != nil {
		return err
	}
	_, err = tryVersion(ctx, c, convert.Value(convert.Head(listed.StateMachineVersions)).StateMachineVersionArn)
	return err
}

// tryVersion notes a version as the published one, if it has the current configuration.
func tryVersion(ctx context.Context, c *call, arn *string) (found bool, err error) {
	if arn == nil {
		return false, nil
	}
	version := *c
	version.ARN, version.Observed, version.Status = *arn, &api.StateMachineSpec{}, &api.StateMachineStatus{}
	if err := describeStateMachine(ctx, &version); parts.HasCode(err, doesNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if !equality.Semantic.DeepEqual(versioned(version.Observed), versioned(c.Observed)) {
		return false, nil
	}
	c.Observed.Publish, c.Status.StateMachineVersionARN = new(true), arn
	return true, nil
}

// versioned returns what a version is a snapshot of.
func versioned(spec *api.StateMachineSpec) api.StateMachineSpec {
	return api.StateMachineSpec{
		Definition: spec.Definition, RoleARN: spec.RoleARN, EncryptionConfiguration: spec.EncryptionConfiguration,
		LoggingConfiguration: spec.LoggingConfiguration, TracingConfiguration: spec.TracingConfiguration,
	}
}

// keepVersion leaves the last version in status after an update that publishes none, since aliases may follow it.
func keepVersion(ctx context.Context, c *call, next op) error {
	last := c.Status.StateMachineVersionARN
	err := next(ctx, c)
	c.Status.StateMachineVersionARN = cmp.Or(c.Status.StateMachineVersionARN, last)
	return err
}

// publishVersion is safe to repeat: a revision gets one version. Switching publish off leaves the versions.
func publishVersion(ctx context.Context, c *call) error {
	if !convert.Value(c.Spec.Publish) {
		return nil
	}
	_, err := c.Client.PublishStateMachineVersion(ctx, &sdk.PublishStateMachineVersionInput{StateMachineArn: &c.ARN})
	return err
}
