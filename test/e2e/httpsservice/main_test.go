package httpsservice_test

import (
	"testing"

	"github.com/ackord/ackord/services/acm/fakeacm"
	acmkinds "github.com/ackord/ackord/services/acm/pkg/resource"
	"github.com/ackord/ackord/services/applicationautoscaling/fakeapplicationautoscaling"
	applicationautoscalingkinds "github.com/ackord/ackord/services/applicationautoscaling/pkg/resource"
	"github.com/ackord/ackord/services/cloudwatch/fakecloudwatch"
	cloudwatchkinds "github.com/ackord/ackord/services/cloudwatch/pkg/resource"
	"github.com/ackord/ackord/services/cloudwatchlogs/fakecloudwatchlogs"
	cloudwatchlogskinds "github.com/ackord/ackord/services/cloudwatchlogs/pkg/resource"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	ec2kinds "github.com/ackord/ackord/services/ec2/pkg/resource"
	"github.com/ackord/ackord/services/ecs/fakeecs"
	ecskinds "github.com/ackord/ackord/services/ecs/pkg/resource"
	"github.com/ackord/ackord/services/elbv2/fakeelbv2"
	elbv2kinds "github.com/ackord/ackord/services/elbv2/pkg/resource"
	"github.com/ackord/ackord/services/iam/fakeiam"
	iamkinds "github.com/ackord/ackord/services/iam/pkg/resource"
	"github.com/ackord/ackord/services/route53/fakeroute53"
	route53kinds "github.com/ackord/ackord/services/route53/pkg/resource"
	"github.com/ackord/ackord/services/sns/fakesns"
	snskinds "github.com/ackord/ackord/services/sns/pkg/resource"
	"github.com/ackord/ackord/services/ssm/fakessm"
	ssmkinds "github.com/ackord/ackord/services/ssm/pkg/resource"
	"github.com/ackord/ackord/services/wafv2/fakewafv2"
	wafv2kinds "github.com/ackord/ackord/services/wafv2/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

func TestMain(m *testing.M) {
	suite.Main(m,
		fakeacm.Service, fakeapplicationautoscaling.Service, fakecloudwatch.Service,
		fakecloudwatchlogs.Service, fakeec2.Service, fakeecs.Service, fakeelbv2.Service, fakeiam.Service,
		fakeroute53.Service, fakesns.Service, fakessm.Service, fakewafv2.Service,
	)
}

func simulate(t *testing.T) *suite.Simulation {
	return suite.Simulate(t,
		acmkinds.Service(), applicationautoscalingkinds.Service(), cloudwatchkinds.Service(),
		cloudwatchlogskinds.Service(), ec2kinds.Service(), ecskinds.Service(), elbv2kinds.Service(),
		iamkinds.Service(), route53kinds.Service(), snskinds.Service(), ssmkinds.Service(),
		wafv2kinds.Service(),
	)
}
