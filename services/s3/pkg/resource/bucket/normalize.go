package bucket

import (
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/s3/apis/v1alpha1"
)

func normalize(spec *api.BucketSpec) {
	settleEmptySettings(spec)
	normalizeOwnership(spec)
	normalizeEncryption(spec.Encryption)
	normalizeObjectLock(spec.ObjectLockConfiguration)
	normalizeReplication(spec.Replication)
	normalizeLifecycle(spec.Lifecycle)
	normalizeNotification(spec.Notification)
	for i := range spec.Analytics {
		// S3 needs the element even when it holds nothing.
		convert.Ensure(&spec.Analytics[i].StorageClassAnalysis)
		spec.Analytics[i].Filter = analyticsFilter(spec.Analytics[i].Filter)
	}
	for i := range spec.IntelligentTiering {
		spec.IntelligentTiering[i].Filter = tieringFilter(spec.IntelligentTiering[i].Filter)
	}
	for i := range spec.Inventory {
		if convert.Value(convert.Value(spec.Inventory[i].Filter).Prefix) == "" {
			spec.Inventory[i].Filter = nil
		}
	}
	for i := range spec.Metrics {
		spec.Metrics[i].Filter = metricsFilter(spec.Metrics[i].Filter)
	}
}

// settleEmptySettings gives a meaning to {}, which ACK writes into spec for each setting that a bucket lacks.
// It means none, unless that would weaken a protection: then it asks for nothing.
func settleEmptySettings(spec *api.BucketSpec) {
	dropIfZero(&spec.PublicAccessBlock)
	if spec.Accelerate != nil && spec.Accelerate.Status == nil {
		spec.Accelerate.Status = new(string(types.BucketAccelerateStatusSuspended))
	}
	if spec.RequestPayment != nil && spec.RequestPayment.Payer == nil {
		spec.RequestPayment.Payer = new(string(types.PayerBucketOwner))
	}
	if spec.Logging != nil && spec.Logging.LoggingEnabled != nil {
		if logs := spec.Logging.LoggingEnabled; logs.TargetBucket == nil && logs.TargetPrefix == nil {
			spec.Logging.LoggingEnabled = nil
		}
	}
}

func dropIfZero[T comparable](value **T) {
	var zero T
	if *value != nil && **value == zero {
		*value = nil
	}
}
