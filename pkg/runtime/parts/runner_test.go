package parts

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
)

func TestACallHasTheConfigOfItsClient(t *testing.T) {
	type empty struct{}
	client := Clients(func(aws.Config, bool) *empty { return &empty{} })(aws.Config{Region: "eu-west-1"}, false)
	var region string
	run := Run(func(_ context.Context, c *Call[empty, empty, empty]) error {
		region = c.Config.Region
		return nil
	})
	if err := run(t.Context(), &exchange.Exchange[Request, Reply]{Client: client}); err != nil || region != "eu-west-1" {
		t.Errorf("the region is %q: %v", region, err)
	}
}
