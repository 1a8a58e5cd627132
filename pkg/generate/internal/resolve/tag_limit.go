package resolve

import "slices"

// usualTagLimit is what the runtime takes a kind's limit to be.
const usualTagLimit = 50

// Most returns how many tags the model lets a resource have, if that is more than usual; else 0.
func (t *Tagging) Most() int {
	for _, input := range t.Add.Inputs {
		if input.Place.Root != Tags {
			continue
		}
		if index := slices.IndexFunc(input.SDK.Segments, func(s Segment) bool { return isTagsMember(s.Member) && s.Member.Most > usualTagLimit }); index >= 0 {
			return input.SDK.Segments[index].Member.Most
		}
	}
	return 0
}
