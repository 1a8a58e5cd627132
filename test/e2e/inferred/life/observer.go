package life

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

// operationHeader carries the SDK's name for an operation, which a REST request does not show.
const operationHeader = "X-Test-Operation"

func namingOperations(service parts.Service) parts.Service {
	name := middleware.BuildMiddlewareFunc(operationHeader, func(
		ctx context.Context, in middleware.BuildInput, next middleware.BuildHandler,
	) (middleware.BuildOutput, middleware.Metadata, error) {
		if request, ok := in.Request.(*smithyhttp.Request); ok {
			request.Header.Set(operationHeader, middleware.GetOperationName(ctx))
		}
		return next.HandleBuild(ctx, in)
	})
	service.NewClient = configured(service.NewClient, func(stack *middleware.Stack) error {
		return stack.Build.Add(name, middleware.After)
	})
	return service
}

// configured is generic because the runtime does not export its client's type.
func configured[Client any](
	newClient func(aws.Config, bool) Client, option func(*middleware.Stack) error,
) func(aws.Config, bool) Client {
	return func(config aws.Config, pathStyle bool) Client {
		config.APIOptions = append(slices.Clone(config.APIOptions), option)
		return newClient(config, pathStyle)
	}
}

// repeat sends a request as the test's own, to moto as the story corrects it.
func (l *life) repeat(call awsproxy.Call) *awsproxy.Reply { return l.corrected(&call, l.send) }

// send sends a request that no rule meets and no record holds.
func (l *life) send(call *awsproxy.Call) *awsproxy.Reply {
	address := l.AWS.URL + call.URL.RequestURI()
	request, err := http.NewRequestWithContext(l.T.Context(), call.Method, address, bytes.NewReader(call.Body))
	l.Must(err)
	request.Header = call.Header.Clone()
	request.Header.Set("Authorization", fmt.Sprintf("AWS4-HMAC-SHA256 Credential=%s/20240101/%s/%s/aws4_request",
		awsproxy.ObserverAccessKey, call.Region, call.Service))
	response, err := http.DefaultClient.Do(request)
	l.Must(err)
	body, err := io.ReadAll(response.Body)
	l.Must(err)
	l.Must(response.Body.Close())
	return &awsproxy.Reply{Status: response.StatusCode, Header: response.Header, Body: body}
}

// exists repeats the kind's read. A reply that shows the resource holds its id, or else the first of its names.
func (l *life) exists(identity []string) (bool, []byte) {
	i := slices.IndexFunc(l.reads, func(call awsproxy.Call) bool {
		return call.Header.Get(operationHeader) == l.kind.Read.Operation
	})
	if i < 0 {
		l.T.Fatalf("an idle pass did not call %s", l.kind.Read.Operation)
	}
	reply := l.repeat(l.reads[i])
	if reply.Status >= http.StatusInternalServerError && l.story.Missing == "" {
		l.T.Fatalf("%s failed: %s", l.reads[i], reply.Body)
	}
	named := slices.ContainsFunc(identity, func(value string) bool { return bytes.Contains(reply.Body, []byte(value)) })
	gone := l.story.Gone != "" && regexp.MustCompile(l.story.Gone).Match(reply.Body)
	return reply.OK() && named && !gone, reply.Body
}

// loseFirstReplyOf returns a function that lists the operation's calls that AWS has taken, each with its reply.
func (l *life) loseFirstReplyOf(operation string) func() []string {
	var (
		mutex sync.Mutex
		taken []string
		lost  awsproxy.Record
	)
	l.AWS.Add(awsproxy.Rule{Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		if call.Header.Get(operationHeader) != operation {
			return next(call)
		}
		mutex.Lock()
		defer mutex.Unlock()
		if l.story.SameToken != "" && lost.Reply != nil && sameToken(call, &lost.Call) {
			if l.story.SameToken == "reply" {
				return lost.Reply
			}
			return call.Fail(awsproxy.Error{Status: http.StatusConflict, Code: l.story.SameToken})
		}
		reply := next(call)
		if !reply.OK() {
			return reply
		}
		if taken = append(taken, call.String()+" "+string(reply.Body)); len(taken) > 1 {
			return reply
		}
		lost = awsproxy.Record{Call: *call, Reply: reply}
		return nil
	}})
	return func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Clone(taken)
	}
}

var token = regexp.MustCompile(`(?:Token|CallerReference)\W+[\w-]+`)

func sameToken(x, y *awsproxy.Call) bool {
	found := token.FindString(x.Text())
	return found != "" && found == token.FindString(y.Text())
}

// ec2IDs returns the ids with a prefix in the reply to an EC2 request, which is sent once.
func (l *life) ec2IDs(operation, prefix string) []string {
	if ids := l.network[operation+prefix]; ids != nil {
		return ids
	}
	reply := l.repeat(awsproxy.Call{
		Service: "ec2", Region: moto.Region, Method: http.MethodPost, URL: &url.URL{Path: "/"},
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		Body:   []byte("Version=2016-11-15&Action=" + operation),
	})
	var ids []string
	for _, id := range regexp.MustCompile(">"+prefix+"-[0-9a-f]+<").FindAllString(string(reply.Body), -1) {
		ids = append(ids, strings.Trim(id, "<>"))
	}
	if len(ids) == 0 {
		l.T.Fatalf("%s lists no %s: %s", operation, prefix, reply.Body)
	}
	l.network[operation+prefix] = ids
	return ids
}

// usEastLogGroup makes a log group in the region where global services log, and returns its ARN.
func (l *life) usEastLogGroup() string {
	l.repeat(awsproxy.Call{
		Service: "logs", Region: "us-east-1", Method: http.MethodPost, URL: &url.URL{Path: "/"},
		Header: http.Header{
			"Content-Type": {"application/x-amz-json-1.1"}, "X-Amz-Target": {"Logs_20140328.CreateLogGroup"},
		},
		Body: []byte(`{"logGroupName": "orders"}`),
	})
	return "arn:aws:logs:us-east-1:" + l.AWS.ID + ":log-group:orders:*"
}
