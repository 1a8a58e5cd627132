package s3_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// asACKFills is the spec of a bucket that has nothing set.
func (b *bucket) asACKFills() string {
	return fmt.Sprintf(`
  abac: {}
  accelerate: {}
  acl: private|bucket-owner-read|bucket-owner-full-control
  analytics: []
  cors: {}
  createBucketConfiguration: {locationConstraint: us-west-2}
  encryption:
    rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256, kmsMasterKeyID: ""}, bucketKeyEnabled: false}]
  grantFullControl: id=%s
  grantRead: ""
  grantWrite: ""
  intelligentTiering: []
  inventory: []
  lifecycle: {}
  logging: {}
  metrics: []
  notification: {}
  objectLockConfiguration: {}
  objectLockEnabledForBucket: false
  ownershipControls: {}
  policy: ""
  publicAccessBlock: {}
  replication: {}
  requestPayment: {payer: BucketOwner}
  tagging: {}
  versioning: {}
  website: {}
`, fakes3.CanonicalID(b.AWS.ID))
}

func TestASpecAsACKFillsItMakesABucket(t *testing.T) {
	b := newBucket(t)
	o := b.sync(b.asACKFills())
	b.WantIdle()
	b.wantWrites("PutBucketAcl", 1)
	b.wantWrites("", 2)
	if advisory := o.Condition("ACK.Advisory"); advisory.Message != "" {
		t.Errorf("there is the advisory %q", advisory.Message)
	}
}

func TestASpecAsACKFillsItFitsABucketThatExists(t *testing.T) {
	b := newBucket(t)
	b.createOutside(b.name)
	b.WaitReady(b.adopt("adopt-or-create", b.asACKFills()))
	b.WantIdle()
	b.wantWrites("PutBucketTagging", 2)
	b.wantWrites("PutBucketAcl", 1)
	b.wantWrites("", 3)
}

func TestAnEmptySettingMeansNone(t *testing.T) {
	b := newBucket(t)
	o := b.sync(everySetting())
	// Another object takes the bucket over, so that nothing is reset for having been removed.
	b.Annotate(o, "services.k8s.aws/deletion-policy", "retain")
	b.Delete(o)
	b.WaitGone(o)
	b.object = nil
	o = b.adopt("adopt-or-create", b.asACKFills())
	b.WaitReady(o)
	b.WaitAdvisory(o, "spec.abac.status is not ended by {}", "spec.replication.rules is not ended by {}",
		"spec.versioning.status is not ended by {}", `set it to "Suspended"`)
	for _, setting := range settings {
		switch setting.query {
		case "abac", "default-storage-class", "ownershipControls", "publicAccessBlock", "replication":
			b.want(setting.query, setting.text)
		default:
			b.wantNot(setting.query, setting.text)
		}
	}
	b.want("versioning", "Enabled")
	b.WantIdle()
}

func TestEmptyObjectsWithinASettingMeanNoneToo(t *testing.T) {
	b := newBucket(t)
	b.sync("  logging: {loggingEnabled: {targetBucket: $NAME}}\n  requestPayment: {payer: Requester}")
	b.want("logging", b.name)
	b.sync("  logging: {loggingEnabled: {}}\n  requestPayment: {}\n  encryption: {rules: []}\n  ownershipControls: {rules: []}")
	b.wantNot("logging", b.name)
	b.want("requestPayment", "BucketOwner")
	b.WantIdle()
}

func TestNoDestinationsLeavesWhatOthersSwitchedOn(t *testing.T) {
	b := newBucket(t)
	b.sync("  notification: {queueConfigurations: []}")
	events := []types.Event{"s3:ObjectCreated:*"}
	_, err := b.client.PutBucketNotificationConfiguration(t.Context(), &s3.PutBucketNotificationConfigurationInput{
		Bucket: &b.name,
		NotificationConfiguration: &types.NotificationConfiguration{
			EventBridgeConfiguration: &types.EventBridgeConfiguration{},
			QueueConfigurations:      []types.QueueConfiguration{{QueueArn: new(queue), Events: events}},
			TopicConfigurations:      []types.TopicConfiguration{{TopicArn: new("arn:aws:sns:::news"), Events: events}},
		},
	})
	b.Must(err)
	b.Run(11 * time.Minute)
	b.wantNot("notification", queue)
	b.want("notification", "news", "EventBridge")

	b.sync("  notification: {}")
	b.wantNot("notification", "news")
	b.want("notification", "EventBridge")
	b.WantIdle()
}

func TestGrantsThatRepeatACannedACLAreLeftOut(t *testing.T) {
	b := newBucket(t)
	start := "  objectOwnership: ObjectWriter\n  publicAccessBlock: {blockPublicACLs: false}\n" +
		"  grantFullControl: id=" + fakes3.CanonicalID(b.AWS.ID) + "\n"
	b.sync(start + "  acl: public-read\n  grantRead: uri=http://acs.amazonaws.com/groups/global/AllUsers")
	b.want("acl", "AllUsers")

	b.WaitTerminal(b.apply(start+"  acl: private\n  grantRead: id=partner"), "InvalidSpec", "one or the other")
	b.sync(start + "  grantRead: id=partner\n  grantWrite: ''")
	b.want("acl", "partner", "FULL_CONTROL")
	b.wantNot("acl", "AllUsers")
}

func TestASpecAsACKFillsItWorksInARegionWithoutAcceleration(t *testing.T) {
	b := newBucket(t)
	b.AWS.Config.Region = "eu-north-1"
	b.Restart()
	b.sync("  accelerate: {}")
	b.WaitNotReady(b.apply("  accelerate: {status: Enabled}"), "AWSError", "PutBucketAccelerateConfiguration")
}

func (b *bucket) tagOutside(key, value string) {
	b.T.Helper()
	_, err := b.client.PutBucketTagging(b.T.Context(), &s3.PutBucketTaggingInput{
		Bucket: &b.name,
		Tagging: &types.Tagging{TagSet: []types.Tag{
			{Key: &key, Value: &value}, {Key: new("aws:cloudformation:stack-name"), Value: new("old")},
		}},
	})
	b.Must(err)
}

func TestAdoptFillsTagging(t *testing.T) {
	b := newBucket(t)
	b.createOutside(b.name)
	b.tagOutside("team", "checkout")
	o := b.adopt("adopt", "")
	b.WaitReady(o)
	wantField(t, o, "spec.tagging.tagSet", `[{"key":"team","value":"checkout"}]`)
	for _, lacked := range []string{"tags", "accelerate", "logging", "notification", "versioning"} {
		wantField(t, o, "spec."+lacked, "")
	}

	b.Patch(o, "spec: {tagging: {tagSet: [{key: team, value: payments}]}}")
	b.WaitReady(o)
	b.want("tagging", "payments", "stack-name")
	b.WantIdle()
}

func TestAdoptFillsTheMapOfTagsIfSpecHasOne(t *testing.T) {
	b := newBucket(t)
	b.createOutside(b.name)
	b.tagOutside("team", "checkout")
	o := b.adopt("adopt", "  tags: {team: other}")
	b.WaitReady(o)
	wantField(t, o, "spec.tags", `{"team":"checkout"}`)
	wantField(t, o, "spec.tagging", "")
}

func TestABucketWithABACEnabledElsewhereIsTagged(t *testing.T) {
	b := newBucket(t)
	b.createOutside(b.name)
	_, err := b.client.PutBucketAbac(t.Context(), &s3.PutBucketAbacInput{
		Bucket: &b.name, AbacStatus: &types.AbacStatus{Status: types.BucketAbacStatusEnabled},
	})
	b.Must(err)
	b.WaitReady(b.adopt("adopt-or-create", "  tags: {team: checkout}"))
	b.want("tagging", "checkout", "services.k8s.aws:owner")
	b.sync("")
	b.wantNot("tagging", "checkout")
	b.WantCalls(awsproxy.Match{Operation: "PutBucketAbac"}, 0)
}
