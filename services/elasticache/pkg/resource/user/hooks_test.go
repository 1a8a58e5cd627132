package user

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
)

func matches(t *testing.T, status *api.UserStatus, want, have string) bool {
	t.Helper()
	c := &call{Desired: &api.UserSpec{AccessString: &want}, Observed: &api.UserSpec{AccessString: &have}, Status: status}
	if err := observeAccess(c, &types.User{AccessString: &have}); err != nil {
		t.Fatal(err)
	}
	return *c.Observed.AccessString == want
}

func TestAccessStringsAreComparedByTheirRules(t *testing.T) {
	for _, c := range []struct {
		want, have string
		same       bool
	}{
		{"on ~* +@read", "on ~* -@all +@read", true},
		{"allcommands allkeys on", "on ~* +@all", true},
		{"~b ~a +GET", "off ~a ~b resetchannels -@all +get", true},
		{"on ~* +get", "off ~* -@all +get", false},
		{"on ~a +get", "on ~A -@all +get", false},
		{"on ~* +get", "on ~* -@all +get +set", false},
		{"on ~* +@all -flushall", "on ~* -flushall +@all", false},
		{"on ~a resetkeys +get", "on ~a -@all +get", false},
		{"on (~a +get) (~b +set)", "on (~b +get) (~a +set)", false},
	} {
		if got := matches(t, &api.UserStatus{}, c.want, c.have); got != c.same {
			t.Errorf("%q against %q gives %t", c.want, c.have, got)
		}
	}
}

func TestPairInStatusHoldsUntilEitherSideChanges(t *testing.T) {
	const want, expanded = "on ~* +get +mget", "on ~* &* -@all +mget +get"
	status := &api.UserStatus{LastRequestedAccessString: new(want), ExpandedAccessString: new(expanded)}
	for range 2 {
		if !matches(t, status, want, expanded) {
			t.Fatal("the pair does not count")
		}
	}
	for range 2 {
		if matches(t, status, want, "on ~* +@all") {
			t.Fatal("drift passes for a rewrite")
		}
	}
}
