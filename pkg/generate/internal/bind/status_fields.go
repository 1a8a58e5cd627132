package bind

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// sharedStatus lists the names that every kind's status already has.
var sharedStatus = []string{
	"ackResourceMetadata", "conditions", "observedGeneration", "observed", "ownership", "published", "preview",
	"lastHandledReconcile", "awsID", "readyReason", "resourceStatus", "substitutions",
}

// addStatusFields gives status a field for each member that describes the resource and is not in spec.
func (d *Draft) addStatusFields() error {
	d.HasARN = d.config.ARN != ""
	for _, side := range []struct {
		members []*model.Member
		config  config.Binding
	}{{d.Resource.Members(), deref.OrZero(d.config.Read)}, {d.Created.Members(), deref.OrZero(d.config.Create)}} {
		d.HasARN = d.HasARN || side.config.Output[string(ARN)] != "" || slices.Contains(side.config.Covers, string(ARN))
		for _, member := range side.members {
			known := func(field *api.Field) bool { return field.Is(member.Name) }
			switch {
			case d.omitted(member.Name), IsToken(member):
			case d.isAttributes(member):
				d.HasARN = d.HasARN || slices.ContainsFunc(d.attributeKeys(member), d.NamesARN)
			case d.NamesARN(member.Name) && member.Shape.Kind == model.String:
				d.HasARN = true
			case d.isTagged() && IsTagsMember(member):
			case slices.ContainsFunc(d.Spec.Fields, known), slices.ContainsFunc(d.Status.Fields, known):
				d.useRename(member.Name)
			default:
				if err := d.addMember(d.Status, member); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func holdsSecret(field *api.Field) bool {
	holder := &api.Struct{Fields: []*api.Field{field}}
	return slices.ContainsFunc(append(api.Reachable(holder), holder), func(s *api.Struct) bool {
		return slices.ContainsFunc(s.Fields, func(f *api.Field) bool { return f.Policy.Sensitive })
	})
}

var issuedSecret = regexp.MustCompile(
	`(Password|Passphrase|Secret|Secret(Access)?Key|PrivateKey|ActivationCode|ApiKey|(^|Auth|Access|Session|` +
		`Refresh)Token)$`)

// isUnmarkedSecret reports whether a member of a reply is named like a credential. Not every model marks those.
func isUnmarkedSecret(member *model.Member) bool {
	return member.Shape.Kind == model.String && issuedSecret.MatchString(member.Name)
}
