package life

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// correction returns what makes up for a fault of moto's that would keep a kind from some part of its life.
func (l *life) correction(name string) awsproxy.Effect {
	switch name {
	case "":
		return func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply { return next(call) }
	case "readShowsTags":
		return l.readShowsTags
	case "listShowsTags":
		return l.listShowsTags
	case "createKeepsTags":
		return l.createKeepsTags
	case "putReplaces":
		return l.putReplaces
	case "readShowsLoginVersion":
		return l.readShowsLoginVersion()
	}
	l.T.Fatalf("no correction is called %s", name)
	return nil
}

type object = map[string]json.RawMessage

// API reference, GetDelivery: the reply has the tags that are assigned. moto shows those of the latest Put or create.
func (l *life) readShowsTags(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	reply := next(call)
	if !reply.OK() || call.Header.Get(operationHeader) != l.kind.Read.Operation {
		return reply
	}
	described := decode[map[string]object](l, reply.Body)
	for _, resource := range described {
		tags := l.sendAs(call, "ListTagsForResource", l.encode(object{"resourceArn": resource["arn"]}))
		resource["tags"] = decode[object](l, tags.Body)["tags"]
	}
	return reply.WithBody(l.encode(described))
}

// API reference, ListClusters: each cluster has its tags. moto leaves them out.
func (l *life) listShowsTags(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	reply := next(call)
	if !reply.OK() || call.Header.Get(operationHeader) != l.kind.Find.Operation {
		return reply
	}
	page := decode[map[string][]object](l, reply.Body)
	for _, cluster := range page["clusterInfoList"] {
		read := *call
		read.Method, read.URL = http.MethodGet, &url.URL{Path: "/v1/tags/" + decode[string](l, cluster["clusterArn"])}
		cluster["tags"] = decode[object](l, l.send(&read).Body)["tags"]
	}
	return reply.WithBody(l.encode(page))
}

// API reference, CreateStream: the stream gets the tags of the request. moto drops them.
func (l *life) createKeepsTags(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	reply := next(call)
	if lost := reply == nil; (lost || reply.OK()) && call.Header.Get(operationHeader) == l.kind.Create.Operation {
		l.sendAs(call, l.kind.Tagging.Add.Operation, call.Body)
	}
	return reply
}

// API reference, PutMetricFilter: it creates or updates. moto adds a second filter of the same name.
func (l *life) putReplaces(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	if call.Header.Get(operationHeader) == l.kind.Create.Operation {
		l.sendAs(call, l.kind.Delete.Operation, call.Body)
	}
	return next(call)
}

// API reference, DescribeUserPoolDomain: the description has the version of the login pages. moto keeps none.
func (l *life) readShowsLoginVersion() awsproxy.Effect {
	var version atomic.Value
	return func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
		reply, operation := next(call), call.Header.Get(operationHeader)
		if !strings.HasSuffix(operation, "UserPoolDomain") || reply != nil && !reply.OK() {
			return reply
		}
		if sent := decode[object](l, call.Body)["ManagedLoginVersion"]; sent != nil {
			version.Store(sent)
		}
		if operation != l.kind.Read.Operation {
			return reply
		}
		described := decode[map[string]object](l, reply.Body)
		if domain := described["DomainDescription"]; len(domain) > 0 {
			domain["ManagedLoginVersion"], _ = version.Load().(json.RawMessage)
		}
		return reply.WithBody(l.encode(described))
	}
}

// sendAs sends another operation of a JSON service, as the test's own.
func (l *life) sendAs(like *awsproxy.Call, operation string, body []byte) *awsproxy.Reply {
	call := *like
	call.Header, call.Body = like.Header.Clone(), body
	service, _, _ := strings.Cut(call.Header.Get("X-Amz-Target"), ".")
	call.Header.Set("X-Amz-Target", service+"."+operation)
	return l.send(&call)
}

func decode[T any](l *life, text []byte) (value T) {
	if err := json.Unmarshal(text, &value); err != nil {
		l.T.Errorf("%v in %s", err, text)
	}
	return value
}

func (l *life) encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		l.T.Error(err)
	}
	return text
}
