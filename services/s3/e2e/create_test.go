package s3_test

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

var createBucket = awsproxy.Match{Operation: "CreateBucket"}

func TestTagsFollowWhereACreateTakesNone(t *testing.T) {
	for _, region := range []string{"us-west-2", "us-east-1"} {
		t.Run(region, func(t *testing.T) {
			b := newBucket(t)
			b.AWS.Config.Region = region
			b.Restart()
			b.inside((*fakes3.Fake).RefuseTagsAtCreate)
			b.sync("  tags: {team: checkout}")
			b.want("tagging", "checkout", "default/files")
			b.WantIdle()
		})
	}
}

func TestABucketThatWasMadeWithoutTagsIsFoundAgain(t *testing.T) {
	for name, mishap := range map[string]func(*bucket) awsproxy.Effect{
		"the reply is lost":        func(*bucket) awsproxy.Effect { return awsproxy.LoseReply() },
		"the controller is killed": func(b *bucket) awsproxy.Effect { return awsproxy.After(b.Kill) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBucket(t)
			b.inside((*fakes3.Fake).RefuseTagsAtCreate)
			rule := b.AWS.Add(awsproxy.Rule{Match: createBucket, Skip: 1, Times: 1, Effect: mishap(b)})
			b.sync("  tags: {team: checkout}")
			b.WaitHits(rule, 1)
			b.want("tagging", "checkout", "default/files")
			b.wantWrites("CreateBucket", 2)
			b.WantIdle()
		})
	}
}

func TestAStrangersBucketIsNotTakenForOneThatWasMadeWithoutTags(t *testing.T) {
	b := newBucket(t)
	b.inside((*fakes3.Fake).RefuseTagsAtCreate)
	rule := b.AWS.Add(awsproxy.Rule{Match: createBucket, Skip: 1, Times: 1, Effect: awsproxy.Drop()})
	o := b.apply("")
	b.Run(0)
	b.WaitHits(rule, 1)
	_, err := b.client.CreateBucket(t.Context(), &s3.CreateBucketInput{
		Bucket: &b.name, CreateBucketConfiguration: &types.CreateBucketConfiguration{LocationConstraint: moto.Region},
	})
	b.Must(err)
	_, err = b.client.PutBucketTagging(t.Context(), &s3.PutBucketTaggingInput{
		Bucket: &b.name, Tagging: &types.Tagging{TagSet: []types.Tag{{Key: new("team"), Value: new("billing")}}},
	})
	b.Must(err)
	b.WaitTerminal(o, "NotOwned")
	b.wantWrites("PutBucketTagging", 0)
}

func (b *bucket) denyTaggedCreates(action string) {
	denial := awsproxy.Error{Status: http.StatusForbidden, Code: "AccessDenied", Message: "not authorized to perform: " + action}
	b.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "CreateBucket"},
		Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
			if bytes.Contains(call.Body, []byte("<Tags>")) {
				return call.Fail(denial)
			}
			return next(call)
		},
	})
}

func TestTagsFollowIfThePolicyAllowsOnlyPutBucketTagging(t *testing.T) {
	b := newBucket(t)
	b.denyTaggedCreates("s3:TagResource")
	b.sync("  tags: {team: checkout}")
	b.want("tagging", "checkout", "default/files")
}

func TestACreateThatIsDeniedIsNotTriedWithoutItsTags(t *testing.T) {
	b := newBucket(t)
	b.denyTaggedCreates("s3:CreateBucket")
	b.WaitNotReady(b.apply(""), "AWSError", "s3:CreateBucket")
	if b.head() == nil {
		t.Error("the bucket was made")
	}
}

func TestANewBucketThatS3IsSlowToShowIsMadeOnce(t *testing.T) {
	b := newBucket(t)
	for operation, refusal := range map[string]awsproxy.Error{
		"PutBucketVersioning":  {Status: http.StatusNotFound, Code: "NoSuchBucket"},
		"PutPublicAccessBlock": {Status: http.StatusConflict, Code: "OperationAborted"},
	} {
		b.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Operation: operation}, Times: 2, Effect: awsproxy.Fail(refusal)})
	}
	b.neverStalls(b.apply("  versioning: {status: Enabled}\n  publicAccessBlock: {blockPublicPolicy: false}"))
	b.want("versioning", "Enabled")
	b.wantWrites("CreateBucket", 1)
}

func TestAnUntaggedBucketWhoseCreateFailedAfterMakingItIsFoundAgain(t *testing.T) {
	b := newBucket(t)
	b.inside((*fakes3.Fake).RefuseTagsAtCreate)
	b.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "CreateBucket"},
		Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
			if reply := next(call); bytes.Contains(call.Body, []byte("<Tags>")) {
				return reply
			}
			return call.Fail(awsproxy.Error{Status: http.StatusInternalServerError, Code: "InternalError"})
		},
	})
	b.WaitReady(b.apply(""))
	b.want("tagging", "default/files")
	b.wantWrites("CreateBucket", 2)
}
