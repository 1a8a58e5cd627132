// Package fakeacm is the fake of Certificate Manager that the tests run against. It does without moto, which issues
// a certificate after a minute whatever DNS says. This one looks for the validation records in the account's Route 53.
//
//nolint:staticcheck // ACK's fields include members that AWS has deprecated.
package fakeacm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "acm", Model: "acm/2015-12-08", Errors: sdk.TypeRegistry, InMemory: true,
}, sdk.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// certificates is by ARN.
	certificates map[string]*certificate
	made         int
}

type certificate struct {
	types.CertificateDetail
	tags map[string]string
	// body and key are in PEM, and empty until the certificate is issued. chain is that of an import.
	body, key, chain []byte
	// listed is when lists begin to show it, and described when its validation records appear.
	listed, described time.Time
}

func newFake(env fake.Env) *Fake { return &Fake{Env: env, certificates: map[string]*certificate{}} }

func (f *Fake) add(detail types.CertificateDetail, tags []types.Tag) *certificate {
	f.made++
	detail.CertificateArn = new(f.ARN("acm", fmt.Sprintf("certificate/12345678-1234-1234-1234-%012d", f.made)))
	detail.CreatedAt = new(f.Now())
	// Assumed: a list and the validation records each lag by some seconds.
	c := &certificate{
		CertificateDetail: detail,
		tags:              map[string]string{},
		listed:            f.In(3 * time.Second),
		described:         f.In(5 * time.Second),
	}
	for _, tag := range tags {
		c.tags[*tag.Key] = aws.ToString(tag.Value)
	}
	f.certificates[*detail.CertificateArn] = c
	return c
}

func (f *Fake) find(arn *string) (*certificate, error) {
	if c := f.certificates[*arn]; c != nil {
		return c, nil
	}
	return nil, &types.ResourceNotFoundException{Message: new("Could not find certificate " + *arn + ".")}
}

// SetInUseBy stands for the load balancers and others that use a certificate.
func (f *Fake) SetInUseBy(arn string, users ...string) { f.certificates[arn].InUseBy = users }

// Expire stands for the end of a certificate's validity.
func (f *Fake) Expire(arn string) { f.certificates[arn].Status = types.CertificateStatusExpired }

// ListCertificates filters by key type.
func (f *Fake) ListCertificates(_ context.Context, in *sdk.ListCertificatesInput) (*sdk.ListCertificatesOutput, error) {
	// API reference, ListCertificates: by default it shows only RSA keys of up to 2,048 bits.
	keyTypes := []types.KeyAlgorithm{types.KeyAlgorithmRsa1024, types.KeyAlgorithmRsa2048}
	if in.Includes != nil && len(in.Includes.KeyTypes) > 0 {
		keyTypes = in.Includes.KeyTypes
	}
	var all []types.CertificateSummary
	for _, arn := range slices.Sorted(maps.Keys(f.certificates)) {
		c := f.certificates[arn]
		if f.Passed(c.listed) &&
			slices.Contains(keyTypes, types.KeyAlgorithm(strings.ReplaceAll(string(c.KeyAlgorithm), "-", "_"))) {
			all = append(
				all,
				types.CertificateSummary{CertificateArn: &arn, DomainName: c.DomainName, Status: c.Status},
			)
		}
	}
	page, next := fake.Page(all, in.NextToken, 10)
	return &sdk.ListCertificatesOutput{CertificateSummaryList: page, NextToken: next}, nil
}

// Count returns how many certificates there are, listed yet or not.
func (f *Fake) Count() int { return len(f.certificates) }

// UpdateCertificateOptions changes the logging preference.
func (f *Fake) UpdateCertificateOptions(
	_ context.Context,
	in *sdk.UpdateCertificateOptionsInput,
) (*sdk.UpdateCertificateOptionsOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	// API reference, UpdateCertificateOptions: Export cannot be updated.
	if in.Options.Export != "" {
		return nil, &types.InvalidStateException{Message: new("Export option for certificates cannot be updated.")}
	}
	c.Options.CertificateTransparencyLoggingPreference = in.Options.CertificateTransparencyLoggingPreference
	return &sdk.UpdateCertificateOptionsOutput{}, nil
}

// DeleteCertificate minds what uses the certificate.
func (f *Fake) DeleteCertificate(
	_ context.Context,
	in *sdk.DeleteCertificateInput,
) (*sdk.DeleteCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	// API reference, DeleteCertificate: not while another service uses it.
	if len(c.InUseBy) > 0 {
		return nil, &types.ResourceInUseException{Message: new("Certificate " + *in.CertificateArn + " is in use.")}
	}
	delete(f.certificates, *in.CertificateArn)
	return &sdk.DeleteCertificateOutput{}, nil
}

// ListTagsForCertificate returns all tags.
func (f *Fake) ListTagsForCertificate(
	_ context.Context,
	in *sdk.ListTagsForCertificateInput,
) (*sdk.ListTagsForCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	tags := convert.FromEntries(
		c.tags,
		func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} },
	)
	return &sdk.ListTagsForCertificateOutput{Tags: tags}, nil
}

// AddTagsToCertificate replaces the values of keys that exist.
func (f *Fake) AddTagsToCertificate(
	_ context.Context,
	in *sdk.AddTagsToCertificateInput,
) (*sdk.AddTagsToCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		c.tags[*tag.Key] = aws.ToString(tag.Value)
	}
	return &sdk.AddTagsToCertificateOutput{}, nil
}

// RemoveTagsFromCertificate goes by key.
func (f *Fake) RemoveTagsFromCertificate(
	_ context.Context,
	in *sdk.RemoveTagsFromCertificateInput,
) (*sdk.RemoveTagsFromCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	for _, tag := range in.Tags {
		delete(c.tags, *tag.Key)
	}
	return &sdk.RemoveTagsFromCertificateOutput{}, nil
}
