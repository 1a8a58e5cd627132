package targetgroup

import (
	"cmp"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/elbv2/apis/v1alpha1"
)

// healthCheck holds the defaults that depend on the type of a group.
type healthCheck struct {
	protocol          types.ProtocolEnum
	path, port        string
	interval, timeout int32
	failures          int32
	matcher           types.Matcher
}

func defaultHealthCheck(group *api.TargetGroupSpec) healthCheck {
	check := healthCheck{types.ProtocolEnumHttp, "/", "traffic-port", 30, 5, 2, types.Matcher{HttpCode: new("200")}}
	switch {
	case convert.OneOf(group.TargetType, "lambda"):
		check.interval, check.timeout, check.failures = 35, 30, 5
	case convert.OneOf(group.ProtocolVersion, "GRPC"):
		check.path, check.matcher = "/AWS.ALB/healthcheck", types.Matcher{GrpcCode: new("12")}
	case convert.OneOf(group.Protocol, "HTTP", "HTTPS"):
	case convert.OneOf(group.Protocol, "GENEVE"):
		check.protocol, check.port, check.interval = types.ProtocolEnumTcp, "80", 10
		check.matcher.HttpCode = new("200-399")
	case convert.OneOf(group.TargetType, "alb"):
		check.timeout, check.matcher.HttpCode = 6, new("200-399")
	default:
		check.protocol, check.timeout, check.matcher.HttpCode = types.ProtocolEnumTcp, 10, new("200-399")
	}
	return check
}

// resetHealthCheck sends the default of each setting that the write is for, and that spec no longer has.
func resetHealthCheck(c *call, input *sdk.ModifyTargetGroupInput) error {
	usual := defaultHealthCheck(c.Observed)
	reset(c, "spec.healthCheckEnabled", &input.HealthCheckEnabled, new(!convert.OneOf(c.Observed.TargetType, "lambda")))
	reset(c, "spec.healthCheckIntervalSeconds", &input.HealthCheckIntervalSeconds, &usual.interval)
	reset(c, "spec.healthCheckPort", &input.HealthCheckPort, &usual.port)
	reset(c, "spec.healthCheckProtocol", &input.HealthCheckProtocol, usual.protocol)
	reset(c, "spec.healthCheckTimeoutSeconds", &input.HealthCheckTimeoutSeconds, &usual.timeout)
	reset(c, "spec.healthyThresholdCount", &input.HealthyThresholdCount, new(int32(5)))
	reset(c, "spec.unhealthyThresholdCount", &input.UnhealthyThresholdCount, &usual.failures)
	// A check by TCP has no path and no codes.
	if cmp.Or(string(input.HealthCheckProtocol), convert.Value(c.Observed.HealthCheckProtocol)) != "TCP" {
		reset(c, "spec.healthCheckPath", &input.HealthCheckPath, &usual.path)
		reset(c, "spec.matcher", &input.Matcher, &usual.matcher)
	}
	return nil
}

func reset[T comparable](c *call, field parts.Path, member *T, usual T) {
	if slices.ContainsFunc(c.Changed, func(path parts.Path) bool { return path.Within(field) }) {
		*member = cmp.Or(*member, usual)
	}
}
