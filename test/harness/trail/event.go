// Package trail stands in for CloudTrail, an EventBridge rule and the queue behind it.
package trail

import (
	"crypto/rand"
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
)

// Event is a call as CloudTrail records it.
type Event struct {
	Account, Region string
	// Service lacks ".amazonaws.com".
	Service, Name     string
	Caller, UserAgent string
	Time              time.Time
	ReadOnly          bool
	ErrorCode         string
	// Parameters is JSON.
	Parameters string
}

// EventOf returns the event of a call. Its caller is a user who is named after the access key.
func EventOf(served fake.Served) Event {
	event := Event{
		Account: served.Account, Region: served.Region, Service: served.Service, Name: served.SDKOperation,
		Caller: Caller(served.Account, served.AccessKey), UserAgent: served.UserAgent,
		Time: served.Time, ReadOnly: !served.IsWrite(),
	}
	if !served.Reply.OK() {
		event.ErrorCode = "Failed"
	}
	// An input that holds a stream has no JSON, and CloudTrail leaves out what it cannot record.
	var input any
	if text, err := json.Marshal(served.Input); err == nil && json.Unmarshal(text, &input) == nil {
		text, _ = json.Marshal(respell(input)) // It has just been decoded.
		event.Parameters = string(text)
	}
	return withQuirks(event)
}

// Caller returns the ARN under which an access key's calls are recorded.
func Caller(account, accessKey string) string {
	return "arn:aws:iam::" + account + ":user/" + accessKey
}

// Outsider is the caller of a test's own calls.
func Outsider(account string) string { return Caller(account, awsproxy.ObserverAccessKey) }

// User guide, "CloudTrail record contents": requestParameters has the members that were sent. The examples of each
// service start their names in lower case, as in dBInstanceIdentifier.
func respell(value any) any {
	switch value := value.(type) {
	case map[string]any:
		members := map[string]any{}
		for name, inner := range value {
			if inner != nil && inner != "" && name != "" {
				members[strings.ToLower(name[:1])+name[1:]] = respell(inner)
			}
		}
		return members
	case []any:
		for i, item := range value {
			value[i] = respell(item)
		}
	}
	return value
}

var arnInPath = regexp.MustCompile(`arn:aws:kafka:[^"]+`)

// withQuirks has the differences that the services' guides show in their own examples of CloudTrail's records.
func withQuirks(event Event) Event {
	switch event.Service {
	case "iam", "route53", "cloudfront":
		event.Region = "us-east-1"
	case "lambda":
		event.Name += "20150331v2"
	case "s3":
		event.Parameters = strings.Replace(event.Parameters, `"bucket":`, `"bucketName":`, 1)
	case "kafka":
		event.Parameters = arnInPath.ReplaceAllStringFunc(event.Parameters, url.QueryEscape)
	case "application-autoscaling":
		event.Service = "autoscaling"
	}
	return event
}

// Message returns the event in EventBridge's envelope, with an id of its own.
func (e Event) Message() string {
	at := e.Time.UTC().Format(time.RFC3339)
	detail := map[string]any{
		"eventVersion": "1.09", "eventID": rand.Text(), "eventType": "AwsApiCall", "eventCategory": "Management",
		"eventTime": at, "eventSource": e.Service + ".amazonaws.com", "eventName": e.Name, "awsRegion": e.Region,
		"userIdentity":    map[string]string{"type": "IAMUser", "arn": e.Caller, "accountId": e.Account},
		"sourceIPAddress": "192.0.2.1", "userAgent": e.UserAgent, "readOnly": e.ReadOnly, "managementEvent": true,
		"requestParameters": nil, "responseElements": nil, "recipientAccountId": e.Account,
	}
	if e.Parameters != "" {
		detail["requestParameters"] = json.RawMessage(e.Parameters)
	}
	if e.ErrorCode != "" {
		detail["errorCode"] = e.ErrorCode
	}
	text, err := json.Marshal(map[string]any{
		"version": "0", "id": rand.Text(), "detail-type": "AWS API Call via CloudTrail", "source": "aws." + e.Service,
		"account": e.Account, "time": at, "region": e.Region, "resources": []string{}, "detail": detail,
	})
	if err != nil {
		panic("the parameters of an event are not JSON: " + err.Error())
	}
	return string(text)
}
