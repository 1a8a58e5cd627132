package reconciler

import (
	"strings"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

const (
	fieldPreview     = "preview"
	fieldLastHandled = "lastHandledReconcile"

	actionNone = "none"

	// These keep status.preview to about 80 KiB of text.
	maxChanges   = 50
	maxValueSize = 512
)

// report notes for status what a finished pass has held back, and which request it has answered.
func (p *pass) report(outcome engine.Outcome) engine.Outcome {
	if p.previewing() && outcome.Phase == engine.Released && p.state.MayExist() {
		// The object is the only record of its resource, and its connection details go with it.
		because := ""
		for _, event := range outcome.Events {
			because += " (" + event.Message + ")"
		}
		outcome = engine.Stop(engine.Held, engine.ReasonPreview, "the object would go with no write to AWS%s", because)
	}
	switch {
	case outcome.Withheld != nil:
		p.preview = previewOf(outcome.Withheld)
	case p.previewing() && (outcome.Phase == engine.Synced || outcome.Phase == engine.Held):
		p.preview = &core.Preview{Action: actionNone}
	}
	switch {
	case outcome.Reason != engine.ReasonPreview:
	case p.Options.DryRun:
		outcome.Message += "; it waits because the controller runs with --dry-run"
	default:
		outcome.Message += "; to go ahead, remove the annotation " + annotationPreview
	}
	p.handled = cut(p.mode.request, maxValueSize)
	return outcome
}

func previewOf(proposal *engine.Proposal) *core.Preview {
	text := func(value tree.Value) *string {
		if !value.Exists() {
			return nil
		}
		return new(cut(value.Text(), maxValueSize))
	}
	listed := min(len(proposal.Changes), maxChanges)
	preview := &core.Preview{Action: proposal.Action, Omitted: int32(len(proposal.Changes) - listed)}
	for _, change := range proposal.Changes[:listed] {
		preview.Changes = append(preview.Changes, core.Change{
			Field: cut(change.Field, maxValueSize), From: text(change.From), To: text(change.To), Operation: change.Operation,
		})
	}
	return preview
}

// withReport adds to a status what report noted. Until then, the last request stays answered.
func (p *pass) withReport(status tree.Value) tree.Value {
	preview, _ := tree.Encode(p.preview) // Strings always encode.
	handled := tree.Of(p.object).Field("status").Field(fieldLastHandled)
	if p.handled != "" {
		handled = tree.String(p.handled)
	}
	return status.WithField(fieldPreview, preview).WithField(fieldLastHandled, handled)
}

// cut keeps text within limit bytes, and shows where some is missing.
func cut(text string, limit int) string {
	const more = "..."
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(more)], "") + more
}
