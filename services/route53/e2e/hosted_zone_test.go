package route53_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestAZoneWithRecordsGoesOnlyByForce(t *testing.T) {
	s, zone := withZone(t)
	s.Must(change(t.Context(), s.AWS.Config, types.ChangeActionCreate, "*.example.com", "192.0.2.99"))
	s.Delete(zone)
	s.WaitNotReady(zone, "DeletionBlocked", "HostedZoneNotEmpty")
	wantRecords(s, `\052.example.com. A 192.0.2.99`)
	s.Annotate(zone, "services.k8s.aws/force-delete", "true")
	s.WaitGone(zone)
	_, err := sdk.NewFromConfig(s.AWS.Config).GetHostedZone(t.Context(), &sdk.GetHostedZoneInput{Id: id(zone)})
	suite.Want(t, "the zone is gone", parts.HasCode(err, "NoSuchHostedZone"), true)
}

func wantVPCs(s *suite.Simulation, zone suite.Object, ids string) {
	s.T.Helper()
	out, err := sdk.NewFromConfig(s.AWS.Config).GetHostedZone(s.T.Context(), &sdk.GetHostedZoneInput{Id: id(zone)})
	s.Must(err)
	got := convert.Pluck(out.VPCs, func(vpc types.VPC) *string { return vpc.VPCId })
	suite.Want(s.T, "the VPCs", strings.Join(slices.Sorted(slices.Values(got)), " "), ids)
	s.WantIdle()
}

func TestOnlyTheVPCThatSpecNamedIsGivenUp(t *testing.T) {
	s := simulate(t)
	zone := s.ApplyReady(manifest("HostedZone", "zone", "name: example.com, vpc: {vpcID: vpc-a}"))
	client := sdk.NewFromConfig(s.AWS.Config)
	vpc := func(id string) *types.VPC { return &types.VPC{VPCId: &id, VPCRegion: types.VPCRegionUsWest2} }
	_, err := client.AssociateVPCWithHostedZone(t.Context(),
		&sdk.AssociateVPCWithHostedZoneInput{HostedZoneId: id(zone), VPC: vpc("vpc-theirs")})
	s.Must(err)
	_, err = client.DisassociateVPCFromHostedZone(t.Context(),
		&sdk.DisassociateVPCFromHostedZoneInput{HostedZoneId: id(zone), VPC: vpc("vpc-a")})
	s.Must(err)
	s.Run(24 * time.Hour)
	wantVPCs(s, zone, "vpc-a vpc-theirs")

	associations := awsproxy.Match{Operation: "AssociateVPCWithHostedZone"}
	faults := map[string]awsproxy.Effect{"vpc-b": awsproxy.After(s.Kill), "vpc-c": awsproxy.LoseReply()}
	for next, effect := range faults {
		s.AWS.Add(awsproxy.Rule{Match: associations, Times: 1, Effect: effect})
		s.Edit(zone, "vpc: {vpcID: "+next+"}")
		wantVPCs(s, zone, next+" vpc-theirs")
	}
}

func TestAPublicAndAPrivateZoneShareANameAndTheVPCsFollowSpec(t *testing.T) {
	s := simulate(t)
	public := s.Apply(manifest("HostedZone", "public", "name: example.com"))
	private := s.Apply(manifest("HostedZone", "private", "name: example.com, vpc: {vpcID: vpc-a}"))
	s.Run(time.Minute)
	s.WantCalls(awsproxy.Match{Operation: "CreateHostedZone"}, 2)
	s.WaitReady(public, private)
	wantVPCs(s, private, "vpc-a")
	s.Edit(private, "vpc: {vpcID: vpc-b}")
	wantVPCs(s, private, "vpc-b")
	s.Edit(private, "vpcs: [{vpcID: vpc-c, vpcRegion: eu-west-1}]")
	wantVPCs(s, private, "vpc-b vpc-c")
	s.Edit(private, "vpc: null, vpcs: [{vpcID: vpc-d}]")
	wantVPCs(s, private, "vpc-d")
	s.Edit(private, "vpcs: null")
	wantVPCs(s, private, "vpc-d")
}

func TestMoreThanTenTagsComeAndGo(t *testing.T) {
	s := simulate(t)
	var tags []string
	for index := range 25 {
		tags = append(tags, fmt.Sprintf("key%d: value", index))
	}
	o := s.ApplyReady(manifest("HostedZone", "zone", "name: example.com, tags: {"+strings.Join(tags, ", ")+"}"))
	count := func() int {
		out, err := sdk.NewFromConfig(s.AWS.Config).ListTagsForResource(
			t.Context(),
			&sdk.ListTagsForResourceInput{
				ResourceId:   new(o.Field("status.zoneID")),
				ResourceType: types.TagResourceTypeHostedzone,
			},
		)
		s.Must(err)
		return len(
			convert.Where(
				out.ResourceTagSet.Tags,
				func(tag types.Tag) bool { return strings.HasPrefix(*tag.Key, "key") },
			),
		)
	}
	suite.Want(t, "the tags", count(), 25)
	s.Edit(o, "tags: null")
	suite.Want(t, "the tags", count(), 0)
}

func TestZonesAndChecksAsACKFillsThemAreAdoptedUnchanged(t *testing.T) {
	for kind, spec := range map[string]string{
		"HostedZone": "name: example.com., delegationSetID: N1, " +
			"hostedZoneConfig: {privateZone: false}, tags: [{key: a, value: b}]",
		"HealthCheck": "healthCheckConfig: {type: HTTP, ipAddress: '2001:db8::1', port: 80, " +
			"disabled: false, enableSNI: false, " +
			"failureThreshold: 3, inverted: false, measureLatency: false, requestInterval: 30}",
	} {
		t.Run(kind, func(t *testing.T) { simulate(t).CreateThenAdopt("route53", kind, spec, "ChangeTagsForResource") })
	}
}

func TestAZoneThatACKStoredIsTakenOver(t *testing.T) {
	s := simulate(t)
	out, err := sdk.NewFromConfig(s.AWS.Config).CreateHostedZone(t.Context(),
		&sdk.CreateHostedZoneInput{Name: new("example.com"), CallerReference: new("ack")})
	s.Must(err)
	o := s.Apply(storedByACK("HostedZone", "name: example.com.", "", "id: "+*out.HostedZone.Id))
	s.Run(time.Minute)
	s.WaitReady(o)
	suite.Want(t, "the id", "/hostedzone/"+o.Field("status.zoneID"), *out.HostedZone.Id)
	s.WantCalls(awsproxy.Match{Operation: "CreateHostedZone"}, 0)
}
