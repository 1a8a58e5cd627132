package database

import (
	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Promoted returns what to observe of spec.promote. It is nothing unless spec has the field, so that adoption
// never writes it. A database that spec gives no source fits both values.
func Promoted(wanted *bool, isReplica, specHasSource bool) *bool {
	if wanted == nil || !isReplica && !specHasSource {
		return wanted
	}
	return new(!isReplica)
}

// CheckPromotion refuses to go back.
func CheckPromotion(wanted *bool) error {
	if aws.ToBool(wanted) {
		return nil
	}
	return parts.Invalidf("spec.promote is false, but the database has been promoted, which cannot be undone; " +
		"set it to true or remove it, and apply another object for a new replica")
}
