package engine

import (
	"context"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/sendby"
)

// leastTimeToSend lets a create through however short the consistency window is set.
const leastTimeToSend = 5 * time.Second

// whileIntentIsFresh keeps a create from being sent long after its intent was stored. Once the window
// has passed, another instance takes an empty read to mean that nothing was made, and creates.
func (r *run) whileIntentIsFresh(ctx context.Context) context.Context {
	if r.kind.Named() {
		return ctx // AWS keeps one resource for a name.
	}
	return sendby.With(ctx, r.state.Ownership.Intent.Time.Add(max(r.window/2, leastTimeToSend)))
}
