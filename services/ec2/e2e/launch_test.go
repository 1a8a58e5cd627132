package ec2_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

const inSubnet = "subnetRef: {from: {name: a}}"

func (s scene) stop(instance suite.Object) {
	s.T.Helper()
	input := &ec2.StopInstancesInput{InstanceIds: []string{instance.Field("status.instanceID")}}
	s.Must(errOf(s.client.StopInstances(s.T.Context(), input)))
}

// liveInstances returns those that are not terminated.
func (s scene) liveInstances() []types.Instance {
	s.T.Helper()
	out, err := s.client.DescribeInstances(s.T.Context(), nil)
	s.Must(err)
	var live []types.Instance
	for _, reservation := range out.Reservations {
		if instance := reservation.Instances[0]; instance.State.Name != types.InstanceStateNameTerminated {
			live = append(live, instance)
		}
	}
	return live
}

func TestAPersistentSpotRequestGoesWithItsInstance(t *testing.T) {
	s := newScene(t)
	instance := s.ready("Instance", "web", image, `instanceMarketOptions: {marketType: spot,
  spotOptions: {spotInstanceType: persistent, instanceInterruptionBehavior: stop}}`)
	denied := s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "CancelSpotInstanceRequests"},
		Effect: awsproxy.Fail(awsproxy.Error{Status: http.StatusForbidden, Code: "UnauthorizedOperation"}),
	})
	s.Destroy(instance)
	s.WaitNotReady(instance, "DeletionBlocked", "CancelSpotInstanceRequests")
	s.WantCalls(awsproxy.Match{Operation: "TerminateInstances"}, 0)

	denied.Remove()
	s.WaitGone(instance)
	s.want("the instances left", fmt.Sprint(len(s.liveInstances())), "0")
}

func TestAnInstanceThatDiesAtLaunchIsReported(t *testing.T) {
	s := newScene(t)
	const cause = "Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect state"
	s.inside(func(f *fakeec2.Fake) { f.FailLaunches(cause) })
	instance := s.apply("Instance", "web", image)
	s.WaitTerminal(instance, "Failed", cause)
	s.Run(time.Hour)
	s.Restart()
	s.Run(time.Hour)
	s.WaitTerminal(instance, "Failed", cause)
	s.WantCalls(awsproxy.Match{Operation: "RunInstances"}, 1)

	s.inside(func(f *fakeec2.Fake) { f.FailLaunches("") })
	s.Patch(instance, "spec: {instanceType: t3.small}")
	s.WaitReady(instance)
	s.WantCalls(awsproxy.Match{Operation: "RunInstances"}, 2)
}

func TestAnInstanceIsLaunchedFromASpecThatACKFilled(t *testing.T) {
	s := newScene(t)
	subnet, group := s.subnet(), s.group("web")
	s.WaitReady(subnet, group)
	instance := s.ready("Instance", "web", fmt.Sprintf(`imageID: ami-12c6146b, instanceType: t2.micro, minCount: 1, maxCount: 1,
  cpuOptions: {coreCount: 1, threadsPerCore: 1}, ebsOptimized: false, monitoring: {}, launchTemplate: {},
  iamInstanceProfile: {name: web, arn: "arn:aws:iam::${account}:instance-profile/web"},
  placement: {availabilityZone: us-west-2a, groupName: "", tenancy: default},
  subnetID: %[1]s, privateIPAddress: 10.0.1.9, securityGroups: [web], securityGroupIDs: [%[2]s],
  networkInterfaces: [{description: "", interfaceType: interface, networkInterfaceID: eni-0123456789abcdef0,
    subnetID: %[1]s, privateIPAddress: 10.0.1.9, privateIPAddresses: [{primary: true, privateIPAddress: 10.0.1.9}]}]`,
		subnet.Field("status.subnetID"), group.Field("status.id")))
	s.WantCalls(awsproxy.Match{Operation: "RunInstances"}, 1)
	s.WantCalls(awsproxy.Match{Operation: "RunInstances", Contains: "NetworkInterface.1.SecurityGroupId.1=" + group.Field("status.id")}, 1)
	s.want("the address", *s.liveInstances()[0].PrivateIpAddress, "10.0.1.9")
	s.WantIdle()

	s.Patch(instance, "spec: {iamInstanceProfile: {name: other}}")
	s.WaitTerminal(instance, "InvalidSpec", "different profiles")
}

func TestStandardCreditsAreSentOnlyForATypeThatBursts(t *testing.T) {
	s := newScene(t)
	const standard = "imageID: ami-12c6146b, creditSpecification: {cpuCredits: standard}"
	s.ready("Instance", "steady", standard, "instanceType: m5.large")
	s.ready("Instance", "bursting", standard, "instanceType: t3.micro")
	s.WantCalls(awsproxy.Match{Writes: true, Contains: "CpuCredits=standard"}, 1)
}

func TestAnInstanceKeepsTheInterfaceThatItsFilledSpecNames(t *testing.T) {
	s := newScene(t)
	subnet := s.subnet()
	s.WaitReady(subnet)
	subnetID := subnet.Field("status.subnetID")
	made, err := s.client.CreateNetworkInterface(t.Context(), &ec2.CreateNetworkInterfaceInput{SubnetId: &subnetID})
	s.Must(err)
	id := *made.NetworkInterface.NetworkInterfaceId
	s.ready("Instance", "web", image, fmt.Sprintf("networkInterfaces: [{networkInterfaceID: %s, subnetID: %s}]", id, subnetID))
	s.want("the interface", *s.liveInstances()[0].NetworkInterfaces[0].NetworkInterfaceId, id)
}

func TestGroupsByNameAndReferencesWorkWithAnyNetwork(t *testing.T) {
	s := newScene(t)
	group := s.group("web")
	s.WaitReady(s.subnet(), group)
	s.ready("Instance", "named", image, inSubnet, "securityGroups: [web]")
	s.ready("Instance", "public", image, inSubnet, "securityGroupRefs: [{from: {name: web}}]",
		"networkInterfaces: [{deviceIndex: 0, associatePublicIPAddress: true}]")
	s.WantCalls(awsproxy.Match{Operation: "RunInstances", Contains: group.Field("status.id")}, 2)
}

func TestAnInstanceWithTwoInterfacesChangesThePrimaryOne(t *testing.T) {
	s := newScene(t)
	subnet := s.subnet()
	s.WaitReady(subnet, s.group("a"), s.group("b"))
	instance := s.ready("Instance", "router", image, inSubnet, "securityGroupRefs: [{from: {name: a}}]")
	primary := *s.liveInstances()[0].NetworkInterfaces[0].NetworkInterfaceId
	second, err := s.client.CreateNetworkInterface(t.Context(), &ec2.CreateNetworkInterfaceInput{
		SubnetId: new(subnet.Field("status.subnetID")),
	})
	s.Must(err)
	s.Must(errOf(s.client.AttachNetworkInterface(t.Context(), &ec2.AttachNetworkInterfaceInput{
		InstanceId: new(instance.Field("status.instanceID")), DeviceIndex: new(int32(1)),
		NetworkInterfaceId: second.NetworkInterface.NetworkInterfaceId,
	})))
	for _, fields := range []string{"sourceDestCheckEnabled: false", "securityGroupRefs: [{from: {name: b}}]"} {
		s.edit(instance, fields, "ModifyInstanceAttribute", "ModifyNetworkInterfaceAttribute")
	}
	s.WantCalls(awsproxy.Match{Operation: "ModifyNetworkInterfaceAttribute", Contains: primary}, 2)
}

func TestInstanceProfileChanges(t *testing.T) {
	s := newScene(t)
	s.inside(func(f *fakeec2.Fake) { f.SpreadSlowly("first", time.Minute) })
	instance := s.apply("Instance", "web", image, "iamInstanceProfile: {name: first}")
	s.WaitNotReady(instance, "Waiting", "the instance profile")
	s.WaitReady(instance)

	s.edit(instance, "iamInstanceProfile: {name: second}", "ReplaceIamInstanceProfileAssociation")
	s.stop(instance)
	s.edit(instance, "iamInstanceProfile: {name: third}", "DisassociateIamInstanceProfile", "AssociateIamInstanceProfile")
	s.AWS.Add(awsproxy.Rule{
		Match:  awsproxy.Match{Operation: "AssociateIamInstanceProfile", Contains: "refused"},
		Effect: awsproxy.Fail(awsproxy.Error{Code: "InvalidParameterCombination", Message: "Not this one."}),
	})
	s.Patch(instance, "spec: {iamInstanceProfile: {name: refused}}")
	s.WaitTerminal(instance, "AWSError", "Not this one.")
	// The old one is back, or this would need no disassociation.
	s.edit(instance, `iamInstanceProfile: {name: ""}`, "DisassociateIamInstanceProfile")
}

func TestEmptySettingsMakeNoTemplateVersions(t *testing.T) {
	s := newScene(t)
	s.ready("LaunchTemplate", "web", "name: web, data: {"+image+`, iamInstanceProfile: {}, placement: {}, monitoring: {},
  cpuOptions: {}, instanceMarketOptions: {spotOptions: {}}}`)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Operation: "CreateLaunchTemplateVersion"}, 0)
}

// Reported in hashicorp/terraform-provider-aws#14440: a version with groups beside interfaces is made, and is unusable.
func TestGroupsThatMoveWithinATemplateAreNotAlsoKept(t *testing.T) {
	s := newScene(t)
	template := s.ready("LaunchTemplate", "web", "name: web, data: {"+image+", securityGroups: [old]}")
	const newVersion = "CreateLaunchTemplateVersion"
	s.edit(template, "data: {securityGroups: null, securityGroupIDs: [sg-1]}", newVersion)
	s.edit(template, "data: {securityGroupIDs: null, networkInterfaces: [{deviceIndex: 0, groups: [sg-1]}]}", newVersion)
	s.WantCalls(awsproxy.Match{Operation: newVersion, Contains: "LaunchTemplateData.SecurityGroup.1"}, 0)
	s.WantCalls(awsproxy.Match{Operation: newVersion, Contains: "LaunchTemplateData.SecurityGroupId.1"}, 1)
	s.WantIdle()
}

func TestAReservationIsMadeFromASpecThatACKFilled(t *testing.T) {
	s := newScene(t)
	const size = "instanceType: m5.large, instancePlatform: Linux/UNIX, instanceCount: 1, availabilityZone: us-west-2a"
	s.ready("CapacityReservation", "web", size, `availabilityZoneID: usw2-az1, startDate: '2024-01-01T00:00:00Z',
  endDateType: unlimited, instanceMatchCriteria: open, tenancy: default, ebsOptimized: false, ephemeralStorage: false`)
	s.WantIdle()
	// One for the future must not begin now.
	s.WaitTerminal(s.apply("CapacityReservation", "later", size, "startDate: '2099-01-01T00:00:00Z'"), "AWSError", "StartDate")
}
