package s3_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/services/s3/fakes3"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// settings pairs each field with a text that S3 shows while it is set, and not once it is taken back.
var settings = []struct{ query, text, spec string }{
	{"abac", "Enabled", `abac: {status: Enabled}`},
	{"accelerate", "Enabled", `accelerate: {status: Enabled}`},
	{"analytics&x-id=ListBucketAnalyticsConfigurations", "reports/", `analytics: [{id: a, filter: {prefix: reports/}, storageClassAnalysis: {}}]`},
	{"cors", "example.com", `cors: {corsRules: [{allowedMethods: [GET, PUT], allowedOrigins: ["https://example.com"], maxAgeSeconds: 60}]}`},
	{"default-storage-class", "INTELLIGENT_TIERING", `defaultStorageClass: INTELLIGENT_TIERING`},
	{"encryption", "alias/files", `encryption: {rules: [{bucketKeyEnabled: true,
      applyServerSideEncryptionByDefault: {sseAlgorithm: "aws:kms", kmsMasterKeyID: alias/files}}]}`},
	{"intelligent-tiering&x-id=ListBucketIntelligentTieringConfigurations", "ARCHIVE_ACCESS",
		`intelligentTiering: [{id: a, status: Enabled, tierings: [{accessTier: ARCHIVE_ACCESS, days: 90}]}]`},
	{"inventory&x-id=ListBucketInventoryConfigurations", "Weekly", `inventory: [{id: a, isEnabled: true, includedObjectVersions: All,
      schedule: {frequency: Weekly}, destination: {s3BucketDestination: {bucket: "arn:aws:s3:::$NAME", format: CSV}}}]`},
	{"lifecycle", "tmp/", `lifecycle: {rules: [{id: a, status: Enabled, filter: {prefix: tmp/}, expiration: {days: 7}}]}`},
	{"logging", "logs/", `logging: {loggingEnabled: {targetBucket: $NAME, targetPrefix: logs/}}`},
	{"metrics&x-id=ListBucketMetricsConfigurations", "hot/", `metrics: [{id: a, filter: {and: {prefix: hot/, tags: [{key: k, value: v}]}}}]`},
	{"notification", "uploads", `notification: {queueConfigurations: [{queueARN: "arn:aws:sqs:us-west-2:111122223333:uploads",
      events: ["s3:ObjectCreated:*"], filter: {key: {filterRules: [{name: suffix, value: .png}]}}}]}`},
	{"ownershipControls", "BucketOwnerPreferred", `ownershipControls: {rules: [{objectOwnership: BucketOwnerPreferred}]}`},
	{"policy", "logging.s3", `policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:PutObject",
      "Principal": {"Service": "logging.s3.amazonaws.com"}, "Resource": "arn:aws:s3:::$NAME/*"}]}'`},
	{"publicAccessBlock", "false", `publicAccessBlock: {blockPublicPolicy: false}`},
	{"replication", "role/replication", `replication: {role: "arn:aws:iam::111122223333:role/replication",
      rules: [{id: a, status: Enabled, destination: {bucket: "arn:aws:s3:::copy"}}]}`},
	{"requestPayment", "Requester", `requestPayment: {payer: Requester}`},
	{"website", "index.html", `website: {indexDocument: {suffix: index.html}, errorDocument: {key: 404.html}}`},
}

// weakened takes back the settings that protect. The others need only be removed.
const weakened = `  abac: {status: Disabled}
  encryption: {rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}
  policy: ""
  replication: {rules: []}
  versioning: {status: Suspended}
`

func everySetting() string {
	var spec strings.Builder
	for _, setting := range settings {
		spec.WriteString("  " + setting.spec + "\n")
	}
	return spec.String() + "  versioning: {status: Enabled}"
}

func TestEverySettingIsAppliedAndTakenBack(t *testing.T) {
	b := newBucket(t)
	b.sync(everySetting())
	for _, setting := range settings {
		b.want(setting.query, setting.text)
	}
	b.WantIdle()

	b.WaitAdvisory(b.sync(""), "spec.encryption", "spec.policy", "spec.replication", "spec.versioning")
	b.want("encryption", "alias/files")
	b.want("replication", "role/replication")
	b.want("versioning", "Enabled")

	b.sync(weakened)
	b.Run(time.Minute) // Reads of the lifecycle lag.
	for _, setting := range settings {
		b.wantNot(setting.query, setting.text)
	}
	b.want("ownershipControls", "BucketOwnerEnforced")
	b.want("publicAccessBlock", "<BlockPublicPolicy>true")
	b.want("versioning", "Suspended")
	b.WantIdle()
}

func TestReplicationWithNoRulesEndsThoughItsRoleIsSet(t *testing.T) {
	b := newBucket(t)
	const start = "  versioning: {status: Enabled}\n" +
		"  replication: {role: 'arn:aws:iam::111122223333:role/copier', rules: "
	b.sync(start + "[{id: a, status: Enabled, destination: {bucket: 'arn:aws:s3:::copy'}}]}")
	b.sync(start + "[]}")
	b.want("replication", "ReplicationConfigurationNotFoundError")
	b.WantCalls(awsproxy.Match{Operation: "PutBucketReplication"}, 1)
	b.WantIdle()
}

func TestALifecycleRuleWithNoFilterIsForAllObjects(t *testing.T) {
	b := newBucket(t)
	b.sync("  lifecycle: {rules: [{id: expire, status: Enabled, expiration: {days: 30}}]}")
	b.WantCalls(awsproxy.Match{Operation: "PutBucketLifecycleConfiguration", Contains: "<Filter><Prefix></Prefix></Filter>"}, 1)
	b.want("lifecycle", "<Days>30</Days>")
	b.WantIdle()
}

func TestAnEmptyListOfRulesMeansNone(t *testing.T) {
	b := newBucket(t)
	b.sync(`
  lifecycle: {rules: [{id: expire, status: Enabled, expiration: {days: 30}}]}
  cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: ["*"]}]}`)
	b.sync("  lifecycle: {rules: []}\n  cors: {corsRules: []}")
	b.want("lifecycle", "NoSuchLifecycleConfiguration")
	b.want("cors", "NoSuchCORSConfiguration")
}

func TestAnIndentedPolicyAndNoOwnershipControlsCauseNoFurtherWrite(t *testing.T) {
	b := newBucket(t)
	b.sync(`
  policy: |
    {
      "Version": "2012-10-17",
      "Statement": [
        {"Effect": "Deny", "Principal": {"AWS": "arn:aws:iam::444455556666:root"}, "Action": ["s3:*"], "Resource": "arn:aws:s3:::$NAME/*"}
      ]
    }`)
	b.want("policy", `"Action":"s3:*"`)
	b.WantIdle()
	b.WantCalls(awsproxy.Match{Writes: true}, 2)
}

func TestAPublicACLFollowsTheSettingsThatAllowIt(t *testing.T) {
	b := newBucket(t)
	b.sync("  acl: private")

	const open = "  objectOwnership: ObjectWriter\n  publicAccessBlock: {blockPublicACLs: false}\n"
	b.sync(open + "  acl: public-read")
	b.want("acl", "AllUsers")
	b.want("publicAccessBlock", "<BlockPublicPolicy>true")
	b.WantCalls(awsproxy.Match{Operation: "PutBucketAcl"}, 2)

	b.sync(open)
	b.wantNot("acl", "AllUsers")

	o := b.apply(open + "  ownershipControls: {rules: [{objectOwnership: BucketOwnerPreferred}]}")
	b.WaitTerminal(o, "InvalidSpec", "set only one")
}

func TestDeletedProtectionsAreRestored(t *testing.T) {
	b := newBucket(t)
	b.sync("  objectOwnership: BucketOwnerEnforced\n  publicAccessBlock: {blockPublicPolicy: true}")
	_, err := b.client.DeletePublicAccessBlock(t.Context(), &s3.DeletePublicAccessBlockInput{Bucket: &b.name})
	b.Must(err)
	_, err = b.client.DeleteBucketOwnershipControls(t.Context(), &s3.DeleteBucketOwnershipControlsInput{Bucket: &b.name})
	b.Must(err)
	b.Eventually(func() error { return b.holds("publicAccessBlock", "<BlockPublicPolicy>true") })
	b.Eventually(func() error { return b.holds("ownershipControls", "BucketOwnerEnforced") })
}

func TestConfigurationsWithIDsChangeOneByOne(t *testing.T) {
	b := newBucket(t)
	b.sync("  metrics: [{id: kept}, {id: edited, filter: {prefix: a/}}, {id: dropped}]")
	b.sync("  metrics: [{id: edited, filter: {tag: {key: k, value: v}}}, {id: kept}]")
	b.WantCalls(awsproxy.Match{Operation: "PutBucketMetricsConfiguration"}, 4)
	b.WantCalls(awsproxy.Match{Operation: "DeleteBucketMetricsConfiguration"}, 1)
	b.WantCalls(awsproxy.Match{Writes: true, Contains: "id=dropped"}, 2)
	first, err := b.client.ListBucketMetricsConfigurations(t.Context(), &s3.ListBucketMetricsConfigurationsInput{Bucket: &b.name})
	b.Must(err)
	if filter, ok := first.MetricsConfigurationList[0].Filter.(*types.MetricsFilterMemberTag); !ok {
		t.Errorf("the filter is %+v", filter)
	}
}

func TestAWebsiteIsReplacedWhole(t *testing.T) {
	b := newBucket(t)
	b.sync("  website: {indexDocument: {suffix: index.html}}")
	b.sync("  website: {redirectAllRequestsTo: {hostName: example.com}}")
	b.want("website", "example.com")
	b.wantNot("website", "index.html")
}

func TestObjectLockKeepsOnePeriodAndCannotBeDisabled(t *testing.T) {
	b := newBucket(t)
	const locked = "  objectLockEnabledForBucket: true\n"
	b.sync(locked + "  objectLockConfiguration: {rule: {defaultRetention: {mode: GOVERNANCE, days: 3}}}")
	b.want("object-lock", "<Days>3</Days>")
	b.sync(locked + "  objectLockConfiguration: {rule: {defaultRetention: {mode: GOVERNANCE, years: 1}}}")
	b.want("object-lock", "<Years>1</Years>")
	b.WantCalls(awsproxy.Match{Operation: "PutObjectLockConfiguration", Contains: "<Days>"}, 1)
	b.sync(locked + `  objectLockConfiguration: {rule: {defaultRetention: {mode: ""}}}`)
	b.wantNot("object-lock", "GOVERNANCE")
	b.WantCalls(awsproxy.Match{Operation: "PutObjectLockConfiguration", Contains: "<Rule>"}, 2)
	b.WaitTerminal(b.apply("  objectLockEnabledForBucket: false"), "InvalidSpec", "cannot disable")
}

// This takes an API server, which might prune the empty object.
func TestAnEmptyObjectSwitchesEventBridgeOn(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "s3")
	name := "bucket-" + s.AWS.ID
	o := s.Apply(header + "metadata: {name: files}\nspec: {name: " + name + ", notification: {eventBridgeConfiguration: {}}}")
	want := func(on bool) {
		t.Helper()
		s.WaitReady(o)
		input := &s3.GetBucketNotificationConfigurationInput{Bucket: &name}
		got, err := s3.NewFromConfig(s.AWS.Config).GetBucketNotificationConfiguration(t.Context(), input)
		if s.Must(err); (got.EventBridgeConfiguration != nil) != on {
			t.Errorf("EventBridge is on: %t", !on)
		}
	}
	want(true)
	s.Patch(o, "spec: {notification: {eventBridgeConfiguration: null}}")
	want(false)
}

func TestConfigurationsAreSwappedAtTheirQuota(t *testing.T) {
	b := newBucket(t)
	b.inside(func(f *fakes3.Fake) { f.ConfigurationQuota = 2 })
	b.sync("  metrics: [{id: old1}, {id: old2}]")
	b.neverStalls(b.apply("  metrics: [{id: new1}, {id: new2}]"))
	b.wantWrites("DeleteBucketMetricsConfiguration", 2)
	b.WantIdle()
}

func TestTagsAreSwappedAtTheirQuota(t *testing.T) {
	for _, abac := range []string{"Disabled", "Enabled"} {
		t.Run("ABAC is "+abac, func(t *testing.T) {
			b := newBucket(t)
			b.SwapAllTags(b.sync("  abac: {status: " + abac + "}"))
		})
	}
}
