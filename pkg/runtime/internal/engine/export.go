package engine

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Exporter keeps the Secret of a parts.Export.
type Exporter interface {
	// Export calls fetch only if the Secret may be written and is not current. It returns fetch's error as it is.
	Export(ctx context.Context, export *parts.Export, fetch func() (map[string]string, error)) error
}

// export brings the Secret that a read has asked for up to date.
func (u *update) export(ctx context.Context) error {
	export := u.seen.Export
	propose := func(context.Context) ([]*gate.Proposal, error) {
		return u.proposal(gate.Update, u.in, []plan.Change{{Operation: export.Fetch.Operation}}), nil
	}
	// The values go in a copy of the observation, so that no later stage has them.
	reply := *u.seen
	err := u.cluster.Export(ctx, export, func() (map[string]string, error) {
		writer, err := u.approve(ctx, step{propose: propose})
		if err == nil {
			err = writer.Run(ctx, export.Fetch, &reply)
		}
		return reply.Exported, err
	})
	if err == nil && reply.Exported != nil {
		u.journal.add(outcome.Note("Exported", "wrote the Secret %s", export.Name))
	}
	return err
}
