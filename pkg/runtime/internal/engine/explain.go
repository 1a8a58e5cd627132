package engine

import (
	"fmt"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/ownership"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// maxNamed keeps a message that lists objects or items readable.
const maxNamed = 10

// explain tells the user why a pass does nothing, and gives the command that goes on.
func explain(p *pass, cause ownership.Cause) outcome.Outcome {
	switch cause {
	case ownership.MustExist:
		return explainMissing(p)
	case ownership.Vanished, ownership.NotFoundAgain:
		return explainLost(p, cause)
	case ownership.CreateRunning, ownership.NotSettled:
		if p.tasks().running() {
			return p.tasks().awaited()
		}
		return p.seen.WhyUnsettled()
	case ownership.CreateFailed:
		return outcome.Of(p.tasks().failure(createPart))
	case ownership.DiedStarting:
		return explainDeath(p)
	case ownership.CreateRecent:
		if p.req.Deletion != nil {
			return deleting("AWS does not show the resource, but it was created so lately that it may yet appear")
		}
		return creating("waiting for AWS to show the new resource")
	case ownership.CreateUnconfirmed:
		return explainUnconfirmed(p)
	case ownership.ReferenceWaiting:
		return outcome.Of(p.waitForReferences())
	case ownership.NewTagUnseen:
		return creating("waiting for AWS to show the new resource's owner tag")
	case ownership.WrittenTagUnseen:
		if p.req.Deletion != nil {
			return deleting("waiting until the owner tag is sure to show whose the resource is")
		}
		return adopting("waiting for AWS to show the owner tag")
	case ownership.NoBoundary:
		return outcome.New(outcome.Terminal, outcome.ReasonInvalidSpec,
			"the existing %s lacks the permissions boundary %s, which the IAMRoleSelector requires, so it is not adopted",
			p.kind.Name, p.aws.Target.Boundary)
	case ownership.DeleteRunning, ownership.DeleteRecent, ownership.HeirToCome, ownership.NoWayBack, ownership.StillReferred:
		return explainDeletion(p, cause)
	}
	return outcome.New(outcome.Terminal, outcome.ReasonNotOwned, "%s", whyNotOwned(p, cause))
}

func explainMissing(p *pass) outcome.Outcome {
	if !p.kind.Named() && !p.rec.MayExist() && len(p.req.Adoption.Fields) == 0 {
		return outcome.Of(remote.Unnamed(p.kind))
	}
	advice := annotation.AdoptionPolicy + ": adopt never creates one." +
		p.req.Commands.Set("To have it created", annotation.AdoptionPolicy, string(annotation.AdoptOrCreate))
	if p.req.ReadOnly {
		advice = "a read-only object never creates one" + annotation.WhyObserveOnly(p.kind)
	}
	return outcome.New(outcome.Recoverable, outcome.ReasonNotFound, "there is no such %s in %s; %s", p.kind.Name, p.where(), advice)
}

func (p *pass) where() string {
	return "account " + p.aws.Target.Account + " and region " + p.aws.Target.Region
}

func explainLost(p *pass, cause ownership.Cause) outcome.Outcome {
	if cause == ownership.NotFoundAgain {
		return outcome.New(outcome.Terminal, outcome.ReasonLost,
			"this object has had a resource: it has the annotation %s and no status, as after a restore. No such %s was found "+
				"in %s, so nothing is created. If it exists, check the account and region, or adopt it by its id.%s",
			annotation.Managed, p.kind.Name, p.where(), offerRecreate(p))
	}
	if cause := p.rec.Start.Cause; cause != "" {
		return outcome.New(outcome.Terminal, outcome.ReasonLost,
			"%s ended before it was seen ready: %s. It may have held data, so no empty one takes its place.%s",
			p.recordedName(), cause, offerRecreate(p))
	}
	further := ""
	if p.endCause != "" {
		further = " AWS says: " + p.endCause + "."
	}
	if p.kind.Named() {
		further += " Restore it under its name, and this object takes it up again."
	}
	return outcome.New(outcome.Terminal, outcome.ReasonLost,
		"%s was deleted or renamed outside Kubernetes. It held data, so no empty one takes its place.%s%s",
		p.recordedName(), further, offerRecreate(p))
}

func offerRecreate(p *pass) string {
	return p.req.Commands.Set("To have a new, empty one made", annotation.Recreate, p.recreateToken())
}

// recreateToken works once: a new resource changes the record that it is made from.
func (p *pass) recreateToken() string {
	var created int64
	if p.rec.CreatedAt != nil {
		created = p.rec.CreatedAt.Unix()
	}
	const length = 8
	return tree.String(fmt.Sprint(p.req.Mark, p.rec.Bound, p.rec.Incarnation, created)).Digest()[:length]
}

func explainUnconfirmed(p *pass) outcome.Outcome {
	advice := "AWS offers no way to look for its result."
	if p.creationFacts().SearchEdited {
		advice = "its result is found by " + tree.Join(p.kind.FoundBy) + ", which has been edited since. Undo that edit, or go on without."
	}
	intent := p.rec.Intent
	return outcome.New(outcome.Terminal, outcome.ReasonCreateUnconfirmed, "%s was sent at %s with no reply, and %s%s",
		p.kind.Create.Operation, intent.Time.UTC().Format(time.RFC3339), advice,
		p.req.Commands.Set("Delete in AWS what it made, if anything, and then", annotation.RetryCreate, intent.Token))
}

// howToReplace follows a refused edit of a field that AWS cannot change.
func howToReplace(p *pass) string {
	return " To replace the resource safely, apply a second object with the new value and a name of its own, " +
		"move the data and the references to it, and then delete this one." + p.req.Commands.Edit("To set the value back")
}

func nameSome(names []string) string {
	if more := len(names) - maxNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), more)
	}
	return strings.Join(names, ", ")
}
