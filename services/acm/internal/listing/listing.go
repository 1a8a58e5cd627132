// Package listing lists certificates.
package listing

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// ARNs returns those of every certificate. Unless it is told all key types, ACM lists only RSA keys of up to 2,048
// bits.
func ARNs(ctx context.Context, client *sdk.Client) ([]string, error) {
	input := &sdk.ListCertificatesInput{Includes: &types.Filters{KeyTypes: types.KeyAlgorithm("").Values()}}
	return convert.All(
		ctx,
		sdk.NewListCertificatesPaginator(client, input),
		func(page *sdk.ListCertificatesOutput) []string {
			return convert.Pluck(
				page.CertificateSummaryList,
				func(item types.CertificateSummary) *string { return item.CertificateArn },
			)
		},
	)
}
