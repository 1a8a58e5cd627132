package webaclassociation

import (
	"context"

	sdk "github.com/aws/aws-sdk-go-v2/service/wafv2"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// currentWebACL returns the ARN of the web ACL that protects the resource; empty if none does.
func currentWebACL(ctx context.Context, c *call) (string, error) {
	current, err := c.Client.GetWebACLForResource(ctx, &sdk.GetWebACLForResourceInput{ResourceArn: c.Spec.ResourceARN})
	switch {
	case err != nil || current.WebACL == nil:
		return "", err
	case convert.Value(current.WebACL.ARN) == "":
		return "", parts.ErrEmptyReply
	}
	return *current.WebACL.ARN, nil
}

func readAssociation(ctx context.Context, c *call) error {
	current, err := currentWebACL(ctx, c)
	if err != nil {
		return err
	}
	if current == "" || !convert.Fits(c.Spec.WebACLARN, &current) {
		return parts.ErrNotFound
	}
	c.Observed.ResourceARN, c.Observed.WebACLARN = c.Spec.ResourceARN, &current
	return nil
}

// spareOtherWebACL looks first, since AssociateWebACL replaces whichever web ACL the resource has.
func spareOtherWebACL(ctx context.Context, c *call, next op) error {
	current, err := currentWebACL(ctx, c)
	if err != nil {
		return err
	}
	if current != "" && current != c.Annotations["replace-web-acl"] {
		return parts.Invalidf("%s is behind the web ACL %s. To replace that, set the annotation "+
			"wafv2.services.k8s.aws/replace-web-acl to its ARN", convert.Value(c.Spec.ResourceARN), current)
	}
	return next(ctx, c)
}

// disassociateOwn looks again, since DisassociateWebACL is not told which web ACL is meant.
func disassociateOwn(ctx context.Context, c *call) error {
	if err := readAssociation(ctx, c); err != nil {
		return err
	}
	_, err := c.Client.DisassociateWebACL(ctx, &sdk.DisassociateWebACLInput{ResourceArn: c.Spec.ResourceARN})
	return err
}
