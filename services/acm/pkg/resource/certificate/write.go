package certificate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/pem"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func requestOrImport(ctx context.Context, c *call, next op) error {
	spec := c.Spec
	switch {
	case spec.CertificateARN != nil:
		return parts.Invalidf(
			"there is no certificate %s to replace; remove certificateARN to make one",
			*spec.CertificateARN,
		)
	case spec.Certificate != nil || spec.PrivateKey != nil || spec.CertificateChain != nil:
		if spec.ExportTo != nil || spec.CertificateAuthorityARN != nil {
			return parts.Invalidf("an imported certificate has no exportTo and no certificateAuthorityARN")
		}
		return importCertificate(ctx, c, &sdk.ImportCertificateInput{Tags: tagsToSDK(c.Tags)})
	case spec.DomainName == nil:
		return parts.Invalidf("set domainName to request a certificate, or certificate and privateKey to import one")
	}
	return next(ctx, c)
}

func completeRequest(c *call, input *sdk.RequestCertificateInput) error {
	if input.CertificateAuthorityArn != nil {
		return nil // A private certificate needs no validation, and can always be exported.
	}
	input.ValidationMethod = cmp.Or(input.ValidationMethod, types.ValidationMethodDns)
	if c.Spec.ExportTo != nil {
		if convert.Value(input.Options).Export == types.CertificateExportDisabled {
			return parts.Invalidf("exportTo needs options.export to be ENABLED or left out")
		}
		convert.Ensure(&input.Options).Export = types.CertificateExportEnabled
	}
	if input.Options != nil {
		// An export is charged for, and cannot be switched off later.
		input.Options.Export = cmp.Or(input.Options.Export, types.CertificateExportDisabled)
	}
	return nil
}

func reimport(ctx context.Context, c *call) error {
	if !convert.OneOf(c.Status.Type, string(types.CertificateTypeImported)) {
		return parts.Invalidf(
			"ACM issued this certificate, so none can be imported in its place; use another Certificate",
		)
	}
	return importCertificate(ctx, c, &sdk.ImportCertificateInput{CertificateArn: new(c.ARN)})
}

func importCertificate(ctx context.Context, c *call, input *sdk.ImportCertificateInput) error {
	if c.Desired.Certificate == nil || c.Desired.PrivateKey == nil {
		return parts.Invalidf("an import needs both certificate and privateKey")
	}
	input.Certificate, input.PrivateKey = []byte(c.Desired.Certificate.Value()), []byte(c.Desired.PrivateKey.Value())
	// The tls.crt of a Secret holds the chain too, which ACM takes apart from the certificate.
	if leaf, rest := pem.Decode(input.Certificate); leaf != nil && bytes.Contains(rest, []byte("-----BEGIN")) {
		input.Certificate, input.CertificateChain = pem.EncodeToMemory(leaf), bytes.TrimLeft(rest, "\r\n")
	}
	if chain := c.Desired.CertificateChain; chain != nil {
		input.CertificateChain = joinChains(input.CertificateChain, []byte(chain.Value()))
	}
	out, err := c.Client.ImportCertificate(ctx, input)
	if err == nil {
		c.ARN = aws.ToString(out.CertificateArn)
	}
	return err
}

// joinChains keeps the intermediates that follow a certificate, unless the chain has them: a ca.crt is only the root.
func joinChains(following, chain []byte) (joined []byte) {
	for _, block := range convert.Without(blocks(following), blocks(chain)) {
		joined = append(joined, block...)
	}
	return append(joined, chain...)
}

// blocks returns the PEM blocks of a text, each in one spelling.
func blocks(text []byte) (all []string) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		all = append(all, string(pem.EncodeToMemory(block)))
	}
	return all
}
