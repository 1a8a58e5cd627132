package fakeelasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go-v2/service/elasticache/types"
)

// settings are those of a cluster, or those that the nodes of a group share.
type settings struct {
	engine, version, nodeType, parameterGroup, subnetGroup string
	maintenanceWindow, snapshotWindow, topic, topicStatus  string
	port, retention                                        int32
	securityGroups                                         []string
	autoUpgrade, encrypted, hasToken, clustered            bool
	// rotated is the token that ROTATE added, until SET makes it the only one.
	rotated string
	logs    map[types.LogType]types.LogDeliveryConfiguration
	pending types.PendingModifiedValues
}

// edit is the part of a request that clusters and groups have in common.
type edit struct {
	engine, version, nodeType, parameterGroup             *string
	maintenanceWindow, snapshotWindow, topic, topicStatus *string
	retention                                             *int32
	securityGroups                                        []string
	autoUpgrade                                           *bool
	token                                                 *string
	strategy                                              types.AuthTokenUpdateStrategyType
	logs                                                  []types.LogDeliveryConfigurationRequest
}

var latestVersions = map[string]string{"memcached": "1.6.22", "redis": "7.1.0", "valkey": "8.0.0"}

// fullVersion returns the version that ElastiCache reports for one that it is asked for.
func fullVersion(asked string) (string, error) {
	switch numbers := strings.Split(asked, "."); {
	case asked < "6":
		return asked, nil
	// Reported in crossplane-contrib/provider-aws#1374: from 6 on, ElastiCache picks the patch, and for 6.x the minor.
	case asked == "6.x" || asked == "6.2":
		return "6.2.6", nil
	// Reported in crossplane-contrib/provider-aws#1617: it refuses to be given a patch.
	case len(numbers) > 2:
		return "", invalid("Specific version selection is not allowed for '%s', please use '%s.%s'",
			asked, numbers[0], numbers[1])
	}
	return asked + ".0", nil
}

func (s *settings) family() string {
	switch {
	case s.version < "6":
		return s.engine + s.version[:3]
	case s.version < "7":
		return s.engine + "6.x"
	}
	return s.engine + s.version[:1]
}

func (s *settings) defaultGroup() string {
	if s.clustered {
		return "default." + s.family() + ".cluster.on"
	}
	return "default." + s.family()
}

func (f *Fake) newSettings(
	e edit, subnetGroup *string, port *int32, encrypted *bool, clustered bool,
) (*settings, error) {
	engine := cmp.Or(lower(e.engine), "redis")
	s := settings{
		engine: engine, version: latestVersions[engine], subnetGroup: cmp.Or(lower(subnetGroup), "default"), port: 6379,
		maintenanceWindow: "sun:05:00-sun:06:00", snapshotWindow: "08:00-09:00", topicStatus: "active", autoUpgrade: true,
		encrypted: aws.ToBool(encrypted), clustered: clustered,
	}
	if s.version == "" {
		return nil, invalid("Invalid engine: %s", engine)
	}
	if engine == "memcached" {
		s.port = 11211
	}
	set(&s.port, port)
	if e.version != nil {
		var err error
		if s.version, err = fullVersion(*e.version); err != nil {
			return nil, err
		}
	}
	s.parameterGroup = s.defaultGroup()
	s, err := f.edited(s, e)
	s.rotated = ""
	return &s, err
}

// edited returns the settings as they will be after a request.
func (f *Fake) edited(s settings, e edit) (_ settings, err error) {
	s.engine = cmp.Or(lower(e.engine), s.engine)
	if before := s.version; e.version != nil {
		if s.version, err = fullVersion(*e.version); err != nil {
			return s, err
		}
		// API reference, ModifyReplicationGroup: there is no way back to an earlier version.
		if s.version < before {
			return s, conflict("Cannot downgrade from %s", before)
		}
	}
	s.parameterGroup = cmp.Or(lower(e.parameterGroup), s.parameterGroup)
	switch family, clustered := f.traitsOf(s.parameterGroup); {
	case family == "":
	// Reported in aws-samples/dify-self-hosted-on-aws#24: an upgrade names a group of the new family, a default one too.
	case family != s.family():
		return s, conflict("Expected a parameter group of family %s but found one of family %s", s.family(), family)
	// Reported in hashicorp/terraform-provider-aws#35636: a parameter group alone cannot change the cluster mode.
	case clustered != s.clustered:
		return s, conflict("The parameter cluster-enabled has a different value in the requested parameter group")
	}
	set(&s.nodeType, e.nodeType)
	set(&s.snapshotWindow, e.snapshotWindow)
	set(&s.topic, e.topic)
	set(&s.topicStatus, e.topicStatus)
	set(&s.retention, e.retention)
	set(&s.autoUpgrade, e.autoUpgrade)
	// Assumed: the window is stored in lower case, and backups are kept for at most 35 days.
	if s.maintenanceWindow = cmp.Or(lower(e.maintenanceWindow), s.maintenanceWindow); s.retention > 35 {
		return s, invalid("Invalid snapshot retention limit: %d", s.retention)
	}
	if len(e.securityGroups) > 0 {
		s.securityGroups = changed(nil, e.securityGroups, nil)
	}
	s.logs = f.editedLogs(s.logs, e.logs)
	err = s.editToken(e.token, e.strategy)
	return s, err
}

func (f *Fake) editedLogs(
	have map[types.LogType]types.LogDeliveryConfiguration, asked []types.LogDeliveryConfigurationRequest,
) map[types.LogType]types.LogDeliveryConfiguration {
	logs := map[types.LogType]types.LogDeliveryConfiguration{}
	maps.Copy(logs, have)
	for _, request := range asked {
		log := types.LogDeliveryConfiguration{
			LogType: request.LogType, LogFormat: request.LogFormat, Status: types.LogDeliveryConfigurationStatusActive,
			DestinationType: request.DestinationType, DestinationDetails: request.DestinationDetails,
		}
		// API reference, LogDeliveryConfiguration: one that does not work is listed, with the status error and a message.
		if to := log.DestinationDetails; to != nil && to.CloudWatchLogsDetails != nil &&
			aws.ToString(to.CloudWatchLogsDetails.LogGroup) == f.MissingLogGroup {
			log.Status, log.Message = types.LogDeliveryConfigurationStatusError, new("The log group does not exist")
		}
		if logs[log.LogType] = log; request.Enabled != nil && !*request.Enabled {
			delete(logs, log.LogType)
		}
	}
	return logs
}

func (s *settings) shownLogs() (logs []types.LogDeliveryConfiguration) {
	for _, logType := range slices.Sorted(maps.Keys(s.logs)) {
		logs = append(logs, s.logs[logType])
	}
	return logs
}

func (s *settings) editToken(token *string, strategy types.AuthTokenUpdateStrategyType) error {
	switch {
	case strategy == types.AuthTokenUpdateStrategyTypeDelete:
		s.hasToken, s.rotated = false, ""
	case token == nil:
	// API reference, CreateReplicationGroup: a token needs encryption in transit.
	case !s.encrypted:
		return invalid("The AUTH token is only supported when encryption-in-transit is enabled")
	case strategy != types.AuthTokenUpdateStrategyTypeSet:
		s.hasToken, s.rotated = true, *token
	// User guide, "Authenticating with the Valkey and Redis OSS AUTH command": SET takes the token of the last ROTATE.
	case s.rotated != *token:
		return conflict("SET needs the token of the last ROTATE")
	default:
		s.rotated = ""
	}
	return nil
}

// modify gives a cluster or a group its next settings, in its own time.
func (f *Fake) modify(r *resource, source types.SourceType, s *settings, next settings, done func()) {
	takes := 2 * time.Minute
	// API reference, PendingModifiedValues: a cluster shows the node type and the version that are being applied.
	if next.nodeType != s.nodeType {
		s.pending.CacheNodeType, takes = &next.nodeType, 15*time.Minute
	}
	if next.version != s.version {
		s.pending.EngineVersion, takes = &next.version, 20*time.Minute
	}
	f.work(r, "modifying", takes, func() {
		// Reported in aws-cloudformation/cloudformation-coverage-roadmap#2273: only an event tells that scaling failed.
		if s.pending.CacheNodeType != nil && next.nodeType == f.TooSmall {
			s.pending = types.PendingModifiedValues{}
			f.report(source, r.name, fmt.Sprintf("Failed to scale down to %s: the node has insufficient memory", f.TooSmall))
			return
		}
		*s = next
		done()
	})
}

// ListAllowedNodeTypeModifications implements the operation.
func (f *Fake) ListAllowedNodeTypeModifications(
	context.Context, *elasticache.ListAllowedNodeTypeModificationsInput,
) (*elasticache.ListAllowedNodeTypeModificationsOutput, error) {
	return &elasticache.ListAllowedNodeTypeModificationsOutput{ScaleUpModifications: []string{"cache.r7g.large"}}, nil
}

// RunUpgradeCampaign moves the caches that have opted in to a later minor version.
// API reference, CreateReplicationGroup: AutoMinorVersionUpgrade does that from version 6 on.
// Reported in hashicorp/terraform-provider-aws#30481: the minor version is the second number.
func (f *Fake) RunUpgradeCampaign(version string) {
	for _, c := range f.clusters.items {
		if c.autoUpgrade {
			c.version = version
		}
	}
}
