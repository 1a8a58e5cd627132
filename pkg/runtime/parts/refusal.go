package parts

import (
	"fmt"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
)

// refusal counts as a client error, whatever the status of the reply that held it.
type refusal struct{ smithy.GenericAPIError }

func (*refusal) HTTPStatusCode() int { return http.StatusBadRequest }

// Refusal returns the error for a failure that AWS listed in a successful reply.
func Refusal(operation string, code, message *string, reply middleware.Metadata) error {
	requestID, _ := awsmiddleware.GetRequestIDMetadata(reply)
	cause := &refusal{smithy.GenericAPIError{Code: aws.ToString(code), Message: aws.ToString(message)}}
	return fmt.Errorf("%s was unsuccessful, RequestID: %s, %w", operation, requestID, cause)
}
