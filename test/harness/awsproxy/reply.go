package awsproxy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
)

// Reply is AWS's answer to a call. It may be recorded or replayed, so change only a copy.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// OK reports whether the call succeeded.
func (r *Reply) OK() bool { return r != nil && r.Status < http.StatusMultipleChoices }

// WithBody returns a copy of the reply with another body.
func (r *Reply) WithBody(body []byte) *Reply {
	return &Reply{Status: r.Status, Header: r.Header, Body: body}
}

// Error is an AWS error, in no particular wire format.
type Error struct {
	// Status is 400 if unset.
	Status  int
	Code    string
	Message string
	// QueryCode is the older code that SQS and CloudWatch send beside Code, such as "AWS.SimpleQueueService.NonExistentQueue".
	QueryCode string
	// RequestID is random if unset.
	RequestID string
}

// Succeed returns a reply of status 200 with the service's headers.
func (c *Call) Succeed(body []byte) *Reply {
	return c.reply(http.StatusOK, newRequestID(), body)
}

// Fail returns the error in the service's own wire format.
func (c *Call) Fail(e Error) *Reply {
	status, id := cmp.Or(e.Status, http.StatusBadRequest), cmp.Or(e.RequestID, newRequestID())
	blame := "Sender"
	if status >= http.StatusInternalServerError {
		blame = "Receiver"
	}
	detail := fmt.Sprintf("<Code>%s</Code><Message>%s</Message>", e.Code, html.EscapeString(e.Message))

	format := c.protocol
	if c.Service == "cloudfront" || c.Service == "route53" {
		format = protocolQuery // These REST services give errors in the same XML.
	}
	switch format {
	case protocolQuery:
		return c.reply(status, id, fmt.Appendf(nil,
			"<ErrorResponse><Error><Type>%s</Type>%s</Error><RequestId>%s</RequestId></ErrorResponse>", blame, detail, id))
	case protocolEC2:
		return c.reply(status, id, fmt.Appendf(nil,
			"<Response><Errors><Error>%s</Error></Errors><RequestID>%s</RequestID></Response>", detail, id))
	case protocolS3:
		return c.reply(status, id, fmt.Appendf(nil, "<Error>%s<RequestId>%s</RequestId></Error>", detail, id))
	default:
		body, _ := json.Marshal(map[string]string{"__type": e.Code, "message": e.Message}) // Strings always encode.
		reply := c.reply(status, id, body)
		reply.Header.Set("X-Amzn-Errortype", e.Code)
		if c.Service == "sqs" || c.Header.Get("X-Amzn-Query-Mode") != "" {
			reply.Header.Set("X-Amzn-Query-Error", cmp.Or(e.QueryCode, e.Code)+";"+blame)
		}
		return reply
	}
}

func (c *Call) reply(status int, requestID string, body []byte) *Reply {
	contentType, idHeader := "text/xml", "X-Amzn-Requestid"
	switch c.protocol {
	case protocolJSON:
		contentType = c.Header.Get("Content-Type")
	case protocolRESTJSON:
		contentType = "application/json"
	case protocolS3:
		contentType, idHeader = "application/xml", "X-Amz-Request-Id"
	}
	return &Reply{Status: status, Body: body, Header: http.Header{"Content-Type": {contentType}, idHeader: {requestID}}}
}
