package remote

import (
	"net/http"
	"testing"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestOnlyAPrincipalThatMayComeIsAwaited(t *testing.T) {
	for quoted, want := range map[string]bool{
		`"AWS":"arn:aws:iam::111122223333:role/app"`:   true,
		`"AWS":"444455556666"`:                         true,
		`"AWS":"arn:aws:iam::111122223333:role/app-*"`: false,
		`"AWS":"arn:aws:iam::111122223333:group/ops"`:  false,
		`"SERVICE":"ssm.us-east-1.amazonaws.com"`:      false,
	} {
		refusal := &smithyhttp.ResponseError{
			Response: &smithyhttp.Response{Response: &http.Response{StatusCode: http.StatusBadRequest}},
			Err:      &smithy.GenericAPIError{Code: "Malformed", Message: "Invalid principal in policy: " + quoted},
		}
		if outcome.IsWait(Awaited(&parts.Kind{}, refusal)) != want {
			t.Errorf("%s: want %v", quoted, want)
		}
	}
}
