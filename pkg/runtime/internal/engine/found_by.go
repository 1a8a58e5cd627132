package engine

import (
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// searchKey is where the record holds a digest of what a create's result is found by.
const searchKey = "foundBy"

func (r *run) searchDigest() string {
	var values []tree.Value
	for _, path := range r.kind.FoundBy {
		values = append(values, tree.String(r.job.Desired.Get(path).Text()))
	}
	return tree.List(values...).Digest()
}

func (r *run) noteSearch(record plan.Record) {
	if len(r.kind.FoundBy) > 0 {
		record.Applied[searchKey] = r.searchDigest()
	}
}

// searchEdited reports whether Find now looks for something else than an unconfirmed create asked
// for. It would miss what that made, and might come upon someone else's resource.
func (r *run) searchEdited() bool {
	sent, known := r.state.Record.Applied[searchKey]
	return known && r.state.Ownership.Intent != nil && sent != r.searchDigest()
}
