package elasticache_test

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"
)

func TestAnotherWayToLogInIsDrift(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spec, want string
		drift      types.InputAuthenticationType
	}{
		"iam":       {"authenticationMode: {type: iam}", "iam", types.InputAuthenticationTypeNoPassword},
		"none":      {"authenticationMode: {type: no-password-required}", "no-password", types.InputAuthenticationTypeIam},
		"passwords": {"passwords: [{name: login, key: token}]", "password", types.InputAuthenticationTypeIam},
		"passwords in the mode": {
			"authenticationMode: {type: password, passwords: [{name: login, key: token}]}", "password",
			types.InputAuthenticationTypeNoPassword,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			setSecret(s, "first-password-of-the-test")
			u := s.Make("User", "app", "userID: app, userName: app, engine: redis, accessString: on ~* +get, "+c.spec)
			s.WaitReady(u)
			_, err := elasticache.NewFromConfig(s.AWS.Config).ModifyUser(t.Context(), &elasticache.ModifyUserInput{
				UserId: new("app"), AuthenticationMode: &types.AuthenticationMode{Type: c.drift},
			})
			s.Must(err)
			s.Run(15 * time.Minute)
			s.WaitReady(u)
			wantField(s, u, "status.authentication.type_", c.want)
			wantSettled(s)
		})
	}
}
