package iam_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestANameInAnotherSpellingIsHandedOver(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "iam")
	trust := ", assumeRolePolicyDocument: '" + trustEC2 + "'"
	for _, c := range []struct{ kind, before, after string }{
		{"Role", "name: worker" + trust, "name: Worker" + trust},
		{"OpenIDConnectProvider", "url: 'https://login.example.com'", "url: login.example.com"},
	} {
		old := s.Apply(manifest(c.kind, "old", c.before))
		s.WaitReady(old)
		heir := s.Apply(manifest(c.kind, "heir", c.after))
		s.WaitTerminal(heir, "NotOwned")
		s.Delete(old)
		s.WaitGone(old)
		s.WantCalls(awsproxy.Match{Operation: "Delete" + c.kind}, 0)
		s.WaitReady(heir)
		s.WantCalls(awsproxy.Match{Operation: "Create" + c.kind}, 1)
	}
}

func wantTeam(s *suite.Simulation, o suite.Object, want string) {
	s.T.Helper()
	var got []string
	for _, tag := range getRole(s, o).Tags {
		if strings.EqualFold(*tag.Key, "team") {
			got = append(got, *tag.Key+"="+*tag.Value)
		}
	}
	if fmt.Sprint(got) != want {
		s.T.Errorf("the role has the tags %v, want %s", got, want)
	}
}

func TestTagKeysThatDifferInCaseDoNotTakeTurns(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(role("worker", "tags: {team: a}"))
	s.WaitReady(o)
	s.Patch(o, "spec: {tags: {Team: b}}")
	s.WaitTerminal(o, "AWSError", "Duplicate tag keys")
	s.Run(30 * time.Minute)
	wantTeam(s, o, "[team=a]")

	edit(s, o, "spec: {tags: {team: null}}")
	wantTeam(s, o, "[Team=b]")
	s.WantIdle()
}

func TestAnEmptyListOfPrincipalsCausesNoWrite(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	o := s.Apply(strings.Replace(role("worker", ""), `"Principal": {`, `"Principal": {"AWS": [], `, 1))
	s.WaitReadyWithoutStalling(o)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 1)
}
