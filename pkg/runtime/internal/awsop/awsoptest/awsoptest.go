// Package awsoptest gives tests of middleware a real SDK client whose requests never leave the process.
package awsoptest

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// The service and the operations that a Client calls.
const (
	Service = "sts"
	Read    = "GetCallerIdentity"
	Write   = "DecodeAuthorizationMessage"
)

// Client has one operation that counts as a read, and one that counts as a write. It never retries.
type Client struct{ sdk *sts.Client }

// New returns a client whose requests are throttled unless accept returns true.
func New(accept func(operation string) bool, options ...func(*middleware.Stack) error) Client {
	serve := func(request *http.Request) (*http.Response, error) {
		if err := request.ParseForm(); err != nil {
			return nil, err
		}
		operation := request.Form.Get("Action")
		status, body := http.StatusOK, "<"+operation+"Response><"+operation+"Result/></"+operation+"Response>"
		if !accept(operation) {
			status, body = http.StatusBadRequest, "<ErrorResponse><Error><Code>Throttling</Code></Error></ErrorResponse>"
		}
		return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
	return Client{sts.New(sts.Options{
		Region: "us-east-1", BaseEndpoint: aws.String("http://127.0.0.1"), Retryer: aws.NopRetryer{}, APIOptions: options,
		Credentials: credentials.NewStaticCredentialsProvider("dummy", "dummy", ""), HTTPClient: smithyhttp.ClientDoFunc(serve),
	})}
}

// Read calls the read.
func (c Client) Read(ctx context.Context) error {
	_, err := c.sdk.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	return err
}

// Write calls the write.
func (c Client) Write(ctx context.Context) error {
	_, err := c.sdk.DecodeAuthorizationMessage(ctx, &sts.DecodeAuthorizationMessageInput{EncodedMessage: aws.String("x")})
	return err
}

// Always accepts every request.
func Always(string) bool { return true }
