package convert

import "slices"

// Flatten joins the lists that the items hold.
func Flatten[From, To any](items []From, take func(From) []To) []To {
	return slices.Concat(Slice(items, take)...)
}

// Find returns a copy of the first item that fits; nil if none does.
func Find[T any](items []T, fits func(T) bool) *T { return Head(Where(items, fits)) }

// Without returns, once each, the items that others lacks; nil if there are none.
func Without(items, others []string) []string {
	var rest []string
	for _, item := range items {
		if !slices.Contains(others, item) && !slices.Contains(rest, item) {
			rest = append(rest, item)
		}
	}
	return rest
}

// Changes returns what to add and remove to get from observed to wanted. A nil wanted asks for no change.
func Changes(wanted, observed []string) (add, remove []string) {
	if wanted == nil {
		return nil, nil
	}
	return Without(wanted, observed), Without(observed, wanted)
}

// Surplus is Without for lists in which repeats count: each of the others cancels one item.
func Surplus(items, others []string) []string {
	var rest []string
	others = slices.Clone(others)
	for _, item := range items {
		if index := slices.Index(others, item); index >= 0 {
			others = slices.Delete(others, index, index+1)
		} else {
			rest = append(rest, item)
		}
	}
	return rest
}
