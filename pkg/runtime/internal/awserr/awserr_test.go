package awserr

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

func reply(status int, err error) error {
	response := &smithyhttp.Response{Response: &http.Response{StatusCode: status}}
	return &smithy.OperationError{Err: &smithyhttp.ResponseError{Response: response, Err: err}}
}

func coded(status int, code string) error { return reply(status, &smithy.GenericAPIError{Code: code}) }

func TestClasses(t *testing.T) {
	classes := map[string]func(error) bool{
		"refused": Refused, "terminal": Terminal, "throttled": Throttled, "overRate": OverRate, "inUse": InUse, "notEmpty": NotEmpty, "mismatch": TokenMismatch,
	}
	for _, c := range []struct {
		err  error
		want string
	}{
		{nil, ""},
		{context.DeadlineExceeded, ""},
		{&net.OpError{Op: "read", Err: errors.New("reset")}, ""},
		{reply(0, &net.OpError{Op: "dial", Err: errors.New("no route")}), "refused"},
		{fmt.Errorf("calling: %w", smithy.InvalidParamsError{Context: "CreateInput"}), "refused terminal"},
		{reply(200, &smithy.DeserializationError{}), ""},
		{coded(500, "InvalidInternalThing"), ""},
		{coded(400, "RequestTimeout"), ""},
		{coded(408, "Slow"), ""},
		{coded(403, "AccessDenied"), "refused"},
		{coded(400, "ValidationException"), "refused terminal"},
		{coded(400, "MalformedPolicyDocument"), "refused terminal"},
		{coded(400, "InvalidVpcID.NotFound"), "refused"},
		{coded(400, "InvalidDBInstanceState"), "refused"},
		{coded(403, "InvalidClientTokenId"), "refused"},
		{coded(400, "ThrottlingException"), "refused throttled overRate"},
		{coded(503, "RequestLimitExceeded"), "refused throttled overRate"},
		{coded(400, "LimitExceededException"), "refused throttled"},
		{coded(400, "InvalidGroup.InUse"), "refused inUse"},
		{coded(409, "DeleteConflict"), "refused inUse"},
		{coded(409, "BucketNotEmpty"), "refused notEmpty"},
		{coded(400, "IdempotentParameterMismatch"), "refused mismatch"},
	} {
		for name, is := range classes {
			if got := is(c.err); got != strings.Contains(c.want, name) {
				t.Errorf("%v: %s is %v", c.err, name, got)
			}
		}
	}
}

type noSuchThing struct{ smithy.GenericAPIError }

func TestHas(t *testing.T) {
	err := reply(400, &noSuchThing{smithy.GenericAPIError{Code: "Wire.Missing"}})
	for code, want := range map[string]bool{"Wire.Missing": true, "noSuchThing": true, "Missing": false} {
		if Has(err, code) != want {
			t.Errorf("Has(%q): want %v", code, want)
		}
	}
	if Has(errors.New("NotFound"), "NotFound") {
		t.Error("the text of an error is no answer from AWS")
	}
}
