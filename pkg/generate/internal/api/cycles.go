package api

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// cutsCycle reports whether a schema must end at a member, because that can hold the struct that it is in. It goes on
// into a struct that has fields of its own and fewer ways back. Their number falls each time, so every cycle is cut.
func cutsCycle(holder *model.Shape, member *model.Member) bool {
	if !reaches(member.Shape, holder, map[*model.Shape]bool{}) {
		return false
	}
	ways := waysBack(member.Shape)
	return ways == len(member.Shape.Members) || ways >= waysBack(holder)
}

// waysBack counts the members of a shape that can hold it.
func waysBack(shape *model.Shape) (count int) {
	for _, member := range shape.Members {
		if reaches(member.Shape, shape, map[*model.Shape]bool{}) {
			count++
		}
	}
	return count
}

func reaches(from, to *model.Shape, seen map[*model.Shape]bool) bool {
	if from == to || from == nil || seen[from] {
		return from == to
	}
	seen[from] = true
	return reaches(from.Elem, to, seen) || slices.ContainsFunc(from.Members, func(m *model.Member) bool { return reaches(m.Shape, to, seen) })
}
