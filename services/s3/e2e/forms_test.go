package s3_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

func TestACanonicalUserEqualsTheARNThatS3Reports(t *testing.T) {
	b := newBucket(t)
	user := func(digit string) string { return policyFor(`{"CanonicalUser": "` + strings.Repeat(digit, 64) + `"}`) }
	b.sync(user("1"))
	b.want("policy", "Origin Access Identity E111")
	b.WantIdle()
	b.wantWrites("PutBucketPolicy", 1)

	b.sync(user("2"))
	b.want("policy", "Origin Access Identity E222")
	b.WantIdle()
}

func TestAPolicyMayStartWithSpace(t *testing.T) {
	b := newBucket(t)
	b.sync(strings.Replace(policyFor(`{"AWS": "444455556666"}`), "'{", "'  {", 1))
	b.want("policy", "444455556666:root")
	b.WantIdle()
}

func TestLifecycleFiltersAreSentInTheOneFormThatS3Takes(t *testing.T) {
	b := newBucket(t)
	b.sync(`
  lifecycle:
    rules:
      - {id: older, status: Enabled, prefix: old/, expiration: {days: 1, expiredObjectDeleteMarker: false}}
      - {id: all, status: Enabled, expiration: {days: 0, expiredObjectDeleteMarker: true}}
      - {id: two, status: Enabled, filter: {prefix: big/, objectSizeGreaterThan: 0}, expiration: {days: 2}}
      - {id: one, status: Enabled, filter: {and: {prefix: "", tags: [{key: k, value: v}]}}, expiration: {days: 3}}
      - {id: empty, status: Enabled, prefix: "", filter: {}, abortIncompleteMultipartUpload: {daysAfterInitiation: 1}}`)
	b.want("lifecycle", "<Filter><Prefix>old/</Prefix></Filter>", "<Filter><And>", "big/", "<Filter><Tag>")
	b.WantIdle()
	b.wantWrites("PutBucketLifecycleConfiguration", 1)

	o := b.apply("  lifecycle: {rules: [{status: Enabled, expiration: {days: 14, expiredObjectDeleteMarker: true}}]}")
	b.WaitTerminal(o, "InvalidSpec", "rules[0].expiration", "a rule of its own")
}

func TestAnExpirationThatSomeoneNarrowsIsNotWidenedAgain(t *testing.T) {
	b := newBucket(t)
	b.sync("  lifecycle: {rules: [{id: all, status: Enabled, expiration: {days: 30}}]}")
	_, err := b.client.PutBucketLifecycleConfiguration(t.Context(), &s3.PutBucketLifecycleConfigurationInput{
		Bucket: &b.name,
		LifecycleConfiguration: &types.BucketLifecycleConfiguration{Rules: []types.LifecycleRule{{
			ID: new("all"), Status: "Enabled", Expiration: &types.LifecycleExpiration{Days: new(int32(30))},
			Filter: &types.LifecycleRuleFilter{Tag: &types.Tag{Key: new("only"), Value: new("these")}},
		}}},
	})
	b.Must(err)
	b.Run(15 * time.Minute)
	b.want("lifecycle", "these")
	b.wantWrites("PutBucketLifecycleConfiguration", 1)
}

func TestAFilterThatSomeoneAddsIsDrift(t *testing.T) {
	b := newBucket(t)
	b.sync("  metrics: [{id: all}]")
	_, err := b.client.PutBucketMetricsConfiguration(t.Context(), &s3.PutBucketMetricsConfigurationInput{
		Bucket: &b.name, Id: new("all"),
		MetricsConfiguration: &types.MetricsConfiguration{
			Id: new("all"), Filter: &types.MetricsFilterMemberPrefix{Value: "these"},
		},
	})
	b.Must(err)
	b.Run(15 * time.Minute)
	b.wantNot("metrics", "these")
	b.wantWrites("PutBucketMetricsConfiguration", 2)
}

func replicating(rules string) string {
	return "  versioning: {status: Enabled}\n  replication: {role: '" + role + "', rules: " + rules + "}"
}

func TestAReplicationRuleGetsWhatItsSchemaNeeds(t *testing.T) {
	b := newBucket(t)
	rule := func(members string) string {
		return replicating(`[{status: Enabled, destination: {bucket: "arn:aws:s3:::copy"}, ` + members + `}]`)
	}
	b.sync(rule("existingObjectReplication: {status: Disabled}"))
	b.wantNot("replication", "<Filter>")
	b.sync(rule("filter: {prefix: logs/}"))
	b.want("replication", "logs/", "<DeleteMarkerReplication><Status>Disabled")
	b.sync(rule("deleteMarkerReplication: {status: Enabled}"))
	b.want("replication", "<Filter>", "<DeleteMarkerReplication><Status>Enabled")
	b.wantNot("replication", "logs/")
	b.WantIdle()
	b.WaitTerminal(b.apply(rule("existingObjectReplication: {status: Enabled}")), "InvalidSpec", "Batch Replication")
}

func TestMembersThatSayNothingAreNotSent(t *testing.T) {
	b := newBucket(t)
	b.sync(`
  analytics: [{id: all}]
  website: {indexDocument: {suffix: index.html}, routingRules: []}
  objectLockEnabledForBucket: true
  objectLockConfiguration: {rule: {defaultRetention: {mode: GOVERNANCE, days: 3, years: 0}}}
  notification:
    queueConfigurations:
      - queueARN: "` + queue + `"
        events: ["s3:ObjectCreated:*"]
        filter: {key: {filterRules: [{name: prefix}, {name: suffix, value: .png}]}}`)
	b.want("website", "index.html")
	b.want("object-lock", "<Days>3</Days>")
	b.want("notification", ".png")
	b.WantIdle()
}

func TestEachHalfOfTheEncryptionRuleKeepsTheOther(t *testing.T) {
	b := newBucket(t)
	b.sync("  encryption: {rules: [{blockedEncryptionTypes: {encryptionType: [NONE]}}]}")
	b.sync("  encryption: {rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: 'aws:kms', kmsMasterKeyID: k1}}]}")
	b.want("encryption", "NONE", "k1")
	b.sync("  encryption: {rules: [{blockedEncryptionTypes: {encryptionType: [SSE-C]}}]}")
	b.want("encryption", "SSE-C", "k1")
	b.WantIdle()
}

func TestABucketInAnotherRegionIsNotMadeAgain(t *testing.T) {
	b := newBucket(t)
	b.createOutside(b.name)
	b.AWS.Config.Region = "eu-west-1"
	b.Restart()
	b.WaitTerminal(b.apply(""), "", "exists in the region us-west-2")
	b.wantWrites("", 0)
}

func TestEveryFilterIsSentInTheOneFormThatS3Takes(t *testing.T) {
	b := newBucket(t)
	filtered := func(filter string) string {
		return strings.ReplaceAll(replicating(`[{status: Enabled, destination: {bucket: "arn:aws:s3:::copy"}, $FILTER}]`)+`
  analytics: [{id: a, $FILTER}]
  intelligentTiering: [{id: a, status: Enabled, tierings: [{accessTier: ARCHIVE_ACCESS, days: 90}], $FILTER}]
  metrics: [{id: a, $FILTER}]`, "$FILTER", "filter: "+filter)
	}
	queries := []string{
		"replication", "analytics&x-id=ListBucketAnalyticsConfigurations", "metrics&x-id=ListBucketMetricsConfigurations",
		"intelligent-tiering&x-id=ListBucketIntelligentTieringConfigurations",
	}
	for _, test := range []struct {
		filter, lacks string
		holds         []string
	}{
		{"{prefix: hot/, tag: {key: k, value: red}}", "<Filter><Prefix>", []string{"<And>", "hot/", "red"}},
		{"{and: {prefix: '', tags: [{key: k, value: red}]}}", "<And>", []string{"red"}},
		{"{}", "red", nil},
	} {
		b.sync(filtered(test.filter))
		for _, query := range queries {
			b.want(query, test.holds...)
			b.wantNot(query, test.lacks)
		}
		b.WantIdle()
	}
}

func TestAnInventoryWithAnEmptyFilterListsEverything(t *testing.T) {
	b := newBucket(t)
	b.sync(`  inventory: [{id: all, isEnabled: true, includedObjectVersions: Current, schedule: {frequency: Weekly},
    destination: {s3BucketDestination: {bucket: "arn:aws:s3:::reports", format: CSV}}, filter: {}}]`)
	b.wantNot("inventory&x-id=ListBucketInventoryConfigurations", "<Filter")
	b.WantIdle()
}

func TestATransitionHasDaysOrADate(t *testing.T) {
	b := newBucket(t)
	moving := func(when string) string {
		return "  lifecycle: {rules: [{status: Enabled, transitions: [{storageClass: GLACIER, " + when + "}]}]}"
	}
	b.sync(moving("days: 0"))
	b.want("lifecycle", "<Days>0</Days>")
	b.sync(moving(`days: 0, date: "2040-01-01T00:00:00Z"`))
	b.want("lifecycle", "2040-01-01")
	b.WantIdle()
	b.WaitTerminal(b.apply(moving("")), "InvalidSpec", "rules[0] has a transition")
}

func TestAReplicationRuleWithNewerSettingsGetsTheNewerSchema(t *testing.T) {
	b := newBucket(t)
	const start = `[{status: Enabled, destination: {bucket: "arn:aws:s3:::copy"`
	b.sync(replicating(start + `, metrics: {status: Enabled}}}]`))
	b.want("replication", "<Filter>", "<Metrics>")
	b.sync(replicating(start + `}, sourceSelectionCriteria: {replicaModifications: {status: Enabled}}}]`))
	b.want("replication", "<Filter>", "<ReplicaModifications>")
	b.wantNot("replication", "<Metrics>")
	b.WantIdle()
}

func TestHeadersThatSomeoneAddsToACORSRuleAreDrift(t *testing.T) {
	b := newBucket(t)
	b.sync("  cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: ['*'], exposeHeaders: []}]}")
	b.WantIdle()
	_, err := b.client.PutBucketCors(t.Context(), &s3.PutBucketCorsInput{
		Bucket: &b.name,
		CORSConfiguration: &types.CORSConfiguration{CORSRules: []types.CORSRule{{
			AllowedMethods: []string{"GET"}, AllowedOrigins: []string{"*"}, AllowedHeaders: []string{"Authorization"},
		}}},
	})
	b.Must(err)
	b.Run(15 * time.Minute)
	b.wantNot("cors", "Authorization")
}

func TestAMinimumSizeWithNoLifecycleCausesNoWrite(t *testing.T) {
	b := newBucket(t)
	const size = "  transitionDefaultMinimumObjectSize: varies_by_storage_class\n"
	b.sync(size + "  lifecycle: {}")
	b.WantIdle()
	b.wantWrites("", 1)
	b.sync(size + "  lifecycle: {rules: [{status: Enabled, expiration: {days: 1}}]}")
	b.WantIdle()
}

func TestAnEmptyObjectPartitionsTheLogs(t *testing.T) {
	b := newBucket(t)
	const logging = "  logging: {loggingEnabled: {targetBucket: $NAME, targetPrefix: logs/"
	b.sync(logging + "}}")
	b.sync(logging + ", targetObjectKeyFormat: {partitionedPrefix: {}}}}")
	b.want("logging", "PartitionedPrefix")
	b.WantIdle()
	b.sync(logging + "}}")
	b.wantNot("logging", "PartitionedPrefix")
}

func TestAFiltersTagNeedsNoValue(t *testing.T) {
	b := newBucket(t)
	b.sync("  lifecycle: {rules: [{status: Enabled, filter: {tag: {key: scratch}}, expiration: {days: 3}}]}")
	b.want("lifecycle", "<Key>scratch</Key>")
	b.WantIdle()
}
