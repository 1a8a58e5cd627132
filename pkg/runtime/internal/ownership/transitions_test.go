package ownership

import (
	"cmp"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// transition is one row of the table that docs/ownership-rules.md shows.
type transition struct {
	from State
	// when tells of facts in words.
	when  string
	facts Facts
	want  Decision
}

func seen(r Resource) *Resource {
	r.Tag, r.Stage = cmp.Or(r.Tag, NoTag), cmp.Or(r.Stage, Settled)
	return &r
}

var (
	ours       = seen(Resource{Tag: OurTag, Recorded: true})
	untagged   = seen(Resource{})
	searchable = Creation{Searchable: true}
)

const (
	plain = parts.DataNone
	store = parts.DataRecoverable
)

var tables = []struct {
	title string
	wish  Wish
	rows  []transition
}{
	{"AWS shows no resource", ToManage, []transition{
		{Unbound, "", Facts{}, Decision{Create, Intended, Absent}},
		{Unbound, "the create needs a reference", Facts{Creation: Creation{LacksReference: true}}, Decision{Wait, Undecided, ReferenceWaiting}},
		{Restored, "", Facts{Data: plain}, Decision{Refuse, Lost, NotFoundAgain}},
		{Restored, "`recreate` has the token", Facts{Creation: Creation{Asked: true}}, Decision{Create, Intended, Absent}},
		{Intended, "within the consistency window", Facts{Creation: Creation{Recent: true, Searchable: true}}, Decision{Wait, Undecided, CreateRecent}},
		{Intended, "the create takes a token", Facts{Creation: Creation{Recent: true, Idempotent: true}}, Decision{Create, Intended, CreateRepeatable}},
		{Intended, "the window has passed", Facts{Creation: searchable}, Decision{Withdraw, Unbound, CreateLeftNothing}},
		{Intended, "nothing can find the result", Facts{}, Decision{Refuse, Undecided, CreateUnconfirmed}},
		{Intended, "the same, and `retry-create` has the token", Facts{Creation: Creation{Dismissed: true}}, Decision{Withdraw, Unbound, CreateLeftNothing}},
		{Intended, "the create's task runs", Facts{Creation: Creation{Running: true}}, Decision{Wait, Undecided, CreateRunning}},
		{Intended, "the create's task has failed", Facts{Creation: Creation{Failed: true}}, Decision{Refuse, Undecided, CreateFailed}},
		{Owned, "it was created within the window", Facts{Data: store, Creation: Creation{Recent: true}}, Decision{Wait, Undecided, CreateRecent}},
		{Owned, "it was never ready, and AWS says why or it is the second",
			Facts{Data: plain, Creation: Creation{Died: true}}, Decision{Refuse, Undecided, DiedStarting}},
		{Owned, "it is a store that AWS ended within 10 minutes",
			Facts{Data: store, Creation: Creation{Died: true, Stillborn: true}}, Decision{Refuse, Undecided, DiedStarting}},
		{Owned, "the same, and the object has been edited", Facts{Data: store, Creation: Creation{Stillborn: true}},
			Decision{Create, Intended, Absent}},
		{Owned, "it is a store that was never seen ready, and ended later",
			Facts{Data: store, Creation: Creation{Died: true}}, Decision{Refuse, Lost, Vanished}},
		{Owned, "it held no data", Facts{Data: plain}, Decision{Create, Intended, Absent}},
		{Owned, "it is a container, such as a bucket", Facts{Data: parts.DataUntilEmptied}, Decision{Create, Intended, Absent}},
		{Owned, "it is a store, such as a table", Facts{Data: store}, Decision{Refuse, Lost, Vanished}},
		{Adopted, "nothing is known of its kind", Facts{}, Decision{Refuse, Lost, Vanished}},
		{Owned, "it is a store, and `recreate` has the token", Facts{Data: store, Creation: Creation{Asked: true}}, Decision{Create, Intended, Absent}},
		{Ceded, "", Facts{Data: plain}, Decision{Refuse, Ceded, TakenByCluster}},
	}},
	{"AWS shows a resource", ToManage, []transition{
		{Owned, "it has the object's owner tag", Facts{Resource: ours}, Decision{Converge, Owned, Ours}},
		{Adopted, "it has no owner tag, and is the one in the record", Facts{Resource: seen(Resource{Recorded: true})}, Decision{Converge, Adopted, Ours}},
		{Owned, "AWS hides its tags for now", Facts{Resource: seen(Resource{Tag: HiddenTag, Recorded: true})}, Decision{Wait, Undecided, NotSettled}},
		{Owned, "it has failed, and AWS hides its tags", Facts{Resource: seen(Resource{Tag: WithheldTag})}, Decision{Converge, Owned, Ours}},
		{Owned, "the object has just replaced another's tag", Facts{Resource: seen(Resource{Tag: OtherObjectTag, Recorded: true, JustTagged: true})}, Decision{Wait, Undecided, WrittenTagUnseen}},
		{Owned, "its tag now names another cluster", Facts{Resource: seen(Resource{Tag: OtherClusterTag, Recorded: true})}, Decision{Refuse, Ceded, TakenByCluster}},
		{Ceded, "it has no owner tag", Facts{Resource: seen(Resource{Recorded: true})}, Decision{Refuse, Ceded, TakenByCluster}},
		{Owned, "another, untagged, has the name", Facts{Data: plain, Resource: untagged, Creation: Creation{Named: true}}, Decision{Refuse, Foreign, Stranger}},
		{Owned, "the same, and it is a store", Facts{Data: store, Resource: untagged, Creation: Creation{Named: true}}, Decision{Adopt, Adopted, CameBack}},
		{Owned, "the same, and an immutable field differs", Facts{Data: store, Resource: seen(Resource{Misfit: true}), Creation: Creation{Named: true}}, Decision{Refuse, Foreign, Misfit}},
		{Intended, "it has the object's owner tag", Facts{Resource: seen(Resource{Tag: OurTag})}, Decision{Converge, Owned, Ours}},
		{Intended, "the create takes no tags", Facts{Resource: untagged}, Decision{Converge, Owned, Ours}},
		{Intended, "the create succeeded, and its tags do not show", Facts{Resource: untagged, Creation: Creation{Tagged: true, Succeeded: true}}, Decision{Converge, Owned, Ours}},
		{Intended, "the same, and the create is one that overwrites",
			Facts{Resource: untagged, Creation: Creation{Tagged: true, Succeeded: true, Overwrites: true}},
			Decision{Refuse, Foreign, Stranger}},
		{Intended, "the same, and it has someone else's tags", Facts{Resource: seen(Resource{StrangeTags: true}), Creation: Creation{Tagged: true, Succeeded: true}}, Decision{Refuse, Foreign, Stranger}},
		{Intended, "AWS refused the create's tags, so it went without", Facts{Resource: untagged, Creation: Creation{Tagged: true, TagsRefused: true}}, Decision{Converge, Owned, Ours}},
		{Intended, "the same, and it has someone else's tags", Facts{Resource: seen(Resource{StrangeTags: true}), Creation: Creation{Tagged: true, TagsRefused: true}}, Decision{Refuse, Foreign, Stranger}},
		{Intended, "the reply was lost, and no owner tag shows yet", Facts{Resource: untagged, Creation: Creation{Tagged: true, Recent: true}}, Decision{Wait, Undecided, NewTagUnseen}},
		{Intended, "what it is found by has been edited", Facts{Resource: untagged, Creation: Creation{SearchEdited: true}}, Decision{Refuse, Undecided, CreateUnconfirmed}},
		{Unbound, "it has no owner tag", Facts{Resource: untagged}, Decision{Refuse, Foreign, Stranger}},
		{Unbound, "its tag names another object", Facts{Resource: seen(Resource{Tag: OtherObjectTag})}, Decision{Refuse, Foreign, OwnedByOther}},
		{Unbound, "the same, of this namespace, and deleted", Facts{Resource: seen(Resource{Tag: OtherObjectTag, Bequeathed: true})}, Decision{TakeOver, Owned, Renamed}},
		{Unbound, "the same, and AWS is deleting it", Facts{Resource: seen(Resource{Tag: OtherObjectTag, Bequeathed: true, Stage: Going})}, Decision{Refuse, Foreign, OwnedByOther}},
		{Restored, "its tag names another cluster", Facts{Resource: seen(Resource{Tag: OtherClusterTag})}, Decision{Refuse, Foreign, OwnedByOther}},
		{Restored, "it has the object's owner tag", Facts{Resource: seen(Resource{Tag: OurTag})}, Decision{Claim, Owned, OnlyTagged}},
		{Unbound, "the same, and its deletion is scheduled", Facts{Resource: seen(Resource{Tag: OurTag, Stage: Scheduled, Restorable: true})}, Decision{Restore, Owned, OnlyTagged}},
		{Unbound, "the same tag, and an immutable field differs", Facts{Resource: seen(Resource{Tag: OurTag, Misfit: true})}, Decision{Refuse, Foreign, Misfit}},
		{Unbound, "the same tag, on a kind that AWS copies tags to", Facts{Resource: seen(Resource{Tag: OurTag, TagMayBeCopied: true})}, Decision{Refuse, Foreign, TagProvesLittle}},
		{Unbound, "the same tag, and an object of another kind has that name and the resource",
			Facts{Resource: seen(Resource{Tag: OurTag, Held: true})}, Decision{Refuse, Foreign, HeldByOtherKind}},
		{Observed, "`read-only` has been removed", Facts{Resource: untagged}, Decision{Refuse, Observed, OnlyObserved}},
	}},
	{"With `adoption-policy: adopt`", ToAdopt, []transition{
		{Unbound, "there is no resource", Facts{}, Decision{Refuse, Undecided, MustExist}},
		{Adopted, "it held no data, and has vanished", Facts{Data: plain}, Decision{Refuse, Undecided, MustExist}},
		{Unbound, "it has no owner", Facts{Resource: untagged}, Decision{Adopt, Adopted, Asked}},
		{Unbound, "it is at work", Facts{Resource: seen(Resource{Stage: Unsettled})}, Decision{Wait, Undecided, NotSettled}},
		{Unbound, "another object has it", Facts{Resource: seen(Resource{Held: true})}, Decision{Refuse, Foreign, HeldByOther}},
		{Unbound, "its tag names another namespace", Facts{Resource: seen(Resource{Tag: OtherNamespaceTag})}, Decision{Refuse, Foreign, NotOffered}},
		{Unbound, "its tag names an object of this namespace that is gone", Facts{Resource: seen(Resource{Tag: OtherObjectTag})}, Decision{Adopt, Adopted, Asked}},
		{Unbound, "its tag names another cluster", Facts{Resource: seen(Resource{Tag: OtherClusterTag})}, Decision{Refuse, Foreign, NotOffered}},
		{Unbound, "the same, and so does `adopt-from`", Facts{Resource: seen(Resource{Tag: OtherClusterTag, Offered: true})}, Decision{Adopt, Adopted, Asked}},
		{Unbound, "it lacks the required boundary", Facts{Resource: seen(Resource{LacksBoundary: true})}, Decision{Refuse, Foreign, NoBoundary}},
	}},
	{"With `adoption-policy: adopt-or-create`", ToAdoptOrCreate, []transition{
		{Unbound, "there is no resource", Facts{}, Decision{Create, Intended, Absent}},
		{Restored, "there is no resource", Facts{}, Decision{Refuse, Lost, NotFoundAgain}},
		{Unbound, "it has no owner", Facts{Resource: untagged}, Decision{Adopt, Adopted, Asked}},
		{Unbound, "its owner, of this namespace, is deleted", Facts{Resource: seen(Resource{Tag: OtherObjectTag, Bequeathed: true})}, Decision{TakeOver, Owned, Renamed}},
	}},
	{"With `read-only`", ToObserve, []transition{
		{Unbound, "there is no resource", Facts{}, Decision{Refuse, Undecided, MustExist}},
		{Unbound, "there is one, whoever's", Facts{Resource: seen(Resource{Tag: OtherClusterTag})}, Decision{Observe, Undecided, Asked}},
	}},
	{"The object is deleted", ToDelete, []transition{
		{Owned, "the resource is to be retained", Facts{Deletion: Deletion{RetainBecause: RetainsByPolicy}}, Decision{Retain, Released, RetainsByPolicy}},
		{Owned, "another object names it", Facts{Data: plain, Resource: ours, Deletion: Deletion{Heir: HeirWaits, Forced: true}}, Decision{Wait, Owned, HeirToCome}},
		{Adopted, "the same, and it is to be retained", Facts{Resource: ours, Deletion: Deletion{Heir: HeirWaits, RetainBecause: RetainsAdopted}}, Decision{Wait, Adopted, HeirToCome}},
		{Owned, "that object has taken it", Facts{Resource: seen(Resource{Tag: OtherObjectTag}), Deletion: Deletion{Heir: HeirHasIt}}, Decision{HandOver, Released, HeirTookIt}},
		{Owned, "that object is deleted first", Facts{Data: plain, Resource: ours, Deletion: Deletion{Heir: HeirLeft}}, Decision{Retain, Released, RetainsUnclaimed}},
		{Owned, "its data has no way back", Facts{Resource: ours}, Decision{Refuse, Owned, NoWayBack}},
		{Owned, "objects refer to it", Facts{Data: store, Resource: ours, Deletion: Deletion{Referred: true}}, Decision{Wait, Owned, StillReferred}},
		{Owned, "either, with `force-delete`", Facts{Resource: ours, Deletion: Deletion{Referred: true, Forced: true}}, Decision{Delete, Owned, Ours}},
		{Owned, "none of those", Facts{Data: store, Resource: ours}, Decision{Delete, Owned, Ours}},
		{Owned, "the delete was sent within the window", Facts{Resource: ours, Deletion: Deletion{Begun: true, Recent: true}}, Decision{Wait, Owned, DeleteRecent}},
		{Owned, "AWS is deleting it", Facts{Resource: seen(Resource{Tag: OurTag, Stage: Going})}, Decision{Wait, Owned, DeleteRunning}},
		{Owned, "its deletion is scheduled", Facts{Resource: seen(Resource{Tag: OurTag, Stage: Scheduled})}, Decision{Release, Released, DeleteScheduled}},
		{Owned, "another, untagged, has the name", Facts{Data: store, Resource: untagged, Creation: Creation{Named: true}}, Decision{Release, Released, NotOurs}},
		{Owned, "its tag names another object, and may be about to change", Facts{Resource: seen(Resource{Tag: OtherObjectTag}), Deletion: Deletion{JustAsked: true}}, Decision{Wait, Undecided, WrittenTagUnseen}},
		{Owned, "there is no resource", Facts{}, Decision{Release, Released, Absent}},
		{Intended, "there is none, within the window", Facts{Creation: Creation{Recent: true}}, Decision{Wait, Undecided, CreateRecent}},
		{Intended, "there is none, and nothing could find it", Facts{}, Decision{Refuse, Undecided, CreateUnconfirmed}},
	}},
}

// retentions is in the order in which the rules apply.
var retentions = []struct {
	when string
	with Retention
	want Cause
}{
	{"the object is read-only", Retention{ReadOnly: true, Stated: annotation.Delete}, RetainsReadOnly},
	{"the object, or else its namespace, says `delete`", Retention{Stated: annotation.Delete, Wholesale: true, Adopted: true, Data: parts.DataElsewhere}, ""},
	{"the object, or else its namespace, says `retain`", Retention{Stated: annotation.Retain, Default: annotation.Delete}, RetainsByPolicy},
	{"the namespace or the CRD is being deleted", Retention{Wholesale: true, Default: annotation.Delete}, RetainsWholesale},
	{"the resource was adopted", Retention{Adopted: true, Default: annotation.Delete}, RetainsAdopted},
	{"the resource is a key", Retention{Data: parts.DataElsewhere, Default: annotation.Delete}, RetainsKey},
	{"`--deletion-policy` is `retain`", Retention{Default: annotation.Retain}, RetainsByPolicy},
	{"none of those", Retention{Default: annotation.Delete}, ""},
}

func TestTransitions(t *testing.T) {
	for _, table := range tables {
		for _, row := range table.rows {
			row.facts.State, row.facts.Wish = row.from, table.wish
			if got := Decide(row.facts); got != row.want {
				t.Errorf("%s, from %s, %s: got %q, want %q", table.title, row.from, row.when, got, row.want)
			}
		}
	}
	for _, row := range retentions {
		if got := row.with.Cause(); got != row.want {
			t.Errorf("%s: got %q, want %q", row.when, got, row.want)
		}
	}
}
