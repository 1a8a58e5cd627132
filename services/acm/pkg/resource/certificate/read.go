package certificate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/acm/apis/v1alpha1"
	"github.com/ackord/ackord/services/acm/internal/listing"
)

// findByOwnerTag also finds the certificate that spec names, so that it is adopted or refused, and never just replaced.
func findByOwnerTag(ctx context.Context, c *call) error {
	if named := c.Desired.CertificateARN; named != nil {
		_, err := c.Client.DescribeCertificate(ctx, &sdk.DescribeCertificateInput{CertificateArn: named})
		if c.ARN = *named; parts.HasCode(err, "ResourceNotFoundException") {
			return parts.ErrNotFound
		}
		return err
	}
	arns, err := listing.ARNs(ctx, c.Client)
	if err != nil {
		return err
	}
	address := func(c *call, arn *string) { c.ARN = *arn }
	if arns, err = parts.Owned(ctx, c, arns, address, listTagsForCertificate, "ResourceNotFoundException"); err != nil {
		return err
	}
	arn, err := parts.Only(arns)
	c.ARN = aws.ToString(arn)
	return err
}

// spellAlgorithm returns RSA_2048 for RSA-2048. ACM takes the one, and reports the other.
func spellAlgorithm(name string) string { return strings.ReplaceAll(name, "-", "_") }

func sameAlgorithm(desired, observed string) bool {
	return spellAlgorithm(desired) == spellAlgorithm(observed)
}

func completeRead(c *call, _ *types.CertificateDetail) error {
	if c.Desired.CertificateARN != nil {
		c.Observed.CertificateARN = new(c.ARN)
	}
	// ACM adds the domain name to the alternative ones.
	isMain := func(name string) bool { return strings.EqualFold(name, aws.ToString(c.Observed.DomainName)) }
	if !slices.ContainsFunc(c.Desired.SubjectAlternativeNames, isMain) {
		c.Observed.SubjectAlternativeNames = convert.Where(
			c.Observed.SubjectAlternativeNames,
			func(name string) bool { return !isMain(name) },
		)
	}
	// ACM's order varies, and a substitution may go by position.
	rank := func(validation api.DomainValidation) string {
		if isMain(aws.ToString(validation.DomainName)) {
			return ""
		}
		return aws.ToString(validation.DomainName)
	}
	slices.SortFunc(
		c.Status.DomainValidations,
		func(a, b api.DomainValidation) int { return cmp.Compare(rank(a), rank(b)) },
	)

	var awaited []string
	c.Status.ValidationRecords = nil
	for _, validation := range c.Status.DomainValidations {
		record := validation.ResourceRecord
		c.Observed.ValidationMethod = cmp.Or(c.Observed.ValidationMethod, validation.ValidationMethod)
		convert.Put(&c.Status.ValidationRecords, aws.ToString(validation.DomainName), record)
		if record != nil && convert.OneOf(validation.ValidationStatus, string(types.DomainStatusPendingValidation)) {
			awaited = append(awaited, aws.ToString(record.Name))
		}
	}
	if convert.OneOf(c.Status.Status, string(types.CertificateStatusPendingValidation)) {
		c.Early = []parts.Path{"status.domainValidations", "status.validationRecords"}
		if len(awaited) > 0 {
			c.Busy = fmt.Sprintf("the certificate is PENDING_VALIDATION until public DNS has the records in "+
				"status.validationRecords, such as %s", awaited[0])
		}
	}
	return nil
}
