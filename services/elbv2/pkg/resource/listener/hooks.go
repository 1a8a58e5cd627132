package listener

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
	"github.com/ackord/ackord/services/elbv2/internal/actions"
	"github.com/ackord/ackord/services/elbv2/internal/created"
)

func confirmCreate(ctx context.Context, c *call, next op) error { return created.Confirm(ctx, c, next) }

// normalize drops what AWS does not take: isDefault, and the defaults of the mode verify in any other.
func normalize(spec *api.ListenerSpec) {
	if mutual := spec.MutualAuthentication; mutual != nil && !convert.OneOf(mutual.Mode, "verify") {
		mutual.IgnoreClientCertificateExpiry = convert.NonZero(convert.Value(mutual.IgnoreClientCertificateExpiry))
		if convert.OneOf(mutual.AdvertiseTrustStoreCANames, "off") {
			mutual.AdvertiseTrustStoreCANames = nil
		}
	}
	for _, certificates := range [][]api.Certificate{spec.Certificates, spec.AdditionalCertificates} {
		for index := range certificates {
			certificates[index].IsDefault = nil
		}
	}
}

// findByPort shares no call with other objects: AWS lists only one load balancer's listeners at a time.
func findByPort(ctx context.Context, c *call) error {
	if c.Spec.LoadBalancerARN == nil {
		return parts.ErrNotFound
	}
	input := &sdk.DescribeListenersInput{LoadBalancerArn: c.Spec.LoadBalancerARN}
	all, err := convert.All(ctx, sdk.NewDescribeListenersPaginator(c.Client, input),
		func(page *sdk.DescribeListenersOutput) []types.Listener { return page.Listeners })
	if err != nil {
		return err
	}
	found, err := parts.Only(convert.Where(all, func(l types.Listener) bool {
		return convert.Value(l.Port) == convert.Value(c.Spec.Port)
	}))
	c.ARN = convert.Value(convert.Value(found).ListenerArn)
	return err
}

func readAsWritten(c *call, _ *types.Listener) error {
	actions.AsWritten(c.Observed.DefaultActions, c.Desired.DefaultActions)
	// A listener has one default certificate. Any others are for additionalCertificates.
	c.Observed.Certificates = convert.ListOf(convert.Head(c.Observed.Certificates))
	return nil
}

// readAdditionalCertificates passes over the default. If that is in the list too, AWS reports it twice.
func readAdditionalCertificates(c *call, listed *sdk.DescribeListenerCertificatesOutput) error {
	c.Observed.AdditionalCertificates = nil
	for _, certificate := range listed.Certificates {
		if !convert.Value(certificate.IsDefault) {
			c.Observed.AdditionalCertificates = append(c.Observed.AdditionalCertificates,
				api.Certificate{CertificateARN: certificate.CertificateArn})
		}
	}
	return nil
}

func prepareCreate(_ *call, input *sdk.CreateListenerInput) error {
	actions.SettleSecrets(input.DefaultActions)
	return needOneDefault(input.Certificates)
}

func prepareUpdate(_ *call, input *sdk.ModifyListenerInput) error {
	actions.SettleSecrets(input.DefaultActions)
	return needOneDefault(input.Certificates)
}

func needOneDefault(certificates []types.Certificate) error {
	if len(certificates) > 1 {
		return parts.Invalidf("spec.certificates takes only the default; put the others in spec.additionalCertificates")
	}
	return nil
}
