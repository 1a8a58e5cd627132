package sfn_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func following(machine string) string {
	return "name: live, routingConfiguration: [{weight: 100, stateMachineRef: {from: {name: " + machine + "}}}]"
}

// routes gives each as "version=weight".
func routes(s *suite.Simulation, alias suite.Object) string {
	out, err := client(s).DescribeStateMachineAlias(s.T.Context(),
		&sdk.DescribeStateMachineAliasInput{StateMachineAliasArn: arnOf(alias)})
	s.Must(err)
	var texts []string
	for _, route := range out.RoutingConfiguration {
		arn := *route.StateMachineVersionArn
		texts = append(texts, fmt.Sprint(arn[strings.LastIndex(arn, ":")+1:], "=", route.Weight))
	}
	return strings.Join(texts, " ")
}

func TestAnAliasFollowsWhatIsPublished(t *testing.T) {
	s := simulate(t)
	alias, o := s.Apply(manifest("StateMachineAlias", "live", following("main"))), s.Apply(machine("main", ""))
	s.WaitNotReady(alias, "WaitingForReference", "status.stateMachineVersionARN")
	s.Patch(o, "spec: {publish: true}")
	s.WaitReady(o, alias)
	suite.Want(t, "the routes", routes(s, alias), "1=100")

	s.Patch(o, "spec: {definition: '"+definition("second")+"'}")
	s.Run(time.Minute)
	s.WaitReady(o, alias)
	suite.Want(t, "the routes", routes(s, alias), "2=100")

	s.Patch(alias, `spec:
  substitutions: {machine: {objectFieldRef: {service: sfn, kind: StateMachine, name: main}}}
  routingConfiguration:
    - {weight: 100, stateMachineVersionARN: "$(machine):1"}
    - {weight: 0, stateMachineRef: {from: {name: main}}}`)
	s.WaitReady(alias)
	suite.Want(t, "the routes", routes(s, alias), "1=100 2=0")
	s.WantIdle()

	s.Patch(o, "spec: {publish: false, definition: '"+definition("third")+"'}")
	s.WaitReady(o, alias)
	suite.Want(t, "the version", o.Field("status.stateMachineVersionARN"), *arnOf(o)+":2")
	s.WantIdle()
}

func TestSomeoneElsesVersionGetsNoTraffic(t *testing.T) {
	s := simulate(t)
	o := s.Apply(machine("main", ", publish: true"))
	alias := s.Apply(manifest("StateMachineAlias", "live", following("main")))
	s.WaitReady(o, alias)
	_, err := client(s).UpdateStateMachine(t.Context(),
		&sdk.UpdateStateMachineInput{StateMachineArn: arnOf(o), Definition: new(definition("theirs")), Publish: true})
	s.Must(err)
	s.Run(25 * time.Minute)
	s.WaitReady(o, alias)
	suite.Want(t, "the definition",
		*describe(s, new(o.Field("status.stateMachineVersionARN"))).Definition, definition("first"))
	update := awsproxy.Operation("UpdateStateMachineAlias")
	update.Contains = ":main:2"
	s.WantCalls(update, 0)
}

func TestAliasesOfTwoStateMachinesMayHaveOneName(t *testing.T) {
	s := simulate(t)
	s.WaitReady(s.Apply(machine("a", ", publish: true")), s.Apply(machine("b", ", publish: true")))
	a := s.Apply(manifest("StateMachineAlias", "a", following("a")))
	b := s.Apply(manifest("StateMachineAlias", "b", following("b")))
	s.WaitReady(a, b)
	s.Delete(a)
	s.WaitGone(a)
	s.WantCalls(awsproxy.Operation("DeleteStateMachineAlias"), 1)

	heir := s.Apply(manifest("StateMachineAlias", "heir", following("b")))
	s.WaitTerminal(heir, "NotOwned")
	s.Delete(b)
	s.WaitGone(b)
	s.WaitReady(heir)
	s.WantCalls(awsproxy.Operation("DeleteStateMachineAlias"), 1)
}

func TestSomeoneElsesAliasIsLeftAlone(t *testing.T) {
	s := simulate(t)
	o := s.Apply(machine("main", ", publish: true"))
	ours := s.Apply(manifest("StateMachineAlias", "live", following("main")+", description: ours"))
	s.WaitReady(o, ours)
	s.Run(time.Minute)
	_, err := client(s).DeleteStateMachineAlias(t.Context(),
		&sdk.DeleteStateMachineAliasInput{StateMachineAliasArn: arnOf(ours)})
	s.Must(err)
	_, err = client(s).CreateStateMachineAlias(t.Context(), &sdk.CreateStateMachineAliasInput{
		Name: new("live"),
		RoutingConfiguration: []types.RoutingConfigurationListItem{
			{StateMachineVersionArn: new(*arnOf(o) + ":1"), Weight: 100},
		},
	})
	s.Must(err)
	s.WaitTerminal(ours, "NotOwned")
	s.Delete(ours)
	s.WaitGone(ours)
	s.WantCalls(awsproxy.Operation("UpdateStateMachineAlias"), 0)
	s.WantCalls(awsproxy.Operation("DeleteStateMachineAlias"), 0)
}

func TestAnAliasAsACKStoresIt(t *testing.T) {
	s := simulate(t)
	o := s.Apply(machine("main", ", publish: true"))
	s.WaitReady(o)
	spec := "name: live, routingConfiguration: [{weight: 100, stateMachineVersionARN: '" + *arnOf(o) + "%s'}]"
	s.WaitTerminal(s.Apply(manifest("StateMachineAlias", "unversioned", fmt.Sprintf(spec, ""))), "", "version ARNs")
	s.CreateThenAdopt("sfn", "StateMachineAlias", fmt.Sprintf(spec, ":1"), "")
}
