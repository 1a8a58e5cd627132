package healthcheck

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
	"github.com/ackord/ackord/services/route53/internal/owned"
)

func sameAddress(desired, observed string) bool { return dnsname.SameAddress(desired, observed) }

func tenAtATime(ctx context.Context, c *call, next op) error {
	return owned.TenTagsAtATime(ctx, c, next)
}

func prepareCreate(c *call, input *sdk.CreateHealthCheckInput) error {
	input.CallerReference = owned.CallerReference(c.Request)
	return nil
}

func findByOwner(ctx context.Context, c *call) error {
	checks, err := convert.All(ctx, sdk.NewListHealthChecksPaginator(c.Client, &sdk.ListHealthChecksInput{}),
		func(page *sdk.ListHealthChecksOutput) []types.HealthCheck { return page.HealthChecks })
	if err != nil {
		return err
	}
	references := map[string]string{}
	for _, check := range checks {
		references[aws.ToString(check.Id)] = aws.ToString(check.CallerReference)
	}
	c.Status.ID, err = owned.Find(ctx, c.Client, c.Request, types.TagResourceTypeHealthcheck, references)
	return err
}

// usualRegions is how many regions check an endpoint unless some are chosen.
const usualRegions = 8

// dropUsualRegions takes all the regions for none, since AWS may list them for a check that chooses none.
func dropUsualRegions(c *call, _ *types.HealthCheck) error {
	config := c.Observed.HealthCheckConfig
	if len(convert.Value(c.Desired.HealthCheckConfig).Regions) == 0 &&
		len(convert.Value(config).Regions) >= usualRegions {
		config.Regions = nil
	}
	return nil
}

// resetEmpties asks for a reset of each setting that is sent empty, which AWS would refuse or ignore.
func resetEmpties(_ *call, input *sdk.UpdateHealthCheckInput) error {
	reset := func(name types.ResettableElementName) { input.ResetElements = append(input.ResetElements, name) }
	if input.ChildHealthChecks != nil && len(input.ChildHealthChecks) == 0 {
		input.ChildHealthChecks = nil
		reset(types.ResettableElementNameChildHealthChecks)
	}
	if input.Regions != nil && len(input.Regions) == 0 {
		input.Regions = nil
		reset(types.ResettableElementNameRegions)
	}
	if convert.OneOf(input.FullyQualifiedDomainName, "") {
		input.FullyQualifiedDomainName = nil
		reset(types.ResettableElementNameFullyQualifiedDomainName)
	}
	if convert.OneOf(input.ResourcePath, "") {
		input.ResourcePath = nil
		reset(types.ResettableElementNameResourcePath)
	}
	return nil
}
