package recordset

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/services/route53/internal/dnsname"
)

func sameName(desired, observed string) bool { return dnsname.Same(desired, observed) }

// fullName returns the record's name with that of its zone, and without the last dot.
func fullName(ctx context.Context, c *call) (string, error) {
	written := aws.ToString(c.Spec.Name)
	name := dnsname.Canonical(written)
	if name != "" && strings.HasSuffix(written, ".") {
		return name, nil
	}
	zone, err := parts.Cached(ctx, "the name of the zone "+aws.ToString(c.Spec.HostedZoneID), func() (string, error) {
		out, err := c.Client.GetHostedZone(ctx, &sdk.GetHostedZoneInput{Id: c.Spec.HostedZoneID})
		if err != nil {
			return "", err
		}
		if name := convert.Value(out.HostedZone).Name; name != nil {
			return dnsname.Canonical(*name), nil
		}
		return "", parts.ErrEmptyReply
	})
	if err != nil || name == "" {
		return zone, err
	}
	// ACK adds the zone's name even to one that ends in it. An object that it stored keeps the record that it has.
	longer := name + "." + zone
	fromACK := c.Status.ID != nil && c.Status.FQDN == nil || aws.ToString(c.Status.FQDN) == longer
	if !fromACK && strings.HasSuffix("."+name, "."+zone) {
		return name, nil
	}
	return longer, nil
}

// sameValue reports whether two values of a record of the type say the same.
func sameValue(recordType types.RRType, a, b string) bool {
	switch recordType {
	case types.RRTypeAaaa:
		return dnsname.SameAddress(a, b)
	case types.RRTypeCname, types.RRTypeMx, types.RRTypeNs, types.RRTypePtr, types.RRTypeSrv:
		return dnsname.Same(a, b)
	default:
		return dnsname.Unescape(a) == dnsname.Unescape(b)
	}
}
