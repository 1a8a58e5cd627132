package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// longWait is one after which a read no longer shows that a name is free.
	longWait = 10 * time.Second
	// leastTimeToSend lets a create through however short the consistency window is set.
	leastTimeToSend = 5 * time.Second
)

// creation makes a resource that a read has shown to be absent.
type creation struct {
	*pass
	way parts.Alternative
}

func planCreation(p *pass) (step, error) {
	way, err := p.planner.Creation(p.spec.Desired)
	c := creation{p, way}
	return step{writes: []string{way.Create.Operation}, propose: c.propose, apply: c.apply}, err
}

func planWithdrawal(p *pass) step {
	return unguarded(func(context.Context) (progress, error) {
		p.rec.WithdrawIntent()
		return progress{creating("the last create made nothing"), decideAgain}, nil
	})
}

func creating(format string, args ...any) outcome.Outcome {
	return outcome.New(outcome.Progressing, outcome.ReasonCreating, format, args...)
}

func (c creation) propose(context.Context) ([]*gate.Proposal, error) {
	return c.proposal(gate.Create, c.input(), c.planner.CreateChanges(c.way, c.input())), nil
}

func (c creation) apply(ctx context.Context, writer remote.Writer) (progress, error) {
	if err := c.awaitTurn(ctx); err != nil {
		return progress{}, err
	}
	if name := c.claimName(); name != "" {
		if holder, ok := c.claims.take(name, c.req.Owner, c.readAt); !ok {
			return finished(creating("%s has just created a resource of this name", holder)), nil
		}
		defer c.endClaim(name)
	}
	before := *c.rec
	if err := c.storeIntent(ctx); err != nil {
		return progress{}, err
	}
	if createOverwrites(c.kind) {
		// Storing intent takes a while, and AWS would not refuse a name that was taken meanwhile.
		if err := c.confirmAbsent(ctx); err != nil {
			return c.madeNothing(&before, err)
		}
	}
	reply, err := c.send(ctx, writer, c.withOwnerTag(c.req.Tags))
	if errors.Is(err, parts.ErrTagsRefused) {
		if err := c.storeTagsRefused(ctx); err != nil {
			return c.madeNothing(&before, err)
		}
		reply, err = c.send(ctx, writer, nil)
	}
	if remote.Refused(err) || outcome.IsWait(err) {
		return c.madeNothing(&before, err)
	}
	c.rec.Intent.Time = metav1.NewTime(c.now())
	if err != nil {
		return progress{}, err
	}
	c.succeeded(reply, before.Bound)
	return progress{creating("waiting for AWS to show the new resource"), readAgain}, nil
}

func (c creation) send(ctx context.Context, writer remote.Writer, tags map[string]string) (*remote.Observation, error) {
	return writer.Create(ctx, remote.Create{
		Binding: c.way.Create, Send: c.planner.ToCreateWith(c.spec.Desired), Token: c.rec.Intent.Token,
		Tags: tags, SendBy: c.sendBy(),
	})
}

// awaitTurn waits out the rate limit before intent is stored. Were the wait to come after, the
// intent's time would pass for an old one while the create was still in flight.
func (c creation) awaitTurn(ctx context.Context) error {
	began := c.now()
	if err := c.aws.Target.Session.Reserve(ctx, c.way.Create.Operation); err != nil || c.now().Sub(began) < longWait {
		return err
	}
	return c.confirmAbsent(ctx)
}

func (c creation) confirmAbsent(ctx context.Context) error {
	seen, err := c.aws.Locate(ctx, c.rec)
	if seen != nil {
		return outcome.Stop(outcome.Progressing, outcome.ReasonCreating, "a resource has appeared while the create waited for its turn")
	}
	return err
}

// createOverwrites reports whether a named resource is created by the very operation that updates it.
func createOverwrites(kind *parts.Kind) bool {
	return kind.Named() && kind.Create != nil && slices.ContainsFunc(kind.Updates, func(update parts.Update) bool {
		step, isStep := update.(*parts.Step)
		return isStep && step.Write != nil && step.Write.Operation == kind.Create.Operation
	})
}

// claimName is what two objects that mean the same resource have in common; empty if they cannot.
func (p *pass) claimName() string {
	fields := identity.NamingFields(p.kind)
	if len(fields) == 0 && !p.kind.Named() {
		return ""
	}
	var name tree.Value
	for _, path := range fields {
		name = name.With(path, p.spec.Desired.Get(path))
	}
	return p.aws.Target.Account + "/" + p.aws.Target.Region + "/" + name.JSON()
}

// endClaim keeps the name for as long as reads may not show what was made.
func (c creation) endClaim(name string) {
	until := c.now()
	if c.rec.MayExist() {
		until = until.Add(c.window)
	}
	c.claims.expire(name, c.req.Owner, until)
}

// storeIntent makes it durable that a create may follow. If that fails, the record is as it was.
func (c creation) storeIntent(ctx context.Context) error {
	next := *c.rec
	next.Applied = c.planner.ForCreate(plan.SentBy(c.way, c.input()))
	intent := &core.Intent{Token: string(uuid.NewUUID())}
	if earlier := c.rec.Intent; earlier != nil {
		// Either attempt may turn out to be the one that made the resource.
		intent.Token, next.Applied = earlier.Token, c.planner.Either(c.rec.Applied, next.Applied)
	} else {
		next.Defaults, next.TagsRefused = c.spec.Defaults, false
	}
	next.Applied.Search = identity.SearchDigest(c.kind, c.spec.Desired)
	if err := c.saveApplied(ctx, next.Applied); err != nil {
		return err
	}
	intent.Time = metav1.NewTime(c.now())
	next.Intent, next.Usable = intent, false
	if c.kind.Named() && c.kind.TagsAtCreate() && next.Incarnation == "" {
		// The old resource is gone, and nothing would tell it from a stranger's of the same name.
		next.Bound = false
	}
	c.pin(&next)
	if err := c.cluster.SaveIntent(ctx, &next); err != nil {
		return err
	}
	*c.rec = next
	return nil
}

// storeTagsRefused precedes a create with no tags. Were its reply lost, nothing else would tell
// the resource from a stranger's.
func (c creation) storeTagsRefused(ctx context.Context) error {
	if c.rec.TagsRefused {
		return nil
	}
	c.rec.TagsRefused = true
	return c.cluster.SaveIntent(ctx, c.rec)
}

// sendBy keeps a create from being sent long after its intent was stored. Once the window has
// passed, another instance takes an empty read to mean that nothing was made, and creates.
func (c creation) sendBy() time.Time {
	if c.kind.Named() {
		return time.Time{} // AWS keeps one resource for a name.
	}
	return c.rec.Intent.Time.Add(max(c.window/2, leastTimeToSend))
}

// madeNothing follows an attempt that was refused or never sent. An earlier one may have made a resource.
func (c creation) madeNothing(before *record.Record, err error) (progress, error) {
	c.rec.Intent, c.rec.TagsRefused = before.Intent, before.TagsRefused
	if before.Bound && before.Intent == nil {
		// The old resource may yet be restored, with the values that it was last sent.
		c.rec.Applied, c.rec.Defaults = before.Applied, before.Defaults
	}
	if before.Intent == nil || !awserr.TokenMismatch(err) {
		c.rec.Unpin()
		return progress{}, c.unlessOverdue(createPart, remote.Awaited(c.kind, err))
	}
	// The earlier create went through, with other values than spec now has.
	switch facts := c.creationFacts(); {
	case !facts.Searchable:
		return finished(explain(c.pass, ownership.CreateUnconfirmed)), nil
	case facts.LeftNothing():
		c.rec.WithdrawIntent()
	}
	return finished(creating("looking for the resource that an earlier %s made", c.kind.Create.Operation)), nil
}

func (c creation) succeeded(reply *remote.Observation, again bool) {
	c.memory.sent, c.rec.Tasks, c.journal.recreated = nil, nil, again
	c.memory.refused = nil
	c.tasks().note(createPart, reply)
	if c.kind.Named() && c.kind.TagsAtCreate() {
		// Some creates succeed on a resource that exists, so a read must show whose it is.
		c.rec.CreatedAt = new(c.rec.Intent.Time)
		c.keepStatus(reply)
	} else {
		c.bind(reply)
	}
}
