package vpcpeeringconnection

import (
	"context"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

	api "github.com/ackord/ackord/services/ec2/apis/v1alpha1"
)

func TestTheAccepterActsInItsRegion(t *testing.T) {
	c := &call{Client: sdk.New(sdk.Options{Region: "us-west-2"}), Observed: &api.VPCPeeringConnectionSpec{PeerRegion: new("eu-west-1")}}
	var region string
	err := asAccepter(t.Context(), c, func(_ context.Context, c *call) error {
		region = c.Client.Options().Region
		return nil
	})
	if err != nil || region != "eu-west-1" {
		t.Errorf("the region is %q: %v", region, err)
	}
}
