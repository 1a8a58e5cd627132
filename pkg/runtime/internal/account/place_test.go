package account

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/smithy-go"
)

var tenant = Role{ARN: "arn:aws-cn:iam::444455556666:role/tenant", SessionName: "ack-shop"}

func sourceWithRoles(t *testing.T, assume http.HandlerFunc) *Source {
	return source(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("Action") == "AssumeRole" {
			assume(w, r)
		} else {
			identify(w, r)
		}
	}), "")
}

func TestASessionServesEveryRegion(t *testing.T) {
	var calls atomic.Int32
	s := sourceWithRoles(t, func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		fmt.Fprintf(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>test</SecretAccessKey>
			<SessionToken>test</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
			r.FormValue("RoleSessionName"))
	})
	other := Role{ARN: tenant.ARN, SessionName: "ack-other"}
	for _, place := range []Place{{Region: "cn-north-1", Role: tenant}, {Region: "cn-northwest-1", Role: tenant}, {Region: "cn-north-1", Role: other}} {
		account, err := s.In(t.Context(), place)
		if err != nil {
			t.Fatal(err)
		}
		again, _ := s.In(t.Context(), place)
		credentials, _ := account.Config.Credentials.Retrieve(t.Context())
		if again != account || account.ID != "444455556666" || account.Partition != "aws-cn" ||
			account.Config.Region != place.Region || credentials.AccessKeyID != place.Role.SessionName {
			t.Errorf("%+v gave %+v with the key %q", place, account, credentials.AccessKeyID)
		}
	}
	if calls.Load() != 2 {
		t.Errorf("%d calls for two sessions", calls.Load())
	}
}

func TestARefusalIsRememberedAndIsNoErrorOfTheService(t *testing.T) {
	var calls atomic.Int32
	s := sourceWithRoles(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		http.Error(w, "<ErrorResponse><Error><Code>ValidationError</Code></Error></ErrorResponse>", http.StatusBadRequest)
	})
	for range 3 {
		_, err := s.In(t.Context(), Place{Role: tenant})
		if _, coded := errors.AsType[smithy.APIError](err); err == nil || coded || !strings.Contains(err.Error(), "ValidationError") {
			t.Errorf("error %v", err)
		}
	}
	if calls.Load() != 1 {
		t.Errorf("%d calls", calls.Load())
	}
}

func TestAnotherPartitionIsRefused(t *testing.T) {
	s := sourceWithRoles(t, func(http.ResponseWriter, *http.Request) { t.Error("a role was assumed") })
	for _, place := range []Place{{Region: "us-west-2"}, {Region: "us-gov-west-1"}, {Role: Role{ARN: "arn:aws:iam::444455556666:role/tenant"}}} {
		_, err := s.In(t.Context(), place)
		if _, ok := errors.AsType[*PlaceError](err); !ok {
			t.Errorf("%+v: %v", place, err)
		}
	}
}
