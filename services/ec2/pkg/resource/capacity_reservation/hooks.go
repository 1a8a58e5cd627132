package capacityreservation

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
)

// agreeOnEnd keeps the date and its type together, since AWS refuses either against the other.
func agreeOnEnd(c *call, input *sdk.ModifyCapacityReservationInput) error {
	switch {
	case c.Desired.EndDate != nil && c.Desired.EndDateType == nil:
		input.EndDateType = types.EndDateTypeLimited
	case c.Desired.EndDate == nil && input.EndDateType == types.EndDateTypeUnlimited:
		input.EndDate = nil
	}
	return nil
}
