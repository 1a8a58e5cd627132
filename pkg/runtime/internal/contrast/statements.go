package contrast

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const statementKey = "Statement"

// splitStatements goes by meaning, since AWS respells and reorders what it stores. A statement that was
// edited is one piece, so that its reader sees the edit and not a removal and an addition.
func splitStatements(keys []string, from, to tree.Value) []Piece {
	removed, added := withoutCommon(asItems(from), asItems(to), diff.SameStatement)
	var pieces []Piece
	for _, old := range removed {
		best, bestScore := -1, 0
		for index, candidate := range added {
			if score := likeness(old, candidate); score > bestScore {
				best, bestScore = index, score
			}
		}
		if best < 0 {
			pieces = append(pieces, Piece{Keys: keys, From: old})
			continue
		}
		before, after := spelledAlike(old, added[best])
		pieces, added = append(pieces, Piece{keys, before, after}), slices.Delete(added, best, best+1)
	}
	for _, statement := range added {
		pieces = append(pieces, Piece{Keys: keys, To: statement})
	}
	return pieces
}

func asItems(value tree.Value) []tree.Value {
	if value.IsList() || !value.Exists() {
		return value.Items()
	}
	return []tree.Value{value}
}

// likeness is above zero if one statement may be an edit of the other: they have one Sid, or neither has any
// and they agree in more than their effect.
func likeness(a, b tree.Value) (score int) {
	if sid := a.Field("Sid").Text(); sid != b.Field("Sid").Text() {
		return 0
	} else if sid != "" {
		return 1
	}
	for _, element := range a.Keys() {
		if element != "Effect" && element != "Sid" && sameElement(element, a, b) {
			score++
		}
	}
	return score
}

func sameElement(element string, a, b tree.Value) bool {
	only := func(statement tree.Value) tree.Value {
		return tree.Object().WithField(element, statement.Field(element))
	}
	return diff.SameStatement(only(a), only(b))
}

// spelledAlike leaves only real differences between two statements.
func spelledAlike(from, to tree.Value) (_, _ tree.Value) {
	for _, element := range slices.Concat(from.Keys(), to.Keys()) {
		switch before, after := from.Field(element), to.Field(element); {
		case sameElement(element, from, to):
			from = from.WithField(element, after)
		case before.IsList() || after.IsList():
			from, to = from.WithField(element, sorted(before)), to.WithField(element, sorted(after))
		}
	}
	return from, to
}

func sorted(value tree.Value) tree.Value {
	items := slices.Clone(asItems(value))
	slices.SortFunc(items, func(a, b tree.Value) int { return strings.Compare(a.JSON(), b.JSON()) })
	return listOrAbsent(items)
}
