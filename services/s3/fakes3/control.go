package fakes3

import (
	"encoding/xml"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// controlTags is the path of S3 Control's three operations on tags. The resource's ARN follows.
const controlTags = "/v20180820/tags/"

type controlTag struct{ Key, Value string }

type controlTagList struct {
	Tags []controlTag `xml:"Tags>Tag"`
}

// API reference, TagResource of S3 Control: it serves both types of bucket, by ARN, and leaves other tags alone.
func (f *Fake) answerControl(call *awsproxy.Call) *awsproxy.Reply {
	arn := strings.TrimPrefix(call.URL.Path, controlTags)
	b := f.buckets[arn[strings.LastIndexAny(arn, ":/")+1:]]
	if b == nil || b.arn != arn {
		return call.Fail(awsproxy.Error{Status: http.StatusNotFound, Code: "NoSuchResource", Message: "No resource " + arn})
	}
	var list controlTagList
	switch call.Method {
	case http.MethodPost:
		if err := xml.Unmarshal(call.Body, &list); err != nil {
			return call.Fail(awsproxy.Error{Code: "MalformedXML", Message: err.Error()})
		}
		tags := maps.Clone(b.tags)
		for _, tag := range list.Tags {
			tags[tag.Key] = tag.Value
		}
		if err := b.setTags(tags); err != nil {
			return call.Fail(awsproxy.Error{Code: "BadRequest", Message: err.Error()})
		}
	case http.MethodDelete:
		for _, key := range call.Params["tagKeys"] {
			delete(b.tags, key)
		}
	default:
		for _, key := range slices.Sorted(maps.Keys(b.tags)) {
			list.Tags = append(list.Tags, controlTag{key, b.tags[key]})
		}
		body, _ := xml.Marshal(list) // Strings always encode.
		return call.Succeed(body)
	}
	return call.Succeed(nil)
}
