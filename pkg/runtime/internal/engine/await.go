package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// awaiting turns a refusal that passes by itself into a wait. It stays a refusal too.
func (r *run) awaiting(err error) error {
	for _, await := range r.kind.Awaits {
		if awserr.Has(err, await.Code) && slices.ContainsFunc(await.Messages, func(text string) bool { return strings.Contains(err.Error(), text) }) {
			return fmt.Errorf("%w: %w", parts.Waitf("waiting for %s", await.What), err)
		}
	}
	return err
}
