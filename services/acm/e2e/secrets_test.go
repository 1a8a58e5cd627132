package acm_test

import (
	"bytes"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/acm"

	"github.com/ackord/ackord/services/acm/fakeacm"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const (
	private = "domainName: example.com, " +
		"certificateAuthorityARN: 'arn:aws:acm-pca:us-west-2:111122223333:certificate-authority/" +
		"12345678-1234-1234-1234-123456789012'"
	imported     = "certificate: {name: tls, key: tls.crt}, privateKey: {name: tls, key: tls.key}"
	exported     = private + ", exportTo: {name: tls, key: tls.crt}"
	allowSecrets = "--export-targets=secrets"
)

var (
	imports = awsproxy.Match{Operation: "ImportCertificate"}
	exports = awsproxy.Match{Operation: "ExportCertificate"}
)

func secretData(body, key []byte) string {
	return fmt.Sprintf(
		"data: {tls.crt: '%s', tls.key: '%s'}",
		base64.StdEncoding.EncodeToString(body),
		base64.StdEncoding.EncodeToString(key),
	)
}

func applySecret(s *suite.Simulation, body, key []byte) suite.Object {
	return s.Apply(
		"{apiVersion: v1, kind: Secret, metadata: {name: tls}, type: kubernetes.io/tls, " + secretData(body, key) + "}",
	)
}

func wantServed(s *suite.Simulation, o suite.Object, body []byte) {
	s.T.Helper()
	suite.Want(s.T, "the certificate in ACM", served(s, o), string(body))
}

func served(s *suite.Simulation, o suite.Object) string {
	out, err := sdk.NewFromConfig(
		s.AWS.Config,
	).GetCertificate(
		s.T.Context(),
		&sdk.GetCertificateInput{CertificateArn: o.ARN()},
	)
	s.Must(err)
	return *out.Certificate
}

func TestAnImportFollowsItsSecretUnderOneARN(t *testing.T) {
	s := simulate(t)
	body, key := fakeacm.KeyPair("example.com")
	chain, _ := fakeacm.KeyPair("ca.example")
	secret := applySecret(s, slices.Concat(body, chain), key)
	s.AWS.Add(awsproxy.Rule{Match: imports, Times: 1, Effect: awsproxy.LoseReply()})
	o := s.ApplyReady(manifest("Certificate", "web", imported))
	wantServed(s, o, body)
	s.WantIdle()
	s.WantCalls(imports, 1)

	moto.Fake(s.AWS, func(f *fakeacm.Fake) { f.Expire(*o.ARN()) })
	s.Restart()
	s.WaitTerminal(o, "Failed", "EXPIRED")
	body, key = fakeacm.KeyPair("example.com")
	s.Patch(secret, secretData(body, key))
	s.WaitReady(o)
	wantServed(s, o, body)
	moto.Fake(s.AWS, func(f *fakeacm.Fake) { suite.Want(t, "the certificates", f.Count(), 1) })
}

func TestCertificateARNReplacesNothingUnadopted(t *testing.T) {
	s := simulate(t)
	theirs, key := fakeacm.KeyPair("example.com")
	out, err := sdk.NewFromConfig(
		s.AWS.Config,
	).ImportCertificate(
		t.Context(),
		&sdk.ImportCertificateInput{Certificate: theirs, PrivateKey: key},
	)
	s.Must(err)
	ours, key := fakeacm.KeyPair("example.com")
	applySecret(s, ours, key)
	o := s.Apply(manifest("Certificate", "web", imported+", certificateARN: '"+*out.CertificateArn+"'"))
	s.WaitTerminal(o, "NotOwned")
	s.Annotate(o, "services.k8s.aws/adoption-policy", "adopt-or-create")
	s.WaitNotReady(o, "SecretNotSent")
	s.WantCalls(imports, 0)
	s.Annotate(
		o,
		"services.k8s.aws/secret-values",
		regexp.MustCompile(`send-\w+`).FindString(o.Condition("Ready").Message),
	)
	s.WaitReady(o)
	suite.Want(t, "the ARN", *o.ARN(), *out.CertificateArn)
	wantServed(s, o, ours)
}

func keyPairIn(s *suite.Simulation, secret suite.Object) (body, key []byte) {
	s.Must(s.Refresh(secret))
	var data map[string][]byte
	s.Must(json.Unmarshal([]byte(secret.Field("data")), &data))
	return data["tls.crt"], data["tls.key"]
}

func wantExported(s *suite.Simulation, o, secret suite.Object) {
	s.T.Helper()
	body, key := keyPairIn(s, secret)
	pair, err := tls.X509KeyPair(body, key)
	s.Must(err)
	suite.Want(s.T, "the length of the chain", len(pair.Certificate), 2)
	suite.Want(s.T, "it is ACM's certificate", strings.HasPrefix(string(body), served(s, o)), true)
	suite.Want(s.T, "the key shows", strings.Contains(o.Field("status")+fmt.Sprint(s.Events(o)), "PRIVATE KEY"), false)
}

func TestAnExportFillsItsSecretOnceAndFollowsARenewal(t *testing.T) {
	s := simulate(t, allowSecrets)
	secret := applySecret(s, nil, nil)
	o := s.ApplyReady(manifest("Certificate", "web", exported))
	wantExported(s, o, secret)
	s.WantIdle()
	s.WantCalls(exports, 1)

	// So would ACK have left it.
	s.Patch(secret, "metadata: {annotations: null}")
	s.WantIdle()
	moto.Fake(s.AWS, func(f *fakeacm.Fake) { f.Renew(*o.ARN()) })
	s.Run(24 * time.Hour)
	wantExported(s, o, secret)
	s.WantCalls(exports, 2)

	s.Delete(secret)
	s.Run(24 * time.Hour)
	wantExported(s, o, secret)
	suite.Want(t, "the type", secret.Field("type"), "kubernetes.io/tls")
	s.DeleteAndWait(o)
	s.Must(s.Refresh(secret))
}

func TestAPublicCertificateIsMadeExportable(t *testing.T) {
	s := simulate(t, allowSecrets)
	secret := applySecret(s, nil, nil)
	s.Apply(zone)
	s.Apply(validationRecord("web", "web", "domainValidations[0].resourceRecord"))
	wantExported(
		s,
		s.ApplyReady(manifest("Certificate", "web", "domainName: example.com, exportTo: {name: tls, key: tls.crt}")),
		secret,
	)
}

func TestAnExportLeavesAnothersSecretAlone(t *testing.T) {
	s := simulate(t, allowSecrets)
	body, key := fakeacm.KeyPair("other.example")
	secret := applySecret(s, body, key)
	o := s.Apply(manifest("Certificate", "web", exported))
	s.WaitTerminal(o, "Conflict", "accept-exports=overwrite")
	_, kept := keyPairIn(s, secret)
	suite.Want(t, "the key is kept", bytes.Equal(kept, key), true)
	s.WantCalls(exports, 0)
	s.Annotate(secret, "services.k8s.aws/accept-exports", "overwrite")
	s.WaitReady(o)
	wantExported(s, o, secret)
}

func TestAnExportNeedsTheSwitchItsOwnNamespaceAndItsOwnCertificate(t *testing.T) {
	t.Run("switch", func(t *testing.T) {
		s := simulate(t)
		s.WaitTerminal(s.Apply(manifest("Certificate", "web", exported)), "Unsupported", "exports.secrets")
		s.WantCalls(exports, 0)
	})
	t.Run("the others", func(t *testing.T) {
		s := simulate(t, allowSecrets)
		o := s.Apply(manifest("Certificate", "web", private+", exportTo: {namespace: other, name: tls, key: tls.crt}"))
		s.WaitTerminal(o, "InvalidSpec", "--enable-cross-namespace")
		s.ApplyReady(manifest(
			"Certificate",
			"observer",
			exported,
			"read-only: 'true'",
			`adoption-fields: '{"arn": "`+*o.ARN()+`"}'`,
		),
		)
		s.WantCalls(exports, 0)
	})
}

func TestACertificateThatACKImportedIsTakenOverAsItIs(t *testing.T) {
	s := simulate(t)
	body, key := fakeacm.KeyPair("example.com")
	applySecret(s, body, key)
	out, err := sdk.NewFromConfig(
		s.AWS.Config,
	).ImportCertificate(
		t.Context(),
		&sdk.ImportCertificateInput{Certificate: body, PrivateKey: key},
	)
	s.Must(err)
	o := s.Apply(storedByACK("Certificate", imported+`, domainName: example.com, subjectAlternativeNames: [example.com],
  keyAlgorithm: EC-prime256v1, domainValidationOptions: [{domainName: example.com}],
  options: {certificateTransparencyLoggingPreference: DISABLED}`, *out.CertificateArn,
		"status: ISSUED, type_: IMPORTED"))
	s.Run(time.Minute)
	s.WaitReady(o)
	suite.Want(t, "it has been read", o.Field("status.serial") != "", true)
	s.WantIdle()
	s.WantCalls(imports, 0)
}

func TestTheChainKeepsTheIntermediatesThatFollowTheCertificate(t *testing.T) {
	s := simulate(t)
	body, key := fakeacm.KeyPair("example.com")
	intermediate, _ := fakeacm.KeyPair("intermediate.example")
	root, _ := fakeacm.KeyPair("root.example")
	applySecret(s, slices.Concat(body, intermediate), key)
	for name, chain := range map[string][]byte{"root": root, "whole": slices.Concat(intermediate, root)} {
		s.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, data: {ca.crt: '%s'}}",
			name, base64.StdEncoding.EncodeToString(chain)))
		o := s.ApplyReady(manifest("Certificate", name, imported+", certificateChain: {name: "+name+", key: ca.crt}"))
		out, err := sdk.NewFromConfig(s.AWS.Config).
			GetCertificate(t.Context(), &sdk.GetCertificateInput{CertificateArn: o.ARN()})
		s.Must(err)
		suite.Want(t, "the chain with "+name, *out.CertificateChain, string(intermediate)+string(root))
	}
}

// Reported in aws-controllers-k8s/community#2611: ACK fills in the names of an import.
func TestAnImportWhoseNamesWereFilledInFollowsAReissue(t *testing.T) {
	s := simulate(t)
	body, key := fakeacm.KeyPair("example.com")
	secret := applySecret(s, body, key)
	o := s.MakeReady("Certificate", "web",
		imported+", domainName: example.com, subjectAlternativeNames: [example.com], keyAlgorithm: EC-prime256v1")
	body, key = fakeacm.KeyPair("shop.example.com")
	s.Patch(secret, secretData(body, key))
	s.Run(time.Minute)
	s.WaitReady(o)
	wantServed(s, o, body)
	s.WantIdle()
}
