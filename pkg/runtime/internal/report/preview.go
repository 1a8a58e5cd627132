package report

import (
	"slices"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/contrast"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
)

// These keep status.preview to about 80 KiB of text.
const (
	maxChanges = 50
	// MaxValueSize bounds a user's text in status.
	MaxValueSize = 512
)

// NoChange returns the preview of a pass that has nothing to do.
func NoChange() *core.Preview { return &core.Preview{Action: "none"} }

// Preview returns a proposal as status shows it.
func Preview(proposal *gate.Proposal) *core.Preview {
	preview := &core.Preview{Action: string(proposal.Action)}
	for _, change := range proposal.Changes {
		for _, piece := range fitting(contrast.Piece{From: change.From, To: change.To}) {
			if len(preview.Changes) == maxChanges {
				preview.Omitted++
				continue
			}
			from, to := texts(piece)
			preview.Changes = append(preview.Changes, core.Change{
				Field: Cut(change.Field, MaxValueSize), From: from, To: to, Operation: change.Operation,
			})
		}
	}
	return preview
}

// fitting splits values that are too long to show into the parts that differ. Cut short, they could look alike.
func fitting(whole contrast.Piece) []contrast.Piece {
	if fits(whole) || !whole.From.Exists() || !whole.To.Exists() {
		return []contrast.Piece{whole}
	}
	var pieces []contrast.Piece
	for _, part := range contrast.Split(whole.From, whole.To) {
		isLeaf := len(part.Keys) == 0
		if part.Keys = slices.Concat(whole.Keys, part.Keys); isLeaf {
			pieces = append(pieces, part)
		} else {
			pieces = append(pieces, fitting(part)...)
		}
	}
	return pieces
}

func fits(piece contrast.Piece) bool {
	return max(len(piece.Nested(piece.From).Text()), len(piece.Nested(piece.To).Text())) <= MaxValueSize
}

func texts(piece contrast.Piece) (from, to *string) {
	before, after := piece.Nested(piece.From).Text(), piece.Nested(piece.To).Text()
	if !fits(piece) {
		before, after = contrast.Focus(before, after)
	}
	if piece.From.Exists() {
		from = new(Cut(before, MaxValueSize))
	}
	if piece.To.Exists() {
		to = new(Cut(after, MaxValueSize))
	}
	return from, to
}
