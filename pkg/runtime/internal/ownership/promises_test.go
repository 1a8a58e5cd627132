package ownership

import (
	"math/rand/v2"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func randomFacts(r *rand.Rand) Facts {
	maybe := func() bool { return r.IntN(3) == 0 }
	f := Facts{
		State: oneOf(r, Unbound, Observed, Restored, Intended, Owned, Adopted, Ceded),
		Wish:  oneOf(r, ToManage, ToAdopt, ToAdoptOrCreate, ToObserve, ToDelete),
		Data:  oneOf(r, parts.DataUnrecoverable, parts.DataNone, parts.DataUntilEmptied, parts.DataRecoverable, parts.DataElsewhere),
		Creation: Creation{
			Succeeded: maybe(), Recent: maybe(), Searchable: maybe(), SearchEdited: maybe(), Dismissed: maybe(), Running: maybe(),
			Failed: maybe(), Idempotent: maybe(), Tagged: maybe(), LacksReference: maybe(), Asked: maybe(), Named: maybe(),
			TagsRefused: maybe(),
		},
		Deletion: Deletion{
			Begun: maybe(), Recent: maybe(), JustAsked: maybe(), Referred: maybe(), Forced: maybe(), Insisted: maybe(),
			RetainBecause: oneOf(r, "", "", RetainsByPolicy), Heir: oneOf(r, NoHeir, NoHeir, HeirWaits, HeirHasIt, HeirLeft),
		},
	}
	if !maybe() {
		f.Resource = &Resource{
			Tag:      oneOf(r, NoTag, NoTag, OurTag, OurTag, OtherObjectTag, OtherNamespaceTag, OtherClusterTag, HiddenTag, WithheldTag),
			Stage:    oneOf(r, Settled, Settled, Unsettled, Scheduled, Going),
			Recorded: f.State.hasHistory() && maybe(), Misfit: maybe(), LacksBoundary: maybe(), Offered: maybe(), Held: maybe(),
			Restorable: maybe(), StrangeTags: maybe(), JustTagged: maybe(), TagMayBeCopied: maybe(),
		}
		// A deleted object of this cluster can only hand over what has its tag, or none.
		f.Resource.Bequeathed = (f.Resource.Tag == NoTag || f.Resource.Tag == OtherObjectTag) && maybe()
	}
	return f
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// The promises hold for any facts, and the table has a row for each verdict and cause that can come of them.
func TestNoFactsBreakAPromise(t *testing.T) {
	type result struct {
		Verdict
		Cause
	}
	shown := map[result]bool{}
	for _, table := range tables {
		for _, row := range table.rows {
			shown[result{row.want.Verdict, row.want.Cause}] = true
		}
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 500_000 {
		f := randomFacts(random)
		d := Decide(f)
		if broken := brokenPromise(f, d); broken != "" {
			t.Fatalf("%s: %q for %+v, with the resource %+v", broken, d, f, f.Resource)
		}
		if !shown[result{d.Verdict, d.Cause}] {
			t.Fatalf("the table has no row for %q", d)
		}
	}
}

func brokenPromise(f Facts, d Decision) string {
	r, deletion := f.Resource, f.Deletion
	anothers := r != nil && (r.Tag == OtherObjectTag || r.Tag == OtherNamespaceTag || r.Tag == OtherClusterTag)
	changes := d.Verdict == Converge || d.Verdict == Delete || d.Verdict == Claim || d.Verdict == Restore
	switch {
	case d.Verdict == "" || d.Next == "" || d.Cause == "":
		return "the decision is incomplete"
	case f.Wish == ToObserve && d.Verdict != Observe && d.Verdict != Refuse:
		return "a read-only object acts"
	case (d.Verdict == Delete || d.Next == Released) && f.Wish != ToDelete, d.Verdict.Acquires() && f.Wish == ToDelete:
		return "the verdict is not what was asked for"
	case changes && (r == nil || anothers || r.Tag == NoTag && !r.Recorded && f.State != Intended):
		return "what is not the object's is changed"
	case d.Verdict.Acquires() && (r.Tag == OtherNamespaceTag || r.Tag == OtherClusterTag) && !r.Offered:
		return "another cluster's resource is taken"
	case d.Verdict == Create && r != nil, d.Verdict == Create && f.State == Intended && !f.Creation.Idempotent:
		return "a second resource may be made"
	case d.Verdict == Create && !f.Creation.Asked && (f.State == Restored || f.State.Owns() && !f.Data.Replaceable()):
		return "a lost resource is replaced unasked"
	case d.Verdict == Delete && (deletion.RetainBecause != "" || deletion.Heir == HeirWaits || deletion.Heir == HeirHasIt),
		d.Verdict == Delete && deletion.Heir == HeirLeft && !deletion.Insisted && !deletion.Forced:
		return "a resource that should stay is deleted"
	case d.Verdict == Delete && !deletion.Forced && (deletion.Referred || f.Data == parts.DataUnrecoverable):
		return "a deletion that needs force-delete goes ahead"
	}
	return ""
}
