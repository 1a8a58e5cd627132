package targetgroup

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/elbv2/internal/attributes"
)

func hideUsualAttributes(c *call, _ *sdk.DescribeTargetGroupAttributesOutput) error {
	c.Observed.Attributes = attributes.Telling(c.Observed.Attributes, c.Desired.Attributes, defaultAttributes(c))
	return nil
}

func addRelatedAttributes(ctx context.Context, c *call, next op) error {
	c.Spec.Attributes = attributes.WithRelated(c.Spec.Attributes, c.Desired.Attributes)
	return next(ctx, c)
}

func resetAttributes(ctx context.Context, c *call, next op) error {
	c.Spec.Attributes = attributes.Reset(c.Spec.Attributes, defaultAttributes(c))
	return next(ctx, c)
}

func defaultAttributes(c *call) map[string]string {
	const health, unhealthy = "target_group_health.", "target_health_state.unhealthy."
	defaults := map[string]string{
		"deregistration_delay.timeout_seconds":        "300",
		"lambda.multi_value_headers.enabled":          "false",
		"load_balancing.algorithm.anomaly_mitigation": "off",
		"load_balancing.algorithm.type":               "round_robin",
		"load_balancing.cross_zone.enabled":           "use_load_balancer_configuration",
		"preserve_client_ip.enabled":                  "true",
		"proxy_protocol_v2.enabled":                   "false",
		"slow_start.duration_seconds":                 "0",
		"stickiness.app_cookie.cookie_name":           "",
		"stickiness.app_cookie.duration_seconds":      "86400",
		"stickiness.enabled":                          "false",
		"stickiness.lb_cookie.duration_seconds":       "86400",
		"stickiness.type":                             "lb_cookie",
		"target_failover.on_deregistration":           "no_rebalance",
		"target_failover.on_unhealthy":                "no_rebalance",
		unhealthy + "connection_termination.enabled":  "true",
		unhealthy + "draining_interval_seconds":       "0",
	}
	for _, action := range []string{health + "dns_failover", health + "unhealthy_state_routing"} {
		defaults[action+".minimum_healthy_targets.count"] = "1"
		defaults[action+".minimum_healthy_targets.percentage"] = "off"
	}
	switch convert.Value(c.Observed.Protocol) {
	case "GENEVE":
		defaults["stickiness.type"] = "source_ip_dest_ip_proto"
	case "TCP", "TLS":
		defaults["stickiness.type"] = "source_ip"
		defaults["deregistration_delay.connection_termination.enabled"] = "false"
		if convert.OneOf(c.Observed.TargetType, "ip") {
			defaults["preserve_client_ip.enabled"] = "false"
		}
	case "UDP", "TCP_UDP":
		defaults["stickiness.type"] = "source_ip"
		defaults["deregistration_delay.connection_termination.enabled"] = "true"
		delete(defaults, unhealthy+"connection_termination.enabled")
	}
	return defaults
}
