// Package database holds the rules that several kinds of RDS share.
package database

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/rds/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

// NoDomain is the domain that takes a database out of its directory.
const NoDomain = "none"

// IsEngine reports whether an engine's name, or a parameter group's family, starts with one of the prefixes.
func IsEngine(engine *string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(strings.ToLower(aws.ToString(engine)), prefix) {
			return true
		}
	}
	return false
}

// Lower returns a field in lower case.
func Lower(field *string) *string { return convert.Ptr(field, strings.ToLower) }

// LogsPending says why a database is busy with its log exports; empty if it is not.
func LogsPending(pending *types.PendingCloudwatchLogsExports) string {
	if pending == nil || len(pending.LogTypesToEnable)+len(pending.LogTypesToDisable) == 0 {
		return ""
	}
	return "RDS is changing the log exports"
}
