package rds_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/services/rds/fakerds"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

var groupKinds = []string{"DBParameterGroup", "DBClusterParameterGroup"}

func TestAParameterMayBeSpeltAsTheEngineTakesIt(t *testing.T) {
	s := simulate(t)
	for _, kind := range groupKinds {
		tuned := group(s, kind, "tuned", "MySQL8.0",
			`parameterOverrides: {slow_query_log: "ON", log_duration: "false", rds.force_ssl: "true", TimeZone: CET}`)
		s.WaitReady(tuned)
		s.WantSent("Modify"+kind, "", 1)
		s.WantSent("Modify"+kind, "force_ssl", 0)
		s.Edit(tuned, `parameterOverrides: {slow_query_log: "OFF"}`)
		s.WantSent("Modify"+kind, "", 2)
	}
	s.WantIdle()
}

func TestADifferenceThatPersistsBlocksNoDatabase(t *testing.T) {
	s := simulate(t)
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "DescribeDBParameters"}, Effect: awsproxy.Rewrite(">250<", ">251<"),
	})
	tuned := group(s, "DBParameterGroup", "tuned", "postgres16", `parameterOverrides: {max_connections: "250"}`)
	s.WaitReady(instance(s, "orders", postgres+ownLogin+"dbParameterGroupRef: {from: {name: tuned}}"))
	s.WaitTerminal(tuned, "DifferencePersists", "spec.parameterOverrides")
}

func TestRelatedParametersGoInOneCall(t *testing.T) {
	s := simulate(t)
	values := strings.Join(fakerds.TuningParameters, `: "5", `) + `: "5", enforce_gtid_consistency: "ON", gtid-mode: "ON"`
	for _, kind := range groupKinds {
		tuned := group(s, kind, "tuned", "mysql8.0", "parameterOverrides: {"+values+"}")
		s.WaitReady(tuned)
		s.WantSent("Modify"+kind, "", 2)
		s.Edit(tuned, "parameterOverrides: null")
		s.WantSent("Reset"+kind, "", 2)
	}
}

func TestOneBadParameterHoldsUpNoOther(t *testing.T) {
	s := simulate(t)
	tuned := group(s, "DBParameterGroup", "tuned", "postgres16",
		`parameterOverrides: {log_duration: "0", max_conections: "1", timezone: CET}`)
	s.WaitTerminal(tuned, "AWSError", "max_conections")
	sent := len(s.AWS.Calls(awsproxy.Match{Operation: "ModifyDBParameterGroup"}))
	s.Edit(tuned, "parameterOverrides: {max_conections: null}")
	s.WantSent("ModifyDBParameterGroup", "", sent)
}

func TestOraclesParametersAreResetAtAReboot(t *testing.T) {
	s := simulate(t)
	tuned := group(s, "DBParameterGroup", "tuned", "oracle-ee-19", "parameterOverrides: {timezone: CET}")
	s.WaitReady(tuned)
	s.Edit(tuned, "parameterOverrides: null")
	s.WantSent("ResetDBParameterGroup", "ApplyMethod=pending-reboot", 1)
}
