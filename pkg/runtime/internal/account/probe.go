package account

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/middleware"
)

// Probe makes a call that CloudTrail records in an account and region. It changes nothing, and no policy can refuse it.
func (s *Source) Probe(ctx context.Context, as *Account, region string, option func(*middleware.Stack) error) error {
	own, err := s.Get(ctx)
	if err != nil {
		return err
	}
	_, err = own.sts.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{}, func(options *sts.Options) {
		options.Region, options.Credentials = region, as.Config.Credentials
		options.APIOptions = append(slices.Clip(options.APIOptions), option)
	})
	return err
}
