package drift

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// aliases returns the ways in which an event may name a resource: by its ARN, by a handle, by an id that AWS picked,
// or by its own name and its parents'.
func aliases(service string, kind *parts.Kind, stored *record.Record) [][]string {
	var all [][]string
	add := func(values ...string) {
		values = slices.DeleteFunc(values, func(value string) bool { return value == "" })
		if len(values) > 0 && !slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, values) }) {
			all = append(all, values)
		}
	}
	add(cloudtrail.Normal(stored.Location.ARN))
	for _, path := range slices.Concat(kind.Handles, kind.Identity, []parts.Path{kind.Incarnation}) {
		if name, picked := strings.CutPrefix(string(path), "status."); picked {
			value := stored.Status.Get(parts.Path(name)).Text()
			add(cloudtrail.Normal(value))
			if strings.HasPrefix(value, "/") { // As in /hostedzone/Z1, which calls take as Z1.
				add(cloudtrail.LastSegment(value))
			}
		}
	}
	if kind.Named() {
		add(fullName(service, kind, stored)...)
	}
	return all
}

// fullName returns the values that a call must hold to mean the resource. Its own come first, as they are the rarer.
func fullName(service string, kind *parts.Kind, stored *record.Record) []string {
	usual := []string{"", "default", stored.Location.OwnerAccountID}
	var own, parents []string
	for _, path := range kind.Identity {
		value := stored.Identity[string(path)]
		isParent := slices.ContainsFunc(kind.References, func(r parts.Reference) bool {
			return r.Into == path.Name() && r.Service == service
		})
		isOptional := !slices.ContainsFunc(kind.Fields, func(f parts.Field) bool { return f.Path == path && f.Required })
		switch {
		case isOptional && len(kind.Identity) > 1 && slices.Contains(usual, cloudtrail.LastSegment(value)):
			// A call may leave it out.
		case isParent:
			parents = append(parents, cloudtrail.LastSegment(value)) // A call may give its name or its ARN.
		default:
			own = append(own, cloudtrail.Normal(value))
		}
	}
	if slices.ContainsFunc(own, arn.IsARN) {
		return own // That says enough, so some calls give no parent.
	}
	return append(own, parents...)
}

const inChina = "cn-north-1"

// homeRegion returns the region of a partition in which CloudTrail records the calls to global services.
// In China that differs from service to service, so this is only a name for both regions.
func homeRegion(region string) string {
	switch {
	case strings.HasPrefix(region, "cn-"):
		return inChina
	case strings.HasPrefix(region, "us-gov-"):
		return "us-gov-west-1"
	}
	return "us-east-1"
}
