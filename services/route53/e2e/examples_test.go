package route53_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func id(o suite.Object) *string { return new(o.Field("status.id")) }

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "route53", suite.Probes{
		"hosted-zone.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				out, err := sdk.NewFromConfig(cfg).GetHostedZone(ctx, &sdk.GetHostedZoneInput{Id: id(o)})
				if err != nil {
					return "", suite.AbsentIf(err, "NoSuchHostedZone")
				}
				return aws.ToString(out.HostedZone.Config.Comment), nil
			},
			Created: "The storefront", Edit: "spec: {hostedZoneConfig: {comment: The shop}}", Edited: "The shop",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(
					cfg,
				).UpdateHostedZoneComment(
					ctx,
					&sdk.UpdateHostedZoneCommentInput{Id: id(o), Comment: new("other")},
				)
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(cfg).DeleteHostedZone(ctx, &sdk.DeleteHostedZoneInput{Id: id(o)})
				return err
			},
		},
		"health-check.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				config, err := checkConfig(ctx, cfg, o)
				return aws.ToString(config.ResourcePath), suite.AbsentIf(err, "NoSuchHealthCheck")
			},
			Created: "/healthz", Edit: "spec: {healthCheckConfig: {resourcePath: /ready}}", Edited: "/ready",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(
					cfg,
				).UpdateHealthCheck(
					ctx,
					&sdk.UpdateHealthCheckInput{HealthCheckId: id(o), ResourcePath: new("/other")},
				)
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := sdk.NewFromConfig(
					cfg,
				).DeleteHealthCheck(
					ctx,
					&sdk.DeleteHealthCheckInput{HealthCheckId: id(o)},
				)
				return err
			},
		},
		"record-set.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				text, err := allRecords(ctx, cfg)
				if err == nil && text == "" {
					err = suite.ErrAbsent
				}
				return text, err
			},
			Created: "www.example.com. A 192.0.2.10",
			Edit:    "spec: {resourceRecords: [{value: 192.0.2.11}]}",
			Edited:  "www.example.com. A 192.0.2.11",
			Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
				return change(ctx, cfg, types.ChangeActionUpsert, "www.example.com", "192.0.2.99")
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				value := regexp.MustCompile(`[0-9.]+`).FindString(o.Field("spec.resourceRecords"))
				return change(ctx, cfg, types.ChangeActionDelete, "www.example.com", value)
			},
			CaughtUp: func(objects []suite.Object) bool {
				return objects[0].Field("status.resourceRecordSetCount") == "3"
			},
		},
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for _, creation := range []suite.Creation{
		{Example: "hosted-zone.yaml", Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := sdk.NewFromConfig(cfg).ListHostedZones(ctx, &sdk.ListHostedZonesInput{})
			return len(convert.Value(out).HostedZones), err
		}, NotFound: awsproxy.Error{Status: 404, Code: "NoSuchHostedZone"}},
		{Example: "health-check.yaml", Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := sdk.NewFromConfig(cfg).ListHealthChecks(ctx, &sdk.ListHealthChecksInput{})
			return len(convert.Value(out).HealthChecks), err
		}, NotFound: awsproxy.Error{Status: 404, Code: "NoSuchHealthCheck"}},
	} {
		t.Run(creation.Example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "route53", creation)
		})
	}
}

func checkConfig(ctx context.Context, cfg aws.Config, o suite.Object) (types.HealthCheckConfig, error) {
	out, err := sdk.NewFromConfig(cfg).GetHealthCheck(ctx, &sdk.GetHealthCheckInput{HealthCheckId: id(o)})
	if err != nil {
		return types.HealthCheckConfig{}, err
	}
	return *out.HealthCheck.HealthCheckConfig, nil
}

// allRecords describes the records of every zone, less the zones' own.
func allRecords(ctx context.Context, cfg aws.Config) (string, error) {
	client := sdk.NewFromConfig(cfg)
	zones, err := client.ListHostedZones(ctx, &sdk.ListHostedZonesInput{})
	if err != nil {
		return "", err
	}
	var lines []string
	for _, zone := range zones.HostedZones {
		out, err := client.ListResourceRecordSets(ctx, &sdk.ListResourceRecordSetsInput{HostedZoneId: zone.Id})
		if err != nil {
			return "", err
		}
		for _, set := range out.ResourceRecordSets {
			values := convert.Pluck(
				set.ResourceRecords,
				func(record types.ResourceRecord) *string { return record.Value },
			)
			values = append(
				values,
				aws.ToString(convert.Value(set.AliasTarget).DNSName),
				aws.ToString(set.SetIdentifier),
			)
			if set.Type != types.RRTypeNs && set.Type != types.RRTypeSoa {
				lines = append(
					lines,
					strings.Join(strings.Fields(*set.Name+" "+string(set.Type)+" "+strings.Join(values, " ")), " "),
				)
			}
		}
	}
	return strings.Join(lines, "; "), nil
}

// change changes an A record in the first zone.
func change(ctx context.Context, cfg aws.Config, action types.ChangeAction, name, value string) error {
	client := sdk.NewFromConfig(cfg)
	zones, err := client.ListHostedZones(ctx, &sdk.ListHostedZonesInput{})
	if err != nil {
		return err
	}
	_, err = client.ChangeResourceRecordSets(ctx, &sdk.ChangeResourceRecordSetsInput{
		HostedZoneId: zones.HostedZones[0].Id,
		ChangeBatch: &types.ChangeBatch{
			Changes: []types.Change{{Action: action, ResourceRecordSet: &types.ResourceRecordSet{
				Name:            &name,
				Type:            types.RRTypeA,
				TTL:             aws.Int64(300),
				ResourceRecords: []types.ResourceRecord{{Value: &value}},
			}}},
		},
	})
	return err
}
