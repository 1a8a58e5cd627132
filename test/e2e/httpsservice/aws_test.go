package httpsservice_test

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/route53"
	route53types "github.com/aws/aws-sdk-go-v2/service/route53/types"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/wafv2"

	"github.com/ackord/ackord/services/cloudwatch/fakecloudwatch"
	"github.com/ackord/ackord/test/e2e/suite"
)

var ecsTargets = &applicationautoscaling.DescribeScalableTargetsInput{ServiceNamespace: "ecs"}

// followTheName goes the way of a request, and then looks at what surrounds the service.
func followTheName(s *suite.Simulation) {
	ctx, config := s.T.Context(), s.AWS.Config
	want := func(what, got, wanted string) {
		if got != wanted {
			s.T.Errorf("%s is %q, want %q", what, got, wanted)
		}
	}
	dns, balancing, containers := route53.NewFromConfig(config), elb.NewFromConfig(config), ecs.NewFromConfig(config)
	zones, err := dns.ListHostedZones(ctx, nil)
	s.Must(err)
	records, err := dns.ListResourceRecordSets(ctx,
		&route53.ListResourceRecordSetsInput{HostedZoneId: zones.HostedZones[0].Id})
	s.Must(err)
	alias := records.ResourceRecordSets[slices.IndexFunc(records.ResourceRecordSets,
		func(r route53types.ResourceRecordSet) bool {
			return *r.Name == "shop.example.com."
		})].AliasTarget
	balancers, err := balancing.DescribeLoadBalancers(ctx, nil)
	s.Must(err)
	balancer := balancers.LoadBalancers[0]
	want("the name's target", strings.TrimSuffix(*alias.DNSName, "."), *balancer.DNSName)

	guard, err := wafv2.NewFromConfig(config).GetWebACLForResource(ctx,
		&wafv2.GetWebACLForResourceInput{ResourceArn: balancer.LoadBalancerArn})
	s.Must(err)
	want("the web ACL", *guard.WebACL.Name, "storefront")

	listeners, err := balancing.DescribeListeners(ctx,
		&elb.DescribeListenersInput{LoadBalancerArn: balancer.LoadBalancerArn})
	s.Must(err)
	listener := listeners.Listeners[0]
	certificate, err := acm.NewFromConfig(config).DescribeCertificate(ctx,
		&acm.DescribeCertificateInput{CertificateArn: listener.Certificates[0].CertificateArn})
	s.Must(err)
	want("the certificate", *certificate.Certificate.DomainName+" "+string(certificate.Certificate.Status),
		"shop.example.com ISSUED")

	services, err := containers.DescribeServices(ctx,
		&ecs.DescribeServicesInput{Cluster: new("storefront"), Services: []string{"web"}})
	s.Must(err)
	service := services.Services[0]
	want("the service's target group", *service.LoadBalancers[0].TargetGroupArn,
		*listener.DefaultActions[0].TargetGroupArn)

	definition, err := containers.DescribeTaskDefinition(ctx,
		&ecs.DescribeTaskDefinitionInput{TaskDefinition: service.TaskDefinition})
	s.Must(err)
	container := definition.TaskDefinition.ContainerDefinitions[0]
	parameter, err := ssm.NewFromConfig(config).GetParameter(ctx,
		&ssm.GetParameterInput{Name: new("/storefront/greeting")})
	s.Must(err)
	want("the container's secret", *container.Secrets[0].ValueFrom, *parameter.Parameter.ARN)
	want("the container's log group", container.LogConfiguration.Options["awslogs-group"], "/storefront/web")

	targets, err := applicationautoscaling.NewFromConfig(config).DescribeScalableTargets(ctx, ecsTargets)
	s.Must(err)
	want("the autoscaler's target", *targets.ScalableTargets[0].ResourceId, "service/storefront/web")

	alarms, err := fakecloudwatch.NewClient(config).DescribeAlarms(ctx,
		&cloudwatch.DescribeAlarmsInput{AlarmNames: []string{"storefront-memory"}})
	s.Must(err)
	topics, err := sns.NewFromConfig(config).ListTopics(ctx, nil)
	s.Must(err)
	want("the alarm's action", alarms.MetricAlarms[0].AlarmActions[0], *topics.Topics[0].TopicArn)
}

func wantNothingLeft(s *suite.Simulation) {
	ctx, config := s.T.Context(), s.AWS.Config
	wantNo := func(what string, count int) {
		if count > 0 {
			s.T.Errorf("AWS still has %d %s", count, what)
		}
	}
	wantNo("zones", len(must(route53.NewFromConfig(config).ListHostedZones(ctx, nil)).HostedZones))
	wantNo("certificates", len(must(acm.NewFromConfig(config).ListCertificates(ctx, nil)).CertificateSummaryList))
	wantNo("load balancers", len(must(elb.NewFromConfig(config).DescribeLoadBalancers(ctx, nil)).LoadBalancers))
	wantNo("target groups", len(must(elb.NewFromConfig(config).DescribeTargetGroups(ctx, nil)).TargetGroups))
	wantNo("web ACLs", len(must(
		wafv2.NewFromConfig(config).ListWebACLs(ctx, &wafv2.ListWebACLsInput{Scope: "REGIONAL"})).WebACLs))
	wantNo("clusters", len(must(ecs.NewFromConfig(config).ListClusters(ctx, nil)).ClusterArns))
	wantNo("revisions", len(must(ecs.NewFromConfig(config).ListTaskDefinitions(ctx, nil)).TaskDefinitionArns))
	wantNo("scalable targets",
		len(must(applicationautoscaling.NewFromConfig(config).DescribeScalableTargets(ctx, ecsTargets)).ScalableTargets))
	wantNo("log groups", len(must(cloudwatchlogs.NewFromConfig(config).DescribeLogGroups(ctx, nil)).LogGroups))
	wantNo("alarms", len(must(fakecloudwatch.NewClient(config).DescribeAlarms(ctx, nil)).MetricAlarms))
	wantNo("topics", len(must(sns.NewFromConfig(config).ListTopics(ctx, nil)).Topics))
	wantNo("parameters", len(must(ssm.NewFromConfig(config).DescribeParameters(ctx, nil)).Parameters))
	wantNo("roles", len(must(iam.NewFromConfig(config).ListRoles(ctx, nil)).Roles))
	vpcs := must(ec2.NewFromConfig(config).DescribeVpcs(ctx, nil)).Vpcs
	wantNo("VPCs", len(slices.DeleteFunc(vpcs, func(vpc ec2types.Vpc) bool { return *vpc.IsDefault })))
}

func must[T any](output T, err error) T {
	if err != nil {
		panic(err)
	}
	return output
}
