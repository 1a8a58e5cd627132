package parts

import (
	"strings"
	"testing"

	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
)

func TestARefusalIsAnAWSError(t *testing.T) {
	var reply middleware.Metadata
	awsmiddleware.SetRequestIDMetadata(&reply, "request-1")
	err := Refusal("DeleteNets", new("NetInUse"), new("it has users"), reply)
	if !HasCode(err, "NetInUse") || !awserr.Refused(err) || !awserr.InUse(err) {
		t.Errorf("%v is not classed as its code says", err)
	}
	for _, want := range []string{"DeleteNets", "request-1", "it has users"} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%q lacks %q", err, want)
		}
	}
}
