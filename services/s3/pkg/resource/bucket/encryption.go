package bucket

import (
	"cmp"

	sdk "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/s3/apis/v1alpha1"
)

func normalizeEncryption(encryption *api.ServerSideEncryptionConfiguration) {
	if encryption == nil || encryption.Rules == nil {
		return
	}
	// No bucket is without encryption, so no rules means what a new one has.
	if len(encryption.Rules) == 0 {
		standard := &api.ServerSideEncryptionByDefault{SSEAlgorithm: new(string(types.ServerSideEncryptionAes256))}
		encryption.Rules = []api.ServerSideEncryptionRule{{ApplyServerSideEncryptionByDefault: standard}}
	}
	for _, rule := range encryption.Rules {
		// S3 refuses a key beside AES256.
		if byDefault := rule.ApplyServerSideEncryptionByDefault; byDefault != nil {
			dropIfZero(&byDefault.KMSMasterKeyID)
		}
	}
}

// keepOtherHalf sends back the half of the rule that spec leaves out. The default encryption and the blocked types
// are separate protections, and one call replaces both.
func keepOtherHalf(c *call, input *sdk.PutBucketEncryptionInput) error {
	observed := convert.Head(convert.Value(c.Observed.Encryption).Rules)
	rules := convert.Value(input.ServerSideEncryptionConfiguration).Rules
	if observed == nil || len(rules) != 1 {
		return nil
	}
	rule, current := &rules[0], serverSideEncryptionRuleToSDK(*observed)
	if rule.ApplyServerSideEncryptionByDefault == nil {
		rule.ApplyServerSideEncryptionByDefault = current.ApplyServerSideEncryptionByDefault
		rule.BucketKeyEnabled = cmp.Or(rule.BucketKeyEnabled, current.BucketKeyEnabled)
	}
	rule.BlockedEncryptionTypes = cmp.Or(rule.BlockedEncryptionTypes, current.BlockedEncryptionTypes)
	return nil
}
