package elbv2_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	suite.Run(t, "elbv2", suite.Probes{
		"load-balancer.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
				return balancerAttribute(ctx, elb.NewFromConfig(cfg), o, "idle_timeout.timeout_seconds")
			},
			Created: "120",
			Edit:    `spec: {attributes: [{key: idle_timeout.timeout_seconds, value: "90"}]}`, Edited: "90",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				return setBalancerAttribute(ctx, elb.NewFromConfig(cfg), o, "idle_timeout.timeout_seconds", "5")
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).
					DeleteLoadBalancer(ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: o.ARN()})
				return err
			},
		},
		"target-group.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				out, err := elb.NewFromConfig(cfg).
					DescribeTargetGroups(ctx, &elb.DescribeTargetGroupsInput{Names: []string{"orders"}})
				if err != nil {
					return "", suite.AbsentIf(err, "TargetGroupNotFound")
				}
				return aws.ToString(out.TargetGroups[0].HealthCheckPath), nil
			},
			Created: "/healthz",
			Edit:    "spec: {healthCheckPath: /ready}", Edited: "/ready",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).ModifyTargetGroup(ctx,
					&elb.ModifyTargetGroupInput{TargetGroupArn: o.ARN(), HealthCheckPath: new("/other")})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).
					DeleteTargetGroup(ctx, &elb.DeleteTargetGroupInput{TargetGroupArn: o.ARN()})
				return err
			},
		},
		"listener.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				listeners, err := allListeners(ctx, cfg)
				if err != nil || len(listeners) == 0 {
					return "", absentUnless(err)
				}
				return fmt.Sprint(*listeners[0].Port), nil
			},
			Created: "80",
			Edit:    "spec: {port: 8080}", Edited: "8080",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).
					ModifyListener(ctx, &elb.ModifyListenerInput{ListenerArn: o.ARN(), Port: aws.Int32(81)})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).DeleteListener(ctx, &elb.DeleteListenerInput{ListenerArn: o.ARN()})
				return err
			},
		},
		"rule.yaml": {
			Read: func(ctx context.Context, cfg aws.Config, _ suite.Object) (string, error) {
				rules, err := allRules(ctx, cfg)
				if err != nil || len(rules) == 0 {
					return "", absentUnless(err)
				}
				return *rules[0].Priority, nil
			},
			Created: "10",
			Edit:    "spec: {priority: 20}", Edited: "20",
			Drift: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).SetRulePriorities(ctx, &elb.SetRulePrioritiesInput{
					RulePriorities: []types.RulePriorityPair{{RuleArn: o.ARN(), Priority: aws.Int32(5)}},
				})
				return err
			},
			Delete: func(ctx context.Context, cfg aws.Config, o suite.Object) error {
				_, err := elb.NewFromConfig(cfg).DeleteRule(ctx, &elb.DeleteRuleInput{RuleArn: o.ARN()})
				return err
			},
			CaughtUp: func(objects []suite.Object) bool {
				return objects[len(objects)-2].Field("status.loadBalancerARNs") != ""
			},
		},
	})
}

func TestCrashSafety(t *testing.T) {
	t.Parallel()
	for example, count := range map[string]func(context.Context, aws.Config) (int, error){
		"listener.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			listeners, err := allListeners(ctx, cfg)
			return len(listeners), err
		},
		"rule.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			rules, err := allRules(ctx, cfg)
			return len(rules), err
		},
		"target-group.yaml": func(ctx context.Context, cfg aws.Config) (int, error) {
			out, err := elb.NewFromConfig(cfg).DescribeTargetGroups(ctx, &elb.DescribeTargetGroupsInput{})
			if err != nil {
				return 0, err
			}
			return len(out.TargetGroups), nil
		},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			suite.CrashSafety(t, "elbv2", suite.Creation{Example: example, Count: count})
		})
	}
}

func absentUnless(err error) error {
	if err != nil {
		return err
	}
	return suite.ErrAbsent
}

func balancerAttribute(ctx context.Context, client *elb.Client, o suite.Object, key string) (string, error) {
	found, err := client.DescribeLoadBalancers(
		ctx,
		&elb.DescribeLoadBalancersInput{Names: []string{o.Field("spec.name")}},
	)
	if err != nil {
		return "", suite.AbsentIf(err, "LoadBalancerNotFound")
	}
	out, err := client.DescribeLoadBalancerAttributes(ctx,
		&elb.DescribeLoadBalancerAttributesInput{LoadBalancerArn: found.LoadBalancers[0].LoadBalancerArn})
	if err != nil {
		return "", err
	}
	index := slices.IndexFunc(out.Attributes, func(a types.LoadBalancerAttribute) bool { return *a.Key == key })
	return aws.ToString(out.Attributes[index].Value), nil
}

func setBalancerAttribute(ctx context.Context, client *elb.Client, o suite.Object, key, value string) error {
	_, err := client.ModifyLoadBalancerAttributes(ctx, &elb.ModifyLoadBalancerAttributesInput{
		LoadBalancerArn: o.ARN(), Attributes: []types.LoadBalancerAttribute{{Key: &key, Value: &value}},
	})
	return err
}

// allListeners returns those of the account's one load balancer.
func allListeners(ctx context.Context, cfg aws.Config) ([]types.Listener, error) {
	client := elb.NewFromConfig(cfg)
	found, err := client.DescribeLoadBalancers(ctx, &elb.DescribeLoadBalancersInput{})
	if err != nil || len(found.LoadBalancers) == 0 {
		return nil, err
	}
	out, err := client.DescribeListeners(
		ctx,
		&elb.DescribeListenersInput{LoadBalancerArn: found.LoadBalancers[0].LoadBalancerArn},
	)
	if err != nil {
		return nil, err
	}
	return out.Listeners, nil
}

// allRules returns those of the first listener, but for the default.
func allRules(ctx context.Context, cfg aws.Config) ([]types.Rule, error) {
	listeners, err := allListeners(ctx, cfg)
	if err != nil || len(listeners) == 0 {
		return nil, err
	}
	out, err := elb.NewFromConfig(cfg).
		DescribeRules(ctx, &elb.DescribeRulesInput{ListenerArn: listeners[0].ListenerArn})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(out.Rules, func(rule types.Rule) bool { return aws.ToBool(rule.IsDefault) }), nil
}
