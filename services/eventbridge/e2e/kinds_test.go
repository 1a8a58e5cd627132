package eventbridge_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const (
	keyARN     = "arn:aws:kms:us-west-2:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	defaultBus = "arn:aws:events:us-west-2:${account}:event-bus/default"
)

// specs are as ACK stores them, with what AWS fills in.
var specs = map[string]string{
	"Archive": "name: main, eventSourceARN: '" + defaultBus + "', retentionDays: 0",
	"Endpoint": "name: main, replicationConfig: {state: DISABLED}, eventBuses: [{eventBusARN: '" + defaultBus + "'}, " +
		"{eventBusARN: 'arn:aws:events:us-east-1:111122223333:event-bus/default'}], routingConfig: {failoverConfig: " +
		"{primary: {healthCheck: 'arn:aws:route53:::healthcheck/abc'}, secondary: {route: us-east-1}}}",
	"EventBus": "name: main, tags: [{key: team, value: a}]",
	"Rule":     hourly + ", eventBusName: default, state: ENABLED, tags: [{key: team, value: a}], " + targets("ba"),
}

func TestSpecsOfACK(t *testing.T) {
	t.Parallel()
	for kind, spec := range specs {
		t.Run(kind, func(t *testing.T) { simulate(t).CreateThenAdopt("eventbridge", kind, spec, "TagResource") })
	}
}

func TestACrashAfterEachWrite(t *testing.T) {
	t.Parallel()
	for kind, writes := range map[string]int{"Archive": 2, "Endpoint": 2, "EventBus": 2, "Rule": 4} {
		t.Run(kind, func(t *testing.T) {
			s := simulate(t)
			s.AWS.Add(awsproxy.Rule{
				Match:  awsproxy.Match{Writes: true},
				Effect: awsproxy.Chain(awsproxy.After(s.Kill), awsproxy.LoseReply()),
			})
			o := s.Apply(manifest(kind, "main", specs[kind]))
			s.WaitReady(o)
			s.Destroy(o)
			s.WaitGone(o)
			s.WantCalls(awsproxy.Match{Writes: true}, writes)
		})
	}
}

func TestABusKeepsWhatProtectsIt(t *testing.T) {
	s := simulate(t)
	settings := func() string {
		bus, err := client(s).DescribeEventBus(t.Context(), &sdk.DescribeEventBusInput{Name: new("main")})
		s.Must(err)
		return fmt.Sprint(bus.Description != nil, bus.KmsKeyIdentifier != nil, bus.DeadLetterConfig != nil,
			bus.Policy != nil, " ", bus.LogConfig.Level)
	}
	o := s.Apply(manifest("EventBus", "main", `name: main, description: mine, logConfig: {level: ERROR},
  kmsKeyIdentifier: '`+keyARN+`', deadLetterConfig: {arn: '`+queueARN+`'},
  policy: '{"Statement": [{"Sid": "a", "Effect": "Deny", "Principal": "*", "Action": "events:PutEvents"}]}'`))
	s.WaitReady(o)
	suite.Want(t, "the settings", settings(), "true true true true ERROR")

	s.Patch(o,
		"spec: {description: null, logConfig: null, kmsKeyIdentifier: null, deadLetterConfig: null, policy: null}")
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.kmsKeyIdentifier")
	suite.Want(t, "the settings", settings(), "false true true true OFF")

	s.Patch(o, "spec: {kmsKeyIdentifier: '', deadLetterConfig: {arn: ''}, policy: ''}")
	s.WaitReady(o)
	suite.Want(t, "the settings", settings(), "false false false false OFF")
	s.WantIdle()
	s.WaitReady(s.Apply(manifest("EventBus", "blank",
		"name: blank, kmsKeyIdentifier: '', deadLetterConfig: {arn: ''}")))
}

func TestABusTakesAKeyByItsAlias(t *testing.T) {
	s := simulate(t)
	o := s.MakeReady("EventBus", "main", "name: main, kmsKeyIdentifier: alias/mine")
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
	s.Edit(o, "kmsKeyIdentifier: alias/other")
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "UpdateEventBus", Contains: "alias/other"}, 1)
}

func TestABusWaitsForSomeoneElsesRule(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("EventBus", "main", "name: main"))
	s.WaitReady(o)
	bus, rule := new("main"), new("theirs")
	_, err := client(s).PutRule(t.Context(),
		&sdk.PutRuleInput{EventBusName: bus, Name: rule, EventPattern: new(pattern)})
	s.Must(err)
	s.Delete(o)
	s.WaitNotReady(o, "", "still has the rule theirs")
	s.WantCalls(awsproxy.Operation("DeleteEventBus"), 0)
	_, err = client(s).DeleteRule(t.Context(), &sdk.DeleteRuleInput{EventBusName: bus, Name: rule})
	s.Must(err)
	s.WaitGone(o)
}

func TestTheDefaultBusIsAdoptedAndStays(t *testing.T) {
	s := simulate(t)
	o := s.Apply(manifest("EventBus", "default", "name: default, description: mine"))
	s.WaitTerminal(o, "NotOwned")
	s.Annotate(o, "services.k8s.aws/adoption-policy", "adopt-or-create")
	s.WaitReady(o)
	suite.WantAdopted(t, o)
	s.Annotate(o, "services.k8s.aws/deletion-policy", "delete")
	s.Delete(o)
	s.WaitNotReady(o, "", "the default event bus cannot be deleted")
	s.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	s.WaitGone(o)
	s.WantCalls(awsproxy.Operation("DeleteEventBus"), 0)
}

func TestAnArchiveKeepsWhatProtectsIt(t *testing.T) {
	s := simulate(t)
	settings := func() string {
		archive, err := client(s).DescribeArchive(t.Context(), &sdk.DescribeArchiveInput{ArchiveName: new("main")})
		s.Must(err)
		return fmt.Sprint(archive.EventPattern != nil, archive.KmsKeyIdentifier != nil,
			aws.ToInt32(archive.RetentionDays))
	}
	o := s.Apply(manifest("Archive", "main", "name: main, eventSourceARN: '"+defaultBus+
		"', retentionDays: 30, kmsKeyIdentifier: '"+keyARN+"', eventPattern: '"+pattern+"'"))
	s.WaitReady(o)
	s.Patch(o, "spec: {retentionDays: null, kmsKeyIdentifier: null, eventPattern: null}")
	s.WaitReady(o)
	suite.Want(t, "the settings", settings(), "false true 30")
	s.Patch(o, "spec: {kmsKeyIdentifier: ''}")
	s.WaitReady(o)
	suite.Want(t, "the settings", settings(), "false false 30")
	s.WantIdle()
}
