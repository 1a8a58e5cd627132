package route53_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const address = "recordType: A, ttl: 300, resourceRecords: [{value: 192.0.2.1}]"

var changes = awsproxy.Match{Operation: "ChangeResourceRecordSets"}

func withZone(t *testing.T) (*suite.Simulation, suite.Object) {
	t.Helper()
	s := simulate(t)
	return s, s.ApplyReady(manifest("HostedZone", "zone", "name: Example.com"))
}

func record(name, spec string, annotations ...string) string {
	return manifest("RecordSet", name, "hostedZoneRef: {from: {name: zone}}, "+spec, annotations...)
}

func wantRecords(s *suite.Simulation, lines ...string) {
	s.T.Helper()
	got, err := allRecords(s.T.Context(), s.AWS.Config)
	s.Must(err)
	suite.Want(s.T, "the records", got, strings.Join(lines, "; "))
}

func TestEachSpellingOfANameMakesOneRecordAndStaysIdle(t *testing.T) {
	s, _ := withZone(t)
	var all []suite.Object
	for index, name := range []string{
		"", "WWW", "*.apps", "full.example.com", "Dotted.Example.com.", `\052.old`, "a+b", "notexample.com",
	} {
		all = append(all, s.Apply(record(fmt.Sprint("r", index), fmt.Sprintf("name: '%s', %s", name, address))))
	}
	s.WaitReady(all...)
	wantRecords(s, "example.com. A 192.0.2.1", `a\053b.example.com. A 192.0.2.1`, `\052.apps.example.com. A 192.0.2.1`,
		"notexample.com.example.com. A 192.0.2.1", "dotted.example.com. A 192.0.2.1", "full.example.com. A 192.0.2.1",
		`\052.old.example.com. A 192.0.2.1`, "www.example.com. A 192.0.2.1")
	suite.Want(t, "status.status", all[1].Field("status.status"), "INSYNC")
	s.WantIdle()
	s.DeleteAndWait(all...)
	wantRecords(s)
}

func TestTheApexIsNoOtherRecordsHeir(t *testing.T) {
	s, _ := withZone(t)
	apex, www := s.ApplyReady(record("apex", address)), s.ApplyReady(record("www", "name: www, "+address))
	s.DeleteAndWait(apex)
	wantRecords(s, "www.example.com. A 192.0.2.1")
	s.ApplyReady(record("apex", address))
	s.DeleteAndWait(www)
	wantRecords(s, "example.com. A 192.0.2.1")
}

func TestAnothersRecordIsNeitherOverwrittenNorDeleted(t *testing.T) {
	for _, when := range []string{"before", "between the read and the create"} {
		t.Run(when, func(t *testing.T) {
			s, _ := withZone(t)
			theirs := func() {
				s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "www.example.com", "192.0.2.99"))
			}
			if when == "before" {
				theirs()
			} else {
				s.AWS.Add(awsproxy.Rule{Match: changes, Times: 1, Effect: awsproxy.Before(theirs)})
			}
			o := s.Apply(record("www", "name: www, "+address))
			s.WaitTerminal(o, "NotOwned")
			s.DeleteAndWait(o)
			wantRecords(s, "www.example.com. A 192.0.2.99")
		})
	}
}

func TestARecordThatAnObjectHoldsIsNotAdoptedUnderAnotherSpelling(t *testing.T) {
	s, zone := withZone(t)
	s.ApplyReady(record("first", "name: www, "+address))
	second := s.Apply(manifest(
		"RecordSet",
		"second",
		"hostedZoneID: "+zone.Field(
			"status.zoneID",
		)+", name: WWW.example.com., "+address,
		"adoption-policy: adopt-or-create",
	))
	s.WaitTerminal(second, "", "first")
}

func TestEachWriteOfARecordOutlastsACrashOrALostReply(t *testing.T) {
	for _, fault := range []string{"crash", "lost reply"} {
		t.Run(fault, func(t *testing.T) {
			s, _ := withZone(t)
			strike := func() {
				effect := awsproxy.LoseReply()
				if fault == "crash" {
					effect = awsproxy.After(s.Kill)
				}
				s.AWS.Add(awsproxy.Rule{Match: changes, Times: 1, Effect: effect})
			}
			strike()
			o := s.ApplyReady(record("www", "name: www, "+address))
			strike()
			s.Edit(o, "resourceRecords: [{value: 192.0.2.2}, {value: 192.0.2.3}]")
			wantRecords(s, "www.example.com. A 192.0.2.3 192.0.2.2")
			strike()
			s.DeleteAndWait(o)
			wantRecords(s)
			s.WantCalls(changes, 3)
		})
	}
}

func TestARecordIsDeletedAsItIsAfterDrift(t *testing.T) {
	s, _ := withZone(t)
	o := s.ApplyReady(record("www", "name: www, "+address))
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionUpsert, "www.example.com", "192.0.2.99"))
	s.DeleteAndWait(o)
	wantRecords(s)
}

func TestARecordBecomesAnAliasAndBack(t *testing.T) {
	s, zone := withZone(t)
	const front = "front.example.com. A 192.0.2.9"
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "front.example.com", "192.0.2.9"))
	o := s.ApplyReady(record("www", "name: www, "+address))
	s.Edit(o,
		"ttl: null, resourceRecords: null, aliasTarget: {dnsName: Front.example.com, hostedZoneID: "+*id(zone)+"}",
	)
	wantRecords(s, front, "www.example.com. A front.example.com.")
	s.WantIdle()

	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionUpsert, "www.example.com", "192.0.2.99"))
	s.Run(24 * time.Hour)
	wantRecords(s, front, "www.example.com. A front.example.com.")

	s.Patch(o, "spec: {ttl: 60}")
	s.WaitTerminal(o, "InvalidSpec", "no ttl")
	s.Edit(o, "aliasTarget: null, resourceRecords: [{value: 192.0.2.2}]")
	wantRecords(s, front, "www.example.com. A 192.0.2.2")
}

func TestWeightedRecordsOfOneNameStayApart(t *testing.T) {
	s, _ := withZone(t)
	check := s.Apply(manifest("HealthCheck", "blue", "healthCheckConfig: {type: TCP, ipAddress: 192.0.2.1, port: 80}"))
	blue := s.Apply(
		record("blue", "name: www, setIdentifier: blue, weight: 0, healthCheckRef: {from: {name: blue}}, "+address),
	)
	green := s.Apply(record("green", "name: www, setIdentifier: green, weight: 10, multiValueAnswer: false, "+address))
	s.WaitReady(blue, green)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: changes.Operation, Contains: *id(refreshed(s, check))}, 1)
	s.Edit(blue, "healthCheckRef: null")
	s.WantCalls(changes, 3)
	s.WantCalls(awsproxy.Match{Operation: changes.Operation, Contains: *id(check)}, 1)
	s.DeleteAndWait(green, check)
	wantRecords(s, "www.example.com. A 192.0.2.1 blue")
}

func refreshed(s *suite.Simulation, o suite.Object) suite.Object {
	s.Must(s.Refresh(o))
	return o
}

func TestARenamedRecordIsHandedOver(t *testing.T) {
	s, _ := withZone(t)
	old, heir := s.ApplyReady(record("old", "name: www, "+address)), s.Apply(record("heir", "name: WWW, "+address))
	s.WaitTerminal(heir, "NotOwned")
	s.DeleteAndWait(old)
	s.WaitReady(heir)
	s.WantCalls(changes, 1)
}

// Reported in aws-controllers-k8s/community#2232: ACK adds the zone's name to one that has it already.
func TestARecordOfACKsKeepsTheNameThatACKGaveIt(t *testing.T) {
	s, zone := withZone(t)
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "www.example.com", "192.0.2.99"))
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "www.example.com.example.com", "192.0.2.1"))
	o := s.Apply(
		storedByACK(
			"RecordSet",
			"hostedZoneID: "+*id(zone)+", name: www.example.com, "+address,
			"",
			"id: /change/C1, status: INSYNC",
		),
	)
	s.WaitFor(o, func() error {
		if o.Field("status.fqdn") == "" {
			return errors.New("it has not been read")
		}
		return nil
	})
	s.WantIdle()
	s.WantCalls(changes, 0)
	s.DeleteAndWait(o)
	wantRecords(s, "www.example.com. A 192.0.2.99")
}

func TestRecordsComeBackWithTheirZone(t *testing.T) {
	s, zone := withZone(t)
	o := s.ApplyReady(record("www", "name: www, "+address))
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionDelete, "www.example.com", "192.0.2.1"))
	_, err := sdk.NewFromConfig(s.AWS.Config).DeleteHostedZone(t.Context(), &sdk.DeleteHostedZoneInput{Id: id(zone)})
	s.Must(err)
	s.Run(24 * time.Hour)
	s.WaitReady(zone, o)
	wantRecords(s, "www.example.com. A 192.0.2.1")
}

// Reported in aws-controllers-k8s/community#2754.
func TestAnAliasWaitsForItsTarget(t *testing.T) {
	s, zone := withZone(t)
	target := "aliasTarget: {dnsName: front.example.com, hostedZoneID: " + *id(zone) + "}"
	alias := s.Apply(record("www", "name: www, recordType: A, "+target))
	s.WaitNotReady(alias, "Waiting", "the alias's target")
	s.WaitReady(s.Apply(record("front", "name: front, "+address)), alias)
	wantRecords(s, "front.example.com. A 192.0.2.1", "www.example.com. A front.example.com.")
}

func TestARecordWaitsForTheOneThatItReplaces(t *testing.T) {
	const canonical = "recordType: CNAME, ttl: 60, resourceRecords: [{value: example.org}]"
	s, _ := withZone(t)
	old := s.ApplyReady(record("first", "name: www, "+address))
	for index, spec := range []string{canonical, address, "setIdentifier: blue, weight: 1, " + address} {
		successor := s.Apply(record(fmt.Sprint("r", index), "name: www, "+spec))
		s.WaitNotReady(successor, "Waiting", "another record of this name")
		s.DeleteAndWait(old)
		s.WaitReady(successor)
		old = successor
	}
	wantRecords(s, "www.example.com. A 192.0.2.1 blue")
}

func TestARecordIsFoundOnALaterPage(t *testing.T) {
	s, _ := withZone(t)
	var all []suite.Object
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		all = append(all, s.Apply(record(name, "name: www, weight: 1, setIdentifier: "+name+", "+address)))
	}
	s.WaitReady(all...)
	s.DeleteAndWait(all[4])
	s.DeleteAndWait(all[:4]...)
	wantRecords(s)
}

func TestARoutedRecordIsWaitedForToo(t *testing.T) {
	s, _ := withZone(t)
	old := s.ApplyReady(record("blue", "name: www, setIdentifier: blue, region: us-west-2, "+address))
	for index, policy := range []string{"setIdentifier: green, region: us-west-2, ", ""} {
		successor := s.Apply(record(fmt.Sprint("r", index), "name: www, "+policy+address))
		s.WaitNotReady(successor, "Waiting", "another record of this name")
		s.DeleteAndWait(old)
		s.WaitReady(successor)
		old = successor
	}
	wantRecords(s, "www.example.com. A 192.0.2.1")
}

// Reported in aws-controllers-k8s/community#2187: ACK wants an id, which a record does not have.
func TestARecordIsAdoptedByACKsFields(t *testing.T) {
	s, zone := withZone(t)
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "www.example.com", "192.0.2.99"))
	o := s.MakeReady("RecordSet", "www", "", "adoption-policy: adopt", fmt.Sprintf(
		`adoption-fields: '{"id": "any", "name": "www", "recordType": "A", "hostedZoneID": %q}'`,
		zone.Field("status.zoneID")))
	suite.Want(t, "the values", o.Field("spec.resourceRecords"), `[{"value":"192.0.2.99"}]`)
	s.WantCalls(changes, 0)
}
