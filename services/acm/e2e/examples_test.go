//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package acm_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func probe(created string) suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			out, err := sdk.NewFromConfig(
				cfg,
			).DescribeCertificate(
				ctx,
				&sdk.DescribeCertificateInput{CertificateArn: o.ARN()},
			)
			if err != nil {
				return "", suite.AbsentIf(err, "ResourceNotFoundException")
			}
			return *out.Certificate.DomainName + " " + string(
				out.Certificate.Options.CertificateTransparencyLoggingPreference,
			), nil
		},
		Created: created + " ENABLED",
		Edit:    "spec: {options: {certificateTransparencyLoggingPreference: DISABLED}}", Edited: created + " DISABLED",
		Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := sdk.NewFromConfig(cfg).UpdateCertificateOptions(ctx, &sdk.UpdateCertificateOptionsInput{
				CertificateArn: o.ARN(),
				Options:        &types.CertificateOptions{CertificateTransparencyLoggingPreference: "ENABLED"},
			})
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
			_, err := sdk.NewFromConfig(cfg).DeleteCertificate(ctx, &sdk.DeleteCertificateInput{CertificateArn: o.ARN()})
			return err
		},
	}
}

func TestExamples(t *testing.T) {
	t.Parallel()
	validated := probe("example.com")
	validated.CaughtUp = func(objects []suite.Object) bool {
		return objects[0].Field("status.resourceRecordSetCount") == "3"
	}
	suite.Run(
		t,
		"acm",
		suite.Probes{"certificate.yaml": validated, "private-certificate.yaml": probe("orders.internal.example.com")},
	)
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "acm", suite.Creation{
		Example: "private-certificate.yaml", NotFound: awsproxy.Error{Code: "ResourceNotFoundException"},
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := sdk.NewFromConfig(cfg).ListCertificates(ctx,
				&sdk.ListCertificatesInput{Includes: &types.Filters{KeyTypes: types.KeyAlgorithm("").Values()}})
			return len(convert.Value(out).CertificateSummaryList), err
		},
	})
}
