// Package webhooklambda runs a service's admission webhook as an AWS Lambda function, behind a function URL.
// It is apart from package runtime so that no controller links Lambda's library.
package webhooklambda

import (
	"encoding/base64"
	"io"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/ackord/ackord/pkg/runtime/internal/admission"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Main is the whole of the function's main.
func Main(service parts.Service) {
	handler := admission.New()
	handler.Add(service, &options.Options{})
	lambda.Start(func(event events.LambdaFunctionURLRequest) (events.LambdaFunctionURLResponse, error) {
		var body io.Reader = strings.NewReader(event.Body)
		if event.IsBase64Encoded {
			body = base64.NewDecoder(base64.StdEncoding, body)
		}
		reply := handler.Answer(event.RequestContext.HTTP.Method, body)
		return events.LambdaFunctionURLResponse{StatusCode: reply.Status, Headers: map[string]string{"Content-Type": reply.ContentType}, Body: reply.Body}, nil
	})
}
