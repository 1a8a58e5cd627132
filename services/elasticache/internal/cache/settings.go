// Package cache holds the rules that several kinds of ElastiCache share.
package cache

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"

	api "github.com/ackord/ackord/services/elasticache/apis/v1alpha1"
)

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
