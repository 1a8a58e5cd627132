package instance

import (
	"reflect"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func TestPlacementChangesAGroupOrAHost(t *testing.T) {
	has := &api.Placement{GroupName: new("a"), Tenancy: new("default")}
	for name, test := range map[string]struct {
		wanted api.Placement
		sent   sdk.ModifyInstancePlacementInput
	}{
		"tenancy":     {api.Placement{Tenancy: new("host")}, sdk.ModifyInstancePlacementInput{Tenancy: "host"}},
		"group first": {api.Placement{GroupName: new(""), Tenancy: new("host")}, sdk.ModifyInstancePlacementInput{GroupName: new("")}},
		"partition": {
			api.Placement{PartitionNumber: new(int32(2))},
			sdk.ModifyInstancePlacementInput{GroupName: new("a"), PartitionNumber: new(int32(2))},
		},
	} {
		var input sdk.ModifyInstancePlacementInput
		err := changePlacement(&call{Spec: &api.InstanceSpec{Placement: &test.wanted}, Observed: &api.InstanceSpec{Placement: has}}, &input)
		if err != nil || !reflect.DeepEqual(input, test.sent) {
			t.Errorf("%s: got %+v, %v", name, input, err)
		}
	}
}

func TestAProfileIsNamedOnlyIfSpecNamesIt(t *testing.T) {
	arn := new("arn:aws:iam::111122223333:instance-profile/team/web")
	for desired, want := range map[*api.IAMInstanceProfileSpecification]api.IAMInstanceProfileSpecification{
		nil:                  {ARN: arn},
		{Name: new("other")}: {ARN: arn, Name: new("web")},
	} {
		c := &call{Desired: &api.InstanceSpec{IAMInstanceProfile: desired}, Observed: &api.InstanceSpec{}}
		err := observeSettings(c, &types.Instance{IamInstanceProfile: &types.IamInstanceProfile{Arn: arn}})
		if err != nil || !reflect.DeepEqual(*c.Observed.IAMInstanceProfile, want) {
			t.Errorf("for %+v: got %+v, %v", desired, c.Observed.IAMInstanceProfile, err)
		}
	}
}
