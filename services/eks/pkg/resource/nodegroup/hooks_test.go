package nodegroup

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/eks"
	"github.com/aws/aws-sdk-go-v2/service/eks/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/eks/apis/v1alpha1"
)

func TestRollout(t *testing.T) {
	const linux = "AL2023_x86_64_STANDARD"
	for _, c := range []struct{ image, version, release, template, want string }{
		{image: linux, version: "1.33", want: "sent 1.33 and "},
		{image: linux, template: "2", release: "1.31.2-20260101", want: "sent 1.31 and 1.31.2-20260101"},
		{image: linux, version: "1.30", want: "never lowered"},
		{image: linux, version: "1.32", release: "1.31.2-20260101", want: "no release of Kubernetes 1.32"},
		{image: "BOTTLEROCKET_x86_64", version: "1.32", release: "1.40.0-807acc8b", want: "sent 1.32 and 1.40.0-807acc8b"},
		{image: linux, template: "$Latest", want: "sent 1.31 and "},
		{image: "CUSTOM", release: "1.31.2-20260101", want: "custom image"},
	} {
		input := &sdk.UpdateNodegroupVersionInput{Version: convert.NonZero(c.version)}
		if c.template != "" {
			input.LaunchTemplate = &types.LaunchTemplateSpecification{Version: &c.template}
		}
		err := prepareRollout(&call{
			Desired:  &api.NodegroupSpec{ReleaseVersion: convert.NonZero(c.release)},
			Observed: &api.NodegroupSpec{AMIType: &c.image, Version: new("1.31")},
		}, input)
		got := "sent " + aws.ToString(input.Version) + " and " + aws.ToString(input.ReleaseVersion)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestMisspeltManagerResizesNothing(t *testing.T) {
	c := &call{}
	c.Annotations = map[string]string{sizeManager: "autoscaler"}
	if err := prepareSize(c, &types.NodegroupScalingConfig{}); err == nil || !strings.Contains(err.Error(), autoscaler) {
		t.Errorf("got %v", err)
	}
}
