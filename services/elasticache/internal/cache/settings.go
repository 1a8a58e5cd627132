// Package cache holds the rules that several kinds of ElastiCache share.
package cache

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
	"github.com/ackord/ackord/services/internal/engineversion"
	"github.com/ackord/ackord/services/internal/lists"
)

// VersionSatisfies also knows the form 6.x, which asks for any version of Redis OSS 6.
func VersionSatisfies(desired, observed string) bool {
	return engineversion.Satisfies(strings.TrimSuffix(desired, ".x"), observed)
}

// EnabledLogs puts log settings as ElastiCache reports them: those that are on, without saying so.
func EnabledLogs(logs []api.LogDeliveryConfigurationRequest) []api.LogDeliveryConfigurationRequest {
	logs = slices.DeleteFunc(logs, func(log api.LogDeliveryConfigurationRequest) bool { return log.Enabled != nil && !*log.Enabled })
	for index := range logs {
		logs[index].Enabled = nil
	}
	return logs
}

// ActiveTopic returns the topic that gets notifications. One that is switched off is still reported.
func ActiveTopic(notifications *types.NotificationConfiguration) *string {
	if notifications == nil || aws.ToString(notifications.TopicStatus) != "active" {
		return nil
	}
	return notifications.TopicArn
}

// Membership returns the ids to add and to remove; none if wanted is not being sent. They go in
// one call, so that a cache is never without its user group, nor a group without its default user.
func Membership(wanted, present []string) (add, remove []string) {
	if wanted == nil {
		return nil, nil
	}
	wanted = convert.Slice(wanted, strings.ToLower)
	return lists.Without(wanted, present), lists.Without(present, wanted)
}
