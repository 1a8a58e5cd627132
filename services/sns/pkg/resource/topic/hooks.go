package topic

import (
	"context"
	"fmt"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/sns/internal/delivery"
)

var sameDelivery = delivery.Same

// deriveARN saves listing every topic. The read that follows shows whether this one exists.
func deriveARN(_ context.Context, c *call) error {
	c.Status.TopicARN = new(fmt.Sprintf("arn:%s:sns:%s:%s:%s", c.Partition, c.Region, c.Account, convert.Value(c.Spec.Name)))
	return nil
}
