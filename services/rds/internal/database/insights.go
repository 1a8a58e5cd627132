package database

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/rdsapi"
)

// Insights is the settings of Performance Insights, or a change to them.
type Insights struct {
	Enabled   *bool
	Key       *string
	Retention *int32
}

// AsAsked returns what a database has. While spec switches the feature off, its details have no effect.
func (i Insights) AsAsked(want Insights) Insights {
	if rdsapi.Is(want.Enabled, false) {
		i.Key, i.Retention = want.Key, want.Retention
	}
	return i
}

// ToCreate leaves out the details if the feature is off, as RDS refuses them then.
func (i Insights) ToCreate() Insights {
	if rdsapi.Is(i.Enabled, false) {
		return Insights{Enabled: i.Enabled}
	}
	return i
}

// ToModify completes a change. RDS takes one that names no key for a change to the default key, and refuses that.
func (i Insights) ToModify(want, have Insights) Insights {
	if !aws.ToBool(cmp.Or(i.Enabled, want.Enabled, have.Enabled)) {
		return i
	}
	return Insights{
		Enabled:   new(true),
		Key:       cmp.Or(i.Key, have.Key, want.Key),
		Retention: cmp.Or(i.Retention, have.Retention, want.Retention),
	}
}
