package route53_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestRemovedSettingsOfACheckAreReset(t *testing.T) {
	s := simulate(t)
	o := s.ApplyReady(manifest("HealthCheck", "web", `healthCheckConfig: {type: HTTP, ipAddress: 192.0.2.1, port: 80, inverted: true,
  fullyQualifiedDomainName: example.com, resourcePath: /up, failureThreshold: 5,
  regions: [us-east-1, us-west-1, eu-west-1]}`),
	)
	s.Edit(o,
		"healthCheckConfig: {inverted: null, fullyQualifiedDomainName: null, resourcePath: null, "+
			"failureThreshold: null, regions: null}",
	)
	config, err := checkConfig(t.Context(), s.AWS.Config, o)
	s.Must(err)
	suite.Want(t, "the settings", fmt.Sprint(*config.Inverted, config.FullyQualifiedDomainName, config.ResourcePath,
		*config.FailureThreshold, len(config.Regions)), "false <nil> <nil> 3 8")
	s.WantIdle()
}

func TestACalculatedCheckIsSentOnlyItsOwnSettings(t *testing.T) {
	s := simulate(t)
	parent := s.Apply(manifest("HealthCheck", "all",
		"healthCheckConfig: {type: CALCULATED, healthThreshold: 0, childHealthCheckRefs: [{from: {name: web}}]}"))
	child := s.ApplyReady(manifest("HealthCheck", "web", "healthCheckConfig: {type: TCP, ipAddress: 192.0.2.1, port: 80}"))
	s.WaitReady(parent)
	s.Edit(parent, "healthCheckConfig: {healthThreshold: 1}")
	config, err := checkConfig(t.Context(), s.AWS.Config, parent)
	s.Must(err)
	suite.Want(
		t,
		"the settings",
		fmt.Sprint(*config.HealthThreshold, config.ChildHealthChecks),
		fmt.Sprint(1, []string{*id(child)}),
	)
	suite.Want(t, "the defaults of other types", strings.Contains(parent.Field("status.observed"), "failureThreshold"), false)
}
