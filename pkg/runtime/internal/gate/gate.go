// Package gate stands between a plan and AWS: a preview or a policy can hold a change back.
package gate

import (
	"context"

	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Action is the sort of change that is proposed.
type Action string

// The actions, as policies and status.preview spell them.
const (
	Create Action = "create"
	Update Action = "update"
	Adopt  Action = "adopt"
	Delete Action = "delete"
)

// Proposal is what a pass is about to do. Sensitive values are hidden throughout.
type Proposal struct {
	Action  Action
	Changes []plan.Change
	// Desired is spec as it would be sent, and Observed what was read of the resource, in the same shape.
	Desired, Observed tree.Value
	// Tags holds those that the controller sets; nil in a kind that has none.
	Tags, ObservedTags map[string]string
	ARN                string
	// Status is what AWS reports of the resource, as status would show it; absent if there is no resource.
	Status tree.Value
	// Data is set in the preview of a delete.
	Data DataFate
}

// DataFate is what a delete does to the data in a resource.
type DataFate struct {
	Lost bool   `json:"lost"`
	Text string `json:"text"`
}

// Policy judges a proposal. An error says why it may not be carried out.
type Policy func(context.Context, *Proposal) error

// Gate is what one pass's changes must get through.
type Gate struct {
	// Preview is set when changes are only to be described.
	Preview bool
	// Policy is nil unless the operator has named one.
	Policy Policy
}

// Guards reports whether the gate can hold anything back. If not, no proposal need be worked out.
func (g Gate) Guards() bool { return g.Preview || g.Policy != nil }

// Check returns why a proposal may not be carried out; nil if it may.
func (g Gate) Check(ctx context.Context, proposal *Proposal) error {
	if g.Policy != nil {
		if err := g.Policy(ctx, proposal); err != nil {
			return err
		}
	}
	if g.Preview {
		return outcome.Stop(outcome.Held, outcome.ReasonPreview,
			"the controller would %s the resource, as status.preview shows", proposal.Action)
	}
	return nil
}
