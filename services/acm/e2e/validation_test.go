package acm_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/services/acm/fakeacm"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

const zone = "{apiVersion: route53.services.k8s.aws/v1alpha1, kind: HostedZone, " +
	"metadata: {name: zone}, spec: {name: example.com}}"

var recordChanges = awsproxy.Match{Operation: "ChangeResourceRecordSets"}

func validationRecord(name, certificate, path string) string {
	return fmt.Sprintf(`{apiVersion: route53.services.k8s.aws/v1alpha1, kind: RecordSet, metadata: {name: %s},
  spec: {hostedZoneRef: {from: {name: zone}}, name: $(name), recordType: CNAME, ttl: 60,
  resourceRecords: [{value: $(value)}],
    substitutions: {
      name: {objectFieldRef: {service: acm, kind: Certificate, name: %s, fieldPath: "status.%s.name"}},
      value: {objectFieldRef: {service: acm, kind: Certificate, name: %[2]s, fieldPath: "status.%[3]s.value"}}}}}`,
		name, certificate, path)
}

func TestEachNameGetsItsRecordAndAllGoesAtOnce(t *testing.T) {
	s := simulate(t)
	all := []suite.Object{
		s.Apply(validationRecord("main", "web", "domainValidations[0].resourceRecord")),
		s.Apply(validationRecord("other", "web", "validationRecords['api.example.com']")),
		s.Apply(
			manifest("Certificate", "web", "domainName: www.example.com, subjectAlternativeNames: [api.example.com]"),
		),
		s.Apply(zone),
	}
	s.WaitReady(all...)
	suite.Want(t, "the first is the domain name's", strings.HasSuffix(all[0].Field("status.fqdn"), ".www.example.com"), true)
	s.WantIdle()
	s.DeleteAndWait(all...)
	s.WantCalls(recordChanges, 4)
	s.WantCalls(awsproxy.Match{Operation: "DeleteCertificate"}, 1)
}

func TestAPendingCertificateGivesItsRecordsAndNotItsARN(t *testing.T) {
	s := simulate(t)
	pending := s.Apply(manifest("Certificate", "web", "domainName: elsewhere.example"))
	user := s.Apply(manifest("Certificate", "user", `domainName: example.com, tags: {uses: $(arn)},
  substitutions: {arn: {objectFieldRef: {service: acm, kind: Certificate, name: web}}}`))
	s.WaitNotReady(pending, "Busy", "public DNS", ".elsewhere.example.")
	s.Run(time.Hour)
	s.WaitNotReady(user, "WaitingForReference", "is not Ready")
	s.WantCalls(awsproxy.Match{Operation: "RequestCertificate"}, 1)
	s.DeleteAndWait(user, pending)
}

func TestTwoCertificatesShareOneRecord(t *testing.T) {
	s := simulate(t)
	s.Apply(zone)
	const path = "domainValidations[0].resourceRecord"
	old, oldRecord := s.Apply(
		manifest("Certificate", "old", "domainName: example.com"),
	), s.Apply(
		validationRecord("old", "old", path),
	)
	s.WaitReady(old, oldRecord)
	next := s.ApplyReady(manifest("Certificate", "next", "domainName: '*.example.com', keyAlgorithm: EC_prime256v1"))

	// A second RecordSet leaves the record to the first, and takes it over when that goes.
	nextRecord := s.Apply(validationRecord("next", "next", path))
	s.WaitTerminal(nextRecord, "NotOwned")
	s.DeleteAndWait(old, oldRecord)
	s.WaitReady(next, nextRecord)
	s.WantCalls(recordChanges, 1)
}

func TestACertificateInUseStays(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest("Certificate", "web", private))
	moto.Fake(s.AWS, func(f *fakeacm.Fake) { f.SetInUseBy(*o.ARN(), "a load balancer") })
	s.Delete(o)
	s.WaitNotReady(o, "DeletionBlocked", "in use")
	moto.Fake(s.AWS, func(f *fakeacm.Fake) { f.SetInUseBy(*o.ARN()) })
	s.WaitGone(o)
}

func TestACertificateAsACKFillsItIsAdoptedUnchanged(t *testing.T) {
	simulate(
		t,
	).CreateThenAdopt(
		"acm",
		"Certificate",
		private+`, keyAlgorithm: RSA-2048, subjectAlternativeNames: [example.com],
  options: {certificateTransparencyLoggingPreference: ENABLED}`,
		"AddTagsToCertificate",
	)
}

// API reference, RequestCertificate: a name does not end in a dot.
func TestAPrivateCertificateTakesDottedNamesAndAMethodThatItDoesNotUse(t *testing.T) {
	s := simulate(t)
	s.MakeReady("Certificate", "web", strings.Replace(private, "example.com", "example.com.", 1)+
		", subjectAlternativeNames: [example.com., api.example.com.], validationMethod: DNS")
	s.WantCalls(awsproxy.Match{Operation: "RequestCertificate", Contains: `.com."`}, 0)
	s.WantIdle()
}
