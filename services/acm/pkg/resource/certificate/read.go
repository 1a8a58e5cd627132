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
)

// findNamedFirst finds the certificate that spec names, so that it is adopted or refused, and never just replaced.
func findNamedFirst(ctx context.Context, c *call, findByOwnerTag op) error {
	named := c.Desired.CertificateARN
	if named == nil {
		return findByOwnerTag(ctx, c)
	}
	_, err := c.Client.DescribeCertificate(ctx, &sdk.DescribeCertificateInput{CertificateArn: named})
	if c.ARN = *named; parts.HasCode(err, "ResourceNotFoundException") {
		return parts.ErrNotFound
	}
	return err
}

// normalize spells as a request must. ACM takes no dot at the end of a name, as a zone's may have, and reports
// RSA-2048 for RSA_2048.
func normalize(spec *api.CertificateSpec) {
	undotted := func(name string) string { return strings.TrimSuffix(name, ".") }
	spec.DomainName = convert.Ptr(spec.DomainName, undotted)
	spec.SubjectAlternativeNames = convert.Slice(spec.SubjectAlternativeNames, undotted)
	spec.KeyAlgorithm = convert.Ptr(spec.KeyAlgorithm, strings.NewReplacer("-", "_").Replace)
}

func completeRead(c *call, _ *types.CertificateDetail) error {
	observed, desired := c.Observed, c.Desired
	if desired.CertificateARN != nil {
		observed.CertificateARN = new(c.ARN)
	}
	// ACM adds the domain name to the alternative ones.
	isMain := func(name string) bool { return strings.EqualFold(name, aws.ToString(observed.DomainName)) }
	if !slices.ContainsFunc(desired.SubjectAlternativeNames, isMain) {
		observed.SubjectAlternativeNames = slices.DeleteFunc(observed.SubjectAlternativeNames, isMain)
	}
	observeValidations(c, isMain)
	// A private certificate has no method, and a new one does not show it yet.
	observed.ValidationMethod = cmp.Or(observed.ValidationMethod, desired.ValidationMethod)
	// What spec says of an import was filled in from an earlier one, and cannot be edited to follow the next.
	if convert.OneOf(c.Status.Type, string(types.CertificateTypeImported)) {
		observed.DomainName = cmp.Or(desired.DomainName, observed.DomainName)
		observed.KeyAlgorithm = cmp.Or(desired.KeyAlgorithm, observed.KeyAlgorithm)
		if desired.SubjectAlternativeNames != nil {
			observed.SubjectAlternativeNames = desired.SubjectAlternativeNames
		}
	}
	return nil
}

// observeValidations offers the records to substitutions, which may go by position. ACM's order varies.
func observeValidations(c *call, isMain func(name string) bool) {
	rank := func(validation api.DomainValidation) string {
		if name := aws.ToString(validation.DomainName); !isMain(name) {
			return name
		}
		return ""
	}
	slices.SortFunc(c.Status.DomainValidations, func(a, b api.DomainValidation) int {
		return cmp.Compare(rank(a), rank(b))
	})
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
}
