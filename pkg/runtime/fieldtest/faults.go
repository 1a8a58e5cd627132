package fieldtest

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing/iotest"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

// badReply is a reply that is not AWS's answer.
type badReply struct {
	name   string
	status int
	// body is made from a good reply's.
	body func(good string) string
	// headers is set when AWS's own come through, and breaks when the connection ends early.
	headers, breaks bool
}

func always(body string) func(string) string { return func(string) string { return body } }

func cutOff(good string) string { return good[:len(good)-1] }

const proxyPage = "<html><head><title>Proxy</title></head><body>Please sign in</body></html>"

var badReplies = []badReply{
	{name: "an empty 200", status: 200, body: always("")},
	{name: "an empty 204", status: 204, body: always("")},
	{name: "an empty 404", status: 404, body: always("")},
	{name: "a page", status: 200, body: always(proxyPage)},
	{name: "a page that says 302", status: 302, body: always(proxyPage)},
	{name: "a page that says 403", status: 403, body: always(proxyPage)},
	{name: "a page that says 404", status: 404, body: always(proxyPage)},
	{name: "a gateway's JSON", status: 200, body: always(`{"status":"ok"}`)},
	{name: "a gateway's JSON error", status: 404, body: always(`{"code":"NotFound","message":"no route"}`)},
	{name: "AWS's headers and no body", status: 200, body: always(""), headers: true},
	{name: "AWS's headers and a page", status: 200, body: always(proxyPage), headers: true},
	{name: "a cut-off document", status: 200, body: cutOff, headers: true},
	{name: "a broken connection", status: 200, body: cutOff, headers: true, breaks: true},
}

// faultyLine is the SDK's HTTP client. It gives some good replies, which hold nothing, and from then on the fault.
type faultyLine struct {
	good  int
	fault *badReply

	requests int
	headed   bool
	// spoiled is the first operation that met the fault.
	spoiled awsop.Operation
}

// Do implements aws.HTTPClient.
func (l *faultyLine) Do(request *http.Request) (*http.Response, error) {
	_, operation := awsop.Of(request.Context())
	l.requests++
	l.headed = request.Method == http.MethodHead
	f := badReply{status: http.StatusOK, body: func(good string) string { return good }, headers: true}
	if l.fault != nil && l.requests > l.good && !l.mayBeAWSs(operation) {
		if f = *l.fault; l.spoiled == "" {
			l.spoiled = operation
		}
	}
	response := &http.Response{StatusCode: f.status, Header: http.Header{}, Request: request, ContentLength: -1}
	if f.headers {
		response.Header = http.Header{"X-Amzn-Requestid": {"id"}, "X-Amz-Request-Id": {"id"}}
	}
	var body io.Reader = strings.NewReader(f.body(blankDocument(request, operation)))
	if f.breaks {
		body = io.MultiReader(body, iotest.ErrReader(io.ErrUnexpectedEOF))
	}
	if response.Body = io.NopCloser(body); l.headed {
		response.Body = http.NoBody
	}
	return response, nil
}

// mayBeAWSs reports whether the fault is none: a HEAD has no body to spoil, and many a write has none to send.
func (l *faultyLine) mayBeAWSs(operation awsop.Operation) bool {
	return l.fault.headers && (l.headed || !operation.Reads() && l.fault.body("{}") == "")
}

// blankDocument is a well-formed success with no members.
func blankDocument(request *http.Request, operation awsop.Operation) string {
	switch service, _ := awsop.Of(request.Context()); {
	case request.Header.Get("Smithy-Protocol") != "":
		return "\xbf\xff"
	case strings.HasPrefix(request.Header.Get("Content-Type"), "application/x-www-form-urlencoded"):
		return fmt.Sprintf("<%[1]sResponse><%[1]sResult/></%[1]sResponse>", operation)
	case strings.HasPrefix(service, "s3") && operation != "GetBucketPolicy":
		return "<Result></Result>"
	}
	return "{}"
}
