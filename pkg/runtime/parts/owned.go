package parts

import "context"

// Owned returns the listed items that have the owner tag, for a list that shows no tags. address points
// a call at an item, and readTags asks for its tags. One that has gone since it was listed is passed over.
func Owned[C, S, T, Item any](
	ctx context.Context, c *Call[C, S, T], items []Item, address func(*Call[C, S, T], *Item), readTags Op[C, S, T], notFound ...string,
) ([]Item, error) {
	var owned []Item
	for _, item := range items {
		probe := *c
		probe.Reply, probe.Status = Reply{}, new(T)
		address(&probe, &item)
		switch err := readTags(ctx, &probe); {
		case HasCode(err, notFound...):
		case err != nil:
			return nil, err
		case probe.ObservedTags[OwnerTag] == c.Owner:
			owned = append(owned, item)
		}
	}
	return owned, nil
}
