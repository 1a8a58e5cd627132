package fakeacm

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"
	"github.com/youmark/pkcs8"

	"github.com/ackord/ackord/test/harness/fake"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// KeyPair returns a new self-signed certificate and its key, in PEM.
func KeyPair(domain string) (body, key []byte) {
	private := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: domain}, DNSNames: []string{domain},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
	}
	signed := must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))})
}

// ImportCertificate makes a certificate, or replaces an imported one.
func (f *Fake) ImportCertificate(
	_ context.Context,
	in *sdk.ImportCertificateInput,
) (*sdk.ImportCertificateOutput, error) {
	// API reference, ImportCertificate: the key must match. Assumed: the chain must come apart from the certificate.
	pair, err := tls.X509KeyPair(in.Certificate, in.PrivateKey)
	if err != nil || len(pair.Certificate) > 1 {
		return nil, fake.Errorf(
			"ValidationException",
			"The certificate field must hold one certificate, which matches the key.",
		)
	}
	var c *certificate
	if in.CertificateArn == nil {
		c = f.add(types.CertificateDetail{Type: types.CertificateTypeImported, KeyAlgorithm: "EC-prime256v1"}, in.Tags)
	} else if c, err = f.find(in.CertificateArn); err != nil {
		return nil, err
	} else if len(in.Tags) > 0 || c.Type != types.CertificateTypeImported {
		// API reference, ImportCertificate: only an imported one is replaced, and with no tags.
		return nil, fake.Errorf("ValidationException", "Only an imported certificate can be reimported, without tags.")
	}
	c.body, c.key, c.Status, c.ImportedAt = in.Certificate, in.PrivateKey, types.CertificateStatusIssued, new(f.Now())
	c.DomainName, c.SubjectAlternativeNames = &pair.Leaf.Subject.CommonName, pair.Leaf.DNSNames
	c.Serial, c.chain = new(pair.Leaf.SerialNumber.Text(16)), in.CertificateChain
	// Recorded by LocalStack, test_import_certificate: it has validations with nothing but a name.
	c.DomainValidationOptions = []types.DomainValidation{{DomainName: c.DomainName}}
	c.Options = &types.CertificateOptions{
		CertificateTransparencyLoggingPreference: "DISABLED",
		Export:                                   types.CertificateExportDisabled,
	}
	return &sdk.ImportCertificateOutput{CertificateArn: c.CertificateArn}, nil
}

// GetCertificate returns the certificate, and the chain of an imported one.
func (f *Fake) GetCertificate(_ context.Context, in *sdk.GetCertificateInput) (*sdk.GetCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	if c.body == nil {
		return nil, &types.RequestInProgressException{Message: new("The certificate has not been issued.")}
	}
	return &sdk.GetCertificateOutput{Certificate: new(string(c.body)), CertificateChain: new(string(c.chain))}, nil
}

// ExportCertificate encrypts the key.
func (f *Fake) ExportCertificate(
	_ context.Context,
	in *sdk.ExportCertificateInput,
) (*sdk.ExportCertificateOutput, error) {
	c, err := f.find(in.CertificateArn)
	if err != nil {
		return nil, err
	}
	// API reference, ExportCertificate: it is for private certificates, and public ones that were made exportable.
	if c.Type != types.CertificateTypePrivate && c.Options.Export != types.CertificateExportEnabled {
		return nil, fake.Errorf("ValidationException", "The certificate is not exportable.")
	}
	encrypted := must(pkcs8.MarshalPrivateKey(must(tls.X509KeyPair(c.body, c.key)).PrivateKey, in.Passphrase, nil))
	chain, _ := KeyPair("ca.example")
	// Assumed: the certificate does not end in a newline.
	return &sdk.ExportCertificateOutput{
		Certificate: new(strings.TrimSpace(string(c.body))), CertificateChain: new(string(chain)),
		PrivateKey: new(string(pem.EncodeToMemory(&pem.Block{Type: "ENCRYPTED PRIVATE KEY", Bytes: encrypted}))),
	}, nil
}
