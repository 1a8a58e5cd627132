package certificate

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"
	"github.com/youmark/pkcs8"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// privateKeyKey is where a Secret of the type kubernetes.io/tls has the private key.
const privateKeyKey = "tls.key"

// offerExport asks for the Secret of exportTo to hold the certificate that ACM has now, which a renewal changes.
func offerExport(ctx context.Context, c *call) error {
	to := c.Desired.ExportTo
	if to == nil || !convert.OneOf(c.Status.Status, string(types.CertificateStatusIssued)) {
		return nil
	}
	if to.Name == "" || to.Key == "" || to.Key == privateKeyKey {
		return parts.Invalidf("exportTo needs a name, and a key for the certificate other than %s", privateKeyKey)
	}
	if convert.OneOf(c.Status.Type, string(types.CertificateTypeImported)) {
		return parts.Invalidf("ACM does not export an imported certificate")
	}
	out, err := c.Client.GetCertificate(ctx, &sdk.GetCertificateInput{CertificateArn: new(c.ARN)})
	if err != nil {
		return err
	}
	issued, _ := pem.Decode([]byte(aws.ToString(out.Certificate)))
	if issued == nil {
		return parts.ErrEmptyReply
	}
	c.Export = &parts.Export{
		Namespace: to.Namespace, Name: to.Name, Keys: []string{to.Key, privateKeyKey},
		Current: func(values map[string]string) bool {
			pair, err := tls.X509KeyPair([]byte(values[to.Key]), []byte(values[privateKeyKey]))
			return err == nil && bytes.Equal(pair.Certificate[0], issued.Bytes)
		},
		Fetch: &parts.Binding{Operation: "ExportCertificate", Run: parts.Run(exportKeyPair)},
	}
	return nil
}

// exportKeyPair decrypts the key, which ACM hands out only under a passphrase.
func exportKeyPair(ctx context.Context, c *call) error {
	passphrase := []byte(rand.Text())
	out, err := c.Client.ExportCertificate(
		ctx,
		&sdk.ExportCertificateInput{CertificateArn: new(c.ARN), Passphrase: passphrase},
	)
	if err != nil {
		return err
	}
	encrypted, _ := pem.Decode([]byte(aws.ToString(out.PrivateKey)))
	if encrypted == nil || out.Certificate == nil {
		return parts.ErrEmptyReply
	}
	key, err := pkcs8.ParsePKCS8PrivateKey(encrypted.Bytes, passphrase)
	if err != nil {
		return fmt.Errorf("decrypting the exported key: %w", err)
	}
	plain, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return fmt.Errorf("encoding the exported key: %w", err)
	}
	c.Exported = map[string]string{
		c.Desired.ExportTo.Key: strings.TrimSpace(*out.Certificate) + "\n" + aws.ToString(out.CertificateChain),
		privateKeyKey:          string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: plain})),
	}
	return nil
}
