// Package fakes3 is the fake of s3 that the tests run against.
//
// It keeps every setting of a bucket itself, and moto the objects of a general purpose bucket. Unlike in S3, two
// accounts may use one name, since tests apply the same examples at once.
package fakes3

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "s3", Model: "s3/2006-03-01", Errors: s3.TypeRegistry, SigningNames: []string{"s3", "s3express"}, Global: true,
}, s3.NewFromConfig, newFake)

// Fake is the service in one account.
type Fake struct {
	fake.Env
	// ConfigurationQuota is how many configurations of one sort a bucket may have. S3's is 1,000.
	ConfigurationQuota int

	buckets map[string]*bucket
	// knownFrom says when S3 learns of a role, or may write to a destination.
	knownFrom map[string]time.Time
	// lacksTagsAtCreate makes every region one of those that came late to that feature.
	lacksTagsAtCreate bool
	// foreign holds the names of buckets that other accounts own.
	foreign []string
}

func newFake(env fake.Env) *Fake {
	return &Fake{Env: env, ConfigurationQuota: 1000, buckets: map[string]*bucket{}, knownFrom: map[string]time.Time{}}
}

// LearnLate makes S3 refuse an ARN of another service for a while. It takes all others on trust.
func (f *Fake) LearnLate(arn string, after time.Duration) { f.knownFrom[arn] = f.In(after) }

// RefuseTagsAtCreate makes S3 as it is in some partitions.
func (f *Fake) RefuseTagsAtCreate() { f.lacksTagsAtCreate = true }

// GiveToAnother makes a name that of another account's bucket.
func (f *Fake) GiveToAnother(bucket string) { f.foreign = append(f.foreign, bucket) }

func (f *Fake) knows(arn string) bool { return f.Passed(f.knownFrom[arn]) }

// Intercept answers S3 Control, and applies the rules that hold for every operation on a bucket.
func (f *Fake) Intercept(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	if strings.HasPrefix(call.URL.Path, controlTags) {
		return f.answerControl(call)
	}
	// API reference, HeadBucket: a bucket whose owner is not the expected one gives 403.
	if slices.Contains(f.foreign, call.Bucket()) {
		return call.Fail(awsproxy.Error{Status: http.StatusForbidden, Code: "AccessDenied", Message: "Access Denied"})
	}
	if refusal := checkDirectoryCall(call); refusal != nil {
		return call.Fail(*refusal)
	}
	// API reference, HeadBucket: any region answers with the bucket's own in a header.
	if b := f.buckets[call.Bucket()]; b != nil && b.region != call.Region && call.Operation == "HeadBucket" {
		reply := call.Fail(awsproxy.Error{Status: http.StatusMovedPermanently, Code: "PermanentRedirect"})
		reply.Header.Set("X-Amz-Bucket-Region", b.region)
		return reply
	}
	return next(call)
}

func (f *Fake) moto(ctx context.Context) *s3.Client {
	return s3.NewFromConfig(f.Moto, func(options *s3.Options) {
		options.Region, options.UsePathStyle = fake.CallOf(ctx).Region, true
	})
}

func absent(code, message string) error {
	return fake.WithStatus(http.StatusNotFound, fake.Errorf(code, "%s", message))
}

func conflict(code, message string) error {
	return fake.WithStatus(http.StatusConflict, fake.Errorf(code, "%s", message))
}

func denied(message string) error {
	return fake.WithStatus(http.StatusForbidden, fake.Errorf("AccessDenied", "%s", message))
}

var errMalformed = fake.Errorf("MalformedXML",
	"The XML you provided was not well-formed or did not validate against our published schema")

// count returns how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
