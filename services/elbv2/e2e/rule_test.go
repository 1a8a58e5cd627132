package elbv2_test

import (
	"fmt"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func (s simulation) listener() suite.Object {
	s.T.Helper()
	s.balancer("")
	o := s.apply("Listener", "http", onHTTP+notFound)
	s.WaitReady(o)
	return o
}

func (s simulation) rule(name string, priority int) suite.Object {
	s.T.Helper()
	return s.apply("Rule", name, `listenerRef: {from: {name: http}}, priority: %d, actions: %s,
		conditions: [{field: host-header, values: [Shop.example.com]},
		{field: path-pattern, values: [/a]}]`, priority, notFound)
}

func TestConditionsAreFollowedInEitherForm(t *testing.T) {
	s := simulate(t)
	s.listener()
	o := s.rule("a", 1)
	s.WaitReady(o)
	s.WantIdle()
	for _, condition := range []string{
		"values: [/b]", "pathPatternConfig: {values: [/b, /c]}", "values: [/d], pathPatternConfig: {values: [/d]}",
	} {
		s.Patch(o, "spec: {conditions: [{field: path-pattern, "+condition+"}]}")
		s.WaitReady(o)
		s.WantIdle()
	}
	s.WantCalls(awsproxy.Match{Operation: "ModifyRule"}, 3)
}

func TestTransformsAreReset(t *testing.T) {
	s := simulate(t)
	s.listener()
	o := s.rule("a", 1)
	s.Patch(o, "spec: {transforms: [{type: url-rewrite, urlRewriteConfig: {rewrites: [{regex: a, replace: b}]}}]}")
	s.WaitReady(o)
	s.Patch(o, "spec: {transforms: null}")
	s.WaitReady(o)
	s.WantCalls(awsproxy.Match{Operation: "ModifyRule", Contains: "ResetTransforms"}, 1)
	s.WantIdle()
}

func TestRulesSwapPrioritiesAndAreHandedOver(t *testing.T) {
	s := simulate(t)
	s.listener()
	a, b := s.rule("a", 1), s.rule("b", 2)
	s.WaitReady(a, b)
	s.Patch(a, "spec: {priority: 2}")
	s.WaitNotReady(a, "Waiting", "PriorityInUse")
	s.Patch(b, "spec: {priority: 1}")
	s.WaitReady(a, b)
	s.WantCalls(awsproxy.Match{Operation: "RemoveTags", Contains: "awaited-priority"}, 2)
	s.WantIdle()
	s.Patch(b, "spec: {priority: 3}")
	s.WaitReady(a, b)

	heir := s.rule("heir", 3)
	s.WaitTerminal(heir, "NotOwned")
	s.Delete(b)
	s.WaitGone(b)
	s.WaitReady(heir)
	s.want(*heir.ARN(), *b.ARN())
}

func TestARuleAsACKFillsIt(t *testing.T) {
	s := simulate(t)
	s.CreateThenAdopt("elbv2", "Rule", fmt.Sprintf(`listenerARN: %q, priority: 1,
		conditions: [{field: path-pattern, values: [/a], pathPatternConfig: {values: [/a]}}],
		actions: [{type: forward, targetGroupARN: %[2]q,
		forwardConfig: {targetGroups: [{targetGroupARN: %[2]q, weight: 1}],
		targetGroupStickinessConfig: {enabled: false}}}]`, *s.listener().ARN(), *s.group("orders", "").ARN()), "AddTags")
}
