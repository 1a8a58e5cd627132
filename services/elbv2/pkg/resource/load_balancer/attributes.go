package loadbalancer

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/elbv2/internal/attributes"
)

func hideUsualAttributes(c *call, _ *sdk.DescribeLoadBalancerAttributesOutput) error {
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

// defaultAttributes leaves out ipv6.deny_all_igw_traffic, which protects, and the count of secondary addresses,
// which cannot fall. AWS refuses an empty name for the logs' bucket.
func defaultAttributes(c *call) map[string]string {
	defaults := map[string]string{
		"client_keep_alive.seconds":               "3600",
		"dns_record.client_routing_policy":        "any_availability_zone",
		"idle_timeout.timeout_seconds":            "60",
		"routing.http.desync_mitigation_mode":     "defensive",
		"routing.http.xff_header_processing.mode": "append",
		"routing.http2.enabled":                   "true",
	}
	for _, feature := range []string{
		"deletion_protection", "routing.http.drop_invalid_header_fields", "routing.http.preserve_host_header",
		"routing.http.x_amzn_tls_kx", "routing.http.x_amzn_tls_version_and_cipher_suite",
		"routing.http.xff_client_port", "waf.fail_open", "zonal_shift.config",
	} {
		defaults[feature+".enabled"] = "false"
	}
	for _, logs := range []string{"access_logs", "connection_logs", "health_check_logs"} {
		defaults[logs+".s3.enabled"], defaults[logs+".s3.prefix"] = "false", ""
	}
	if convert.OneOf(c.Observed.Type, "network", "gateway") {
		defaults["load_balancing.cross_zone.enabled"] = "false"
	}
	return defaults
}
