package accessentry

import (
	"context"
	"path"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// checkRole notices a role that is younger than its entry. EKS goes by the id of the role that had the ARN before, and
// shows nothing of that. Whether the new role is to have the old one's access is left to the user.
func checkRole(ctx context.Context, c *call) error {
	role, err := arn.Parse(convert.Value(c.Observed.PrincipalARN))
	if err != nil || role.AccountID != c.Account || !strings.HasPrefix(role.Resource, "role/") ||
		c.Status.CreatedAt == nil {
		return nil //nolint:nilerr // Only a role of this account can be read.
	}
	output, err := iam.NewFromConfig(c.Config).GetRole(ctx, &iam.GetRoleInput{RoleName: new(path.Base(role.Resource))})
	switch {
	// An entry needs neither its role nor this right.
	case parts.HasCode(err, "NoSuchEntity", "AccessDenied"):
		return nil
	case err != nil:
		return err
	case output.Role == nil || output.Role.CreateDate == nil:
		return parts.ErrEmptyReply
	// Status keeps whole seconds.
	case output.Role.CreateDate.Unix() > c.Status.CreatedAt.Unix():
		return parts.Invalidf("the role %s was created again after this entry, which therefore admits nobody; "+
			"to admit the new role, delete the entry in EKS, and the controller makes it again", role)
	}
	return nil
}
