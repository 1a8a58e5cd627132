package elasticipaddress

import sdk "github.com/aws/aws-sdk-go-v2/service/ec2"

// nameBorderGroup sends AWS's value, which an address in a Local Zone needs and spec may lack.
func nameBorderGroup(c *call, input *sdk.ReleaseAddressInput) error {
	input.NetworkBorderGroup = c.Observed.NetworkBorderGroup
	return nil
}
