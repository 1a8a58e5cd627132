package fakeelbv2

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/acm"
	acmtypes "github.com/aws/aws-sdk-go-v2/service/acm/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
)

// withoutIssued takes out a certificate that ACM has issued. moto would refuse one that only ACM's fake knows.
func (f *Fake) withoutIssued(ctx context.Context, in elb.CreateListenerInput) *elb.CreateListenerInput {
	for _, certificate := range in.Certificates {
		input := &acm.DescribeCertificateInput{CertificateArn: certificate.CertificateArn}
		out, err := acm.NewFromConfig(f.AWS).DescribeCertificate(ctx, input)
		if err == nil && out.Certificate.Status == acmtypes.CertificateStatusIssued {
			in.Certificates = nil
		}
	}
	return &in
}
