package ownership

// Decide returns what a pass is to do. In each list of rules, the first that applies decides.
func Decide(f Facts) Decision {
	switch {
	case f.Wish == ToDelete:
		return whenDeleted(f)
	case f.Wish == ToObserve && f.Resource == nil:
		return Decision{Refuse, Undecided, MustExist}
	case f.Wish == ToObserve:
		return Decision{Observe, Undecided, Asked}
	case f.Resource == nil:
		return whenAbsent(f)
	case f.State == Observed:
		// Creating now would duplicate it.
		return Decision{Refuse, Observed, OnlyObserved}
	case f.Resource.Tag == OurTag && f.Resource.Stage == Scheduled && !f.State.hasHistory():
		return whenOnlyTagged(f)
	case f.Wish != ToManage && !f.State.hasHistory():
		return whenAdopting(f)
	}
	whose := whenPresent(f)
	if whose.Next == Foreign {
		return whenForeign(f, whose)
	}
	return whose
}

func whenAbsent(f Facts) Decision {
	c, intended := f.Creation, f.State == Intended
	replaceable := f.Data.Replaceable() || c.Stillborn
	switch {
	case intended && c.LeftNothing() && (!c.Idempotent || c.Dismissed):
		// A token is kept while it can be, as it makes the next attempt safe however late AWS is.
		return Decision{Withdraw, Unbound, CreateLeftNothing}
	case f.State == Ceded:
		return Decision{Refuse, Ceded, TakenByCluster}
	case c.Running:
		return Decision{Wait, Undecided, CreateRunning}
	case c.Failed:
		return Decision{Refuse, Undecided, CreateFailed}
	case f.State.Owns() && replaceable && c.Died && !c.Recent && !c.Asked:
		return Decision{Refuse, Undecided, DiedStarting}
	case f.State.Owns() && !replaceable && !c.Recent && !c.Asked:
		return Decision{Refuse, Lost, Vanished}
	case f.Wish == ToAdopt && !c.Asked:
		return Decision{Refuse, Undecided, MustExist}
	case f.State == Restored && !c.Asked:
		return Decision{Refuse, Lost, NotFoundAgain}
	case c.LacksReference:
		return Decision{Wait, Undecided, ReferenceWaiting}
	case intended && c.Idempotent:
		return Decision{Create, Intended, CreateRepeatable}
	case c.Recent:
		return Decision{Wait, Undecided, CreateRecent}
	case intended:
		return Decision{Refuse, Undecided, CreateUnconfirmed}
	}
	return Decision{Create, Intended, Absent}
}

func whenAdopting(f Facts) Decision {
	switch r := f.Resource; {
	case r.Stage != Settled:
		return Decision{Wait, Undecided, NotSettled}
	case r.LacksBoundary:
		// It would be more powerful than any that the object could create.
		return Decision{Refuse, Foreign, NoBoundary}
	case r.Bequeathed && f.Wish == ToAdoptOrCreate:
		return Decision{TakeOver, Owned, Renamed}
	case r.Held:
		return Decision{Refuse, Foreign, HeldByOther}
	case (r.Tag == OtherNamespaceTag || r.Tag == OtherClusterTag) && !r.Offered:
		return Decision{Refuse, Foreign, NotOffered}
	}
	return Decision{Adopt, Adopted, Asked}
}

// whenPresent judges whose a resource is that the object does not ask to adopt.
func whenPresent(f Facts) Decision {
	r, c, intended := f.Resource, f.Creation, f.State == Intended
	ours := Decision{Converge, Owned, Ours}
	if f.State == Adopted {
		ours.Next = Adopted
	}
	switch {
	case r.Tag == WithheldTag:
		// Waiting for the tags would keep it from ever being deleted.
		return ours
	case r.Tag == HiddenTag:
		return Decision{Wait, Undecided, NotSettled}
	case r.Tag == OurTag && f.State.hasHistory():
		return ours
	case r.Tag == OurTag:
		return whenOnlyTagged(f)
	case r.Tag != NoTag && r.Recorded && r.JustTagged:
		return Decision{Wait, Undecided, WrittenTagUnseen}
	case r.Tag == OtherClusterTag && r.Recorded:
		return Decision{Refuse, Ceded, TakenByCluster}
	case r.Tag != NoTag:
		return Decision{Refuse, Foreign, OwnedByOther}
	case f.State == Ceded:
		return Decision{Refuse, Ceded, TakenByCluster}
	case r.Recorded, intended && !c.Tagged && !c.SearchEdited:
		return ours
	case intended && (c.Succeeded && !c.Overwrites || c.TagsRefused) && !r.StrangeTags && !r.Misfit:
		// Some endpoints drop the tags of a create. Some creates succeed on what exists, hence the two checks.
		return ours
	case c.SearchEdited && !c.LeftNothing():
		return Decision{Refuse, Undecided, CreateUnconfirmed}
	case intended && c.Recent:
		return Decision{Wait, Undecided, NewTagUnseen}
	}
	return Decision{Refuse, Foreign, Stranger}
}

// whenOnlyTagged judges what an earlier object of the same name has left in AWS.
func whenOnlyTagged(f Facts) Decision {
	switch r := f.Resource; {
	case r.LacksBoundary:
		return Decision{Refuse, Foreign, NoBoundary}
	case r.Held:
		return Decision{Refuse, Foreign, HeldByOtherKind}
	case r.TagMayBeCopied:
		return Decision{Refuse, Foreign, TagProvesLittle}
	case r.Misfit:
		return Decision{Refuse, Foreign, Misfit}
	case r.Stage == Scheduled && r.Restorable:
		return Decision{Restore, Owned, OnlyTagged}
	}
	return Decision{Claim, Owned, OnlyTagged}
}

// whenForeign holds the two ways in which a resource becomes the object's with no annotation to ask for it.
func whenForeign(f Facts, refusal Decision) Decision {
	r := f.Resource
	// A restore from a backup makes a new resource, often with no tags.
	cameBack := refusal.Cause == Stranger && f.State.Owns() && f.Creation.Named && !f.Data.Replaceable() && !r.Held
	switch {
	case !r.Bequeathed && !cameBack, r.Stage == Going, r.Stage == Scheduled:
		return refusal
	case r.Stage != Settled:
		return Decision{Wait, Undecided, NotSettled}
	case r.LacksBoundary:
		return Decision{Refuse, Foreign, NoBoundary}
	case r.Bequeathed:
		return Decision{TakeOver, Owned, Renamed}
	case r.Misfit:
		return Decision{Refuse, Foreign, Misfit}
	}
	return Decision{Adopt, Adopted, CameBack}
}
