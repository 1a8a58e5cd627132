package wafv2_test

import (
	"context"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"
	"github.com/aws/aws-sdk-go-v2/service/wafv2/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

const regional = types.ScopeRegional

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "wafv2", suite.Probes{
		"ip-set.yaml":     probeIPSet("office", ""),
		"rule-group.yaml": probeRuleGroup("admin", "Guards the admin pages"),
		"web-acl.yaml":    probeWebACL("shop", "Guards the shop"),
		"web-acl-association.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				return protector(ctx, wafv2.NewFromConfig(cfg), o.Field("spec.resourceARN"))
			},
			Created:          "shop",
			NothingUpdatable: "an association is nothing but its two ends",
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := wafv2.NewFromConfig(cfg).DisassociateWebACL(ctx,
					&wafv2.DisassociateWebACLInput{ResourceArn: new(o.Field("spec.resourceARN"))})
				return err
			},
		},
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	suite.CrashSafety(t, "wafv2", suite.Creation{
		Example: "ip-set.yaml",
		Count: func(ctx context.Context, cfg aws.Config) (int, error) {
			listed, err := wafv2.NewFromConfig(cfg).ListIPSets(ctx, &wafv2.ListIPSetsInput{Scope: regional})
			if err != nil {
				return 0, err
			}
			return len(listed.IPSets), nil
		},
	})
}

func protector(ctx context.Context, client *wafv2.Client, resource string) (string, error) {
	has, err := client.GetWebACLForResource(ctx, &wafv2.GetWebACLForResourceInput{ResourceArn: &resource})
	switch {
	case err != nil:
		return "", err
	case has.WebACL == nil:
		return "", suite.ErrAbsent
	}
	return *has.WebACL.Name, nil
}

func getIPSet(ctx context.Context, client *wafv2.Client, name string) (*wafv2.GetIPSetOutput, error) {
	listed, err := client.ListIPSets(ctx, &wafv2.ListIPSetsInput{Scope: regional})
	if err != nil {
		return nil, err
	}
	for _, item := range listed.IPSets {
		if *item.Name == name {
			return client.GetIPSet(ctx, &wafv2.GetIPSetInput{Scope: regional, Name: item.Name, Id: item.Id})
		}
	}
	return nil, suite.ErrAbsent
}

func probeIPSet(name, created string) suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
			has, err := getIPSet(ctx, wafv2.NewFromConfig(cfg), name)
			if err != nil {
				return "", err
			}
			return aws.ToString(has.IPSet.Description), nil
		},
		Created: created,
		Edit:    "spec: {description: Edited}", Edited: "Edited",
		Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getIPSet(ctx, client, name)
			if err == nil {
				_, err = client.UpdateIPSet(ctx, &wafv2.UpdateIPSetInput{
					Scope: regional, Name: &name, Id: has.IPSet.Id, LockToken: has.LockToken,
					Addresses: []string{},
				})
			}
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getIPSet(ctx, client, name)
			if err == nil {
				_, err = client.DeleteIPSet(ctx,
					&wafv2.DeleteIPSetInput{Scope: regional, Name: &name, Id: has.IPSet.Id, LockToken: has.LockToken})
			}
			return err
		},
	}
}

func getRuleGroup(ctx context.Context, client *wafv2.Client, name string) (*wafv2.GetRuleGroupOutput, error) {
	listed, err := client.ListRuleGroups(ctx, &wafv2.ListRuleGroupsInput{Scope: regional})
	if err != nil {
		return nil, err
	}
	for _, item := range listed.RuleGroups {
		if *item.Name == name {
			return client.GetRuleGroup(ctx, &wafv2.GetRuleGroupInput{Scope: regional, Name: item.Name, Id: item.Id})
		}
	}
	return nil, suite.ErrAbsent
}

func probeRuleGroup(name, created string) suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
			has, err := getRuleGroup(ctx, wafv2.NewFromConfig(cfg), name)
			if err != nil {
				return "", err
			}
			return aws.ToString(has.RuleGroup.Description), nil
		},
		Created: created,
		Edit:    "spec: {description: Edited}", Edited: "Edited",
		Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getRuleGroup(ctx, client, name)
			if err == nil {
				_, err = client.UpdateRuleGroup(ctx, &wafv2.UpdateRuleGroupInput{
					Scope: regional, Name: &name, Id: has.RuleGroup.Id, LockToken: has.LockToken,
					VisibilityConfig: has.RuleGroup.VisibilityConfig,
				})
			}
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getRuleGroup(ctx, client, name)
			if err == nil {
				_, err = client.DeleteRuleGroup(
					ctx,
					&wafv2.DeleteRuleGroupInput{
						Scope:     regional,
						Name:      &name,
						Id:        has.RuleGroup.Id,
						LockToken: has.LockToken,
					},
				)
			}
			return err
		},
	}
}

func getWebACL(ctx context.Context, client *wafv2.Client, name string) (*wafv2.GetWebACLOutput, error) {
	listed, err := client.ListWebACLs(ctx, &wafv2.ListWebACLsInput{Scope: regional})
	if err != nil {
		return nil, err
	}
	for _, item := range listed.WebACLs {
		if *item.Name == name {
			return client.GetWebACL(ctx, &wafv2.GetWebACLInput{Scope: regional, Name: item.Name, Id: item.Id})
		}
	}
	return nil, suite.ErrAbsent
}

func probeWebACL(name, created string) suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
			has, err := getWebACL(ctx, wafv2.NewFromConfig(cfg), name)
			if err != nil {
				return "", err
			}
			return aws.ToString(has.WebACL.Description), nil
		},
		Created: created,
		Edit:    "spec: {description: Edited}", Edited: "Edited",
		Drift: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getWebACL(ctx, client, name)
			if err == nil {
				_, err = client.UpdateWebACL(ctx, &wafv2.UpdateWebACLInput{
					Scope: regional, Name: &name, Id: has.WebACL.Id, LockToken: has.LockToken,
					VisibilityConfig: has.WebACL.VisibilityConfig, DefaultAction: has.WebACL.DefaultAction,
				})
			}
			return err
		},
		Delete: func(ctx context.Context, cfg aws.Config, _ suite.Object) error {
			client := wafv2.NewFromConfig(cfg)
			has, err := getWebACL(ctx, client, name)
			if err == nil {
				_, err = client.DeleteWebACL(ctx,
					&wafv2.DeleteWebACLInput{Scope: regional, Name: &name, Id: has.WebACL.Id, LockToken: has.LockToken})
			}
			return err
		},
	}
}
