package parts

import (
	"context"
	"strings"
)

// AnyCluster stands for the cluster id in Request.Owner while a restored object looks for its resource.
// EC2's filters read it as a wildcard too.
const AnyCluster = "*"

// IsOwner reports whether a value of the owner tag is one that a Find is looking for.
func (r Request) IsOwner(tag string) bool {
	if object, anyCluster := strings.CutPrefix(r.Owner, AnyCluster+"/"); anyCluster {
		return strings.HasSuffix(tag, "/"+object)
	}
	return tag == r.Owner
}

// ExactOwner returns the one value of the owner tag that a Find is looking for, or "" if any cluster's will do.
// A batch sorts its answer by exact values, so a search with none is made alone.
func (r Request) ExactOwner() string {
	if strings.HasPrefix(r.Owner, AnyCluster+"/") {
		return ""
	}
	return r.Owner
}

// Owned returns the listed items that have the owner tag, for a list that shows no tags. address points
// a call at an item, and readTags asks for its tags. One that has gone since it was listed is passed over.
func Owned[C, S, T, Item any](
	ctx context.Context, c *Call[C, S, T], items []Item, address func(*Call[C, S, T], *Item), readTags Op[C, S, T], notFound ...string,
) ([]Item, error) {
	var owned []Item
	for _, item := range items {
		probe := *c
		probe.Reply, probe.Observed, probe.Status = Reply{}, new(S), new(T)
		address(&probe, &item)
		switch err := readTags(ctx, &probe); {
		case HasCode(err, notFound...):
		case err != nil:
			return nil, err
		case c.IsOwner(probe.ObservedTags[OwnerTag]):
			owned = append(owned, item)
		}
	}
	return owned, nil
}
