package cluster

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/kafka"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func keepBrokers(ctx context.Context, c *call, next op) error {
	return KeepBrokers(ctx, c, next, c.Status.CurrentVersion, &c.Status.BootstrapBrokersVersion)
}

// KeepBrokers keeps the bootstrap brokers in status until the cluster has another version than they were picked for.
// MSK picks three at random for each call, and applications restart when their connection details change.
func KeepBrokers[Spec, Status any](
	ctx context.Context, c *parts.Call[sdk.Client, Spec, Status], read parts.Op[sdk.Client, Spec, Status],
	version *string, pickedFor **string,
) error {
	known := *c.Status
	if err := read(ctx, c); err != nil {
		return err
	}
	if version == nil || !convert.OneOf(*pickedFor, *version) {
		*pickedFor = version
		return nil
	}
	kept, err := merged(c.Status, &known)
	if err == nil {
		*c.Status = *kept
	}
	return err
}
