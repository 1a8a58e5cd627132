// Package contrast picks out, for a reader, where two values differ. It looks inside JSON documents that are held as text.
package contrast

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Piece is a part in which two values differ. A side that lacks it is absent.
type Piece struct {
	// Keys leads to the part from the whole.
	Keys     []string
	From, To tree.Value
}

// Split returns the smallest parts that differ, except that each statement of a policy stays whole.
// Values that differ in no part, as hidden ones do, come back as one piece.
func Split(from, to tree.Value) []Piece {
	if pieces := split(Piece{From: from, To: to}); len(pieces) > 0 {
		return pieces
	}
	return []Piece{{From: from, To: to}}
}

func split(p Piece) []Piece {
	from, to := opened(p.From), opened(p.To)
	switch {
	case from.Equal(to):
		return nil
	case len(p.Keys) > 0 && p.Keys[len(p.Keys)-1] == statementKey && !from.IsString() && !to.IsString():
		return splitStatements(p.Keys, from, to)
	case from.IsObject() && to.IsObject():
		var pieces []Piece
		for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(from.Keys(), to.Keys())))) {
			pieces = append(pieces, split(Piece{append(slices.Clip(p.Keys), key), from.Field(key), to.Field(key)})...)
		}
		return pieces
	case from.IsList() && to.IsList():
		// With no item of its own on either side, the difference is the order.
		if removed, added := withoutCommon(from.Items(), to.Items(), tree.Value.Equal); len(removed)+len(added) > 0 {
			return []Piece{{p.Keys, listOrAbsent(removed), listOrAbsent(added)}}
		}
	}
	return []Piece{{p.Keys, from, to}}
}

// opened returns the object that a text holds as JSON, or else the value itself.
func opened(value tree.Value) tree.Value {
	if value.IsString() {
		if document, err := tree.Parse(value.Text()); err == nil && document.IsObject() {
			return document
		}
	}
	return value
}

// withoutCommon takes out of each list the items that the other has too.
func withoutCommon(from, to []tree.Value, same func(a, b tree.Value) bool) (removed, added []tree.Value) {
	added = slices.Clone(to)
	for _, item := range from {
		if index := slices.IndexFunc(added, func(other tree.Value) bool { return same(item, other) }); index >= 0 {
			added = slices.Delete(added, index, index+1)
		} else {
			removed = append(removed, item)
		}
	}
	return removed, added
}

func listOrAbsent(items []tree.Value) tree.Value {
	if len(items) == 0 {
		return tree.Value{}
	}
	return tree.List(items...)
}

// Nested returns one side of the piece inside the keys that lead to it.
func (p Piece) Nested(side tree.Value) tree.Value {
	for _, key := range slices.Backward(p.Keys) {
		if side.Exists() {
			side = tree.Object().WithField(key, side)
		}
	}
	return side
}
