//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package fakeacm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"
	"github.com/aws/aws-sdk-go-v2/service/route53"
)

// RequestCertificate makes a certificate that is pending.
func (f *Fake) RequestCertificate(
	_ context.Context,
	in *sdk.RequestCertificateInput,
) (*sdk.RequestCertificateOutput, error) {
	// Recorded by LocalStack, test_create_certificate_for_multiple_alternative_domains: the domain name joins the
	// alternative ones, which are sorted; the algorithm has a dash; validation is by email unless it says otherwise.
	names := slices.Compact(slices.Sorted(slices.Values(append(in.SubjectAlternativeNames, *in.DomainName))))
	options := cmp.Or(in.Options, &types.CertificateOptions{})
	options.Export = cmp.Or(options.Export, types.CertificateExportDisabled)
	options.CertificateTransparencyLoggingPreference = cmp.Or(
		options.CertificateTransparencyLoggingPreference,
		"ENABLED",
	)
	c := f.add(types.CertificateDetail{
		DomainName:              in.DomainName,
		SubjectAlternativeNames: names,
		Options:                 options,
		Type:                    types.CertificateTypeAmazonIssued,
		KeyAlgorithm: types.KeyAlgorithm(
			strings.ReplaceAll(cmp.Or(string(in.KeyAlgorithm), "RSA_2048"), "_", "-"),
		),
		Status:                  types.CertificateStatusPendingValidation,
		CertificateAuthorityArn: in.CertificateAuthorityArn,
	}, in.Tags)
	if in.CertificateAuthorityArn != nil {
		c.Type, names = types.CertificateTypePrivate, nil
	}
	for _, name := range names {
		c.DomainValidationOptions = append(c.DomainValidationOptions, types.DomainValidation{
			DomainName: &name, ValidationDomain: &name, ValidationStatus: types.DomainStatusPendingValidation,
			ValidationMethod: cmp.Or(in.ValidationMethod, types.ValidationMethodEmail),
		})
	}
	return &sdk.RequestCertificateOutput{CertificateArn: c.CertificateArn}, nil
}

// DescribeCertificate moves a pending certificate on.
func (f *Fake) DescribeCertificate(
	ctx context.Context,
	in *sdk.DescribeCertificateInput,
) (*sdk.DescribeCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	if c.Status == types.CertificateStatusPendingValidation && f.Passed(c.described) {
		err = f.validate(ctx, c)
	}
	// Assumed: the order of the validations varies.
	slices.Reverse(c.DomainValidationOptions)
	return &sdk.DescribeCertificateOutput{Certificate: &c.CertificateDetail}, err
}

func (f *Fake) validate(ctx context.Context, c *certificate) error {
	published, err := f.publicAliases(ctx)
	valid := true
	for index := range c.DomainValidationOptions {
		validation := &c.DomainValidationOptions[index]
		// Recorded by LocalStack, test_certificate_for_subdomain_wildcard: a wildcard's record is under its domain.
		// Assumed: an account has one record for a domain, whatever the certificate.
		domain := strings.TrimPrefix(*validation.DomainName, "*.")
		digest := sha256.Sum256([]byte(f.Account + domain))
		name, value := fmt.Sprintf("_%x.%s.", digest[:16], domain), fmt.Sprintf("_%x.acm-validations.aws.", digest[16:])
		if validation.ValidationMethod == types.ValidationMethodDns {
			validation.ResourceRecord = &types.ResourceRecord{Name: &name, Type: types.RecordTypeCname, Value: &value}
			if published[name] == value {
				validation.ValidationStatus = types.DomainStatusSuccess
			}
		}
		valid = valid && validation.ValidationStatus == types.DomainStatusSuccess
	}
	if valid {
		f.Renew(*c.CertificateArn)
	}
	return err
}

// publicAliases returns the values of the CNAME records in the account's public zones, by name.
func (f *Fake) publicAliases(ctx context.Context) (map[string]string, error) {
	client, values := route53.NewFromConfig(f.AWS), map[string]string{}
	zones, err := client.ListHostedZones(ctx, &route53.ListHostedZonesInput{})
	if err != nil {
		return nil, err
	}
	for _, zone := range zones.HostedZones {
		sets, err := client.ListResourceRecordSets(ctx, &route53.ListResourceRecordSetsInput{HostedZoneId: zone.Id})
		if err != nil {
			return nil, err
		}
		for _, set := range sets.ResourceRecordSets {
			if set.Type == "CNAME" && len(set.ResourceRecords) > 0 && !zone.Config.PrivateZone {
				values[*set.Name] = *set.ResourceRecords[0].Value
			}
		}
	}
	return values, nil
}

// Renew issues a certificate anew, with another key.
func (f *Fake) Renew(arn string) {
	c := f.certificates[arn]
	f.made++
	c.body, c.key = KeyPair(*c.DomainName)
	c.Status, c.Serial, c.IssuedAt = types.CertificateStatusIssued, new(fmt.Sprintf("0a:%02x", f.made)), new(f.Now())
}
