// Package lists compares lists of names.
package lists

import "slices"

// Without returns the items that others lacks.
func Without(items, others []string) []string {
	var rest []string
	for _, item := range items {
		if !slices.Contains(others, item) {
			rest = append(rest, item)
		}
	}
	return rest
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
