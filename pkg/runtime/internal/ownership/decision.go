package ownership

// Decision is what a pass is to do. The zero Decision is none, and the engine refuses it.
type Decision struct {
	Verdict Verdict
	// Next is the object's state once the verdict has been carried out.
	Next  State
	Cause Cause
}

// Verdict is what is done.
type Verdict string

// The verdicts.
const (
	// Create stores intent, and sends a create.
	Create Verdict = "create"
	// Withdraw drops an intent that made nothing, so that it cannot claim what someone else creates later.
	Withdraw Verdict = "withdraw"
	// Claim binds a resource that carries the object's owner tag already.
	Claim Verdict = "claim"
	// Adopt tags and binds a resource that the object did not create.
	Adopt Verdict = "adopt"
	// TakeOver binds a resource that a deleted object hands over, and moves its owner tag.
	TakeOver Verdict = "take over"
	// Restore cancels the scheduled deletion of a resource that carries the object's owner tag.
	Restore Verdict = "restore"
	// Converge brings the object's own resource to spec.
	Converge Verdict = "converge"
	// Observe reports on a resource, and writes nothing.
	Observe Verdict = "observe"
	// Wait does nothing, for a cause that passes by itself.
	Wait Verdict = "wait"
	// Refuse does nothing, for a cause that needs a person.
	Refuse Verdict = "refuse"
	// Delete deletes the object's own resource.
	Delete Verdict = "delete"
	// Retain lets the object go, and leaves its resource in AWS.
	Retain Verdict = "retain"
	// HandOver lets the object go, since another has taken its resource.
	HandOver Verdict = "hand over"
	// Release lets go an object that has no resource of its own left.
	Release Verdict = "release"
)

// Acquires reports whether a verdict makes an existing resource the object's, which a gate may refuse.
func (v Verdict) Acquires() bool { return v == Claim || v == Adopt || v == TakeOver || v == Restore }

// Cause is why.
type Cause string

// Causes that concern a resource which AWS does not show.
const (
	Absent            Cause = "there is no resource"
	Vanished          Cause = "it held data, and has vanished"
	NotFoundAgain     Cause = "the resource that the object had is not found"
	MustExist         Cause = "the resource must exist, and does not"
	CreateRunning     Cause = "AWS is carrying out a task"
	CreateFailed      Cause = "the create has failed"
	DiedStarting      Cause = "it died as it started"
	CreateRecent      Cause = "the new resource may yet appear"
	CreateRepeatable  Cause = "the token makes another attempt safe"
	CreateLeftNothing Cause = "the create made nothing"
	CreateUnconfirmed Cause = "the create's result cannot be found"
	ReferenceWaiting  Cause = "a reference has no value yet"
)

// Causes that concern whose a resource is.
const (
	Ours             Cause = "it is the object's"
	OnlyTagged       Cause = "it has the object's owner tag"
	Asked            Cause = "the object asks for it"
	Renamed          Cause = "its owner was deleted, and the object names it"
	CameBack         Cause = "a lost resource is back under its name"
	OnlyObserved     Cause = "the object has only observed it"
	NotSettled       Cause = "it is not settled"
	NewTagUnseen     Cause = "its owner tag may yet appear"
	WrittenTagUnseen Cause = "the owner tag that was written may yet appear"
	TakenByCluster   Cause = "another cluster has adopted it"
	OwnedByOther     Cause = "it has another owner"
	HeldByOther      Cause = "another object has it"
	HeldByOtherKind  Cause = "an object of another kind has it"
	NotOffered       Cause = "adopt-from does not name its owner"
	Stranger         Cause = "the object neither created nor adopted it"
	TagProvesLittle  Cause = "AWS may have copied its owner tag"
	Misfit           Cause = "spec describes another resource"
	NoBoundary       Cause = "it lacks the permissions boundary"
)

// Causes that concern a deletion.
const (
	HeirToCome      Cause = "another object is to take it over"
	HeirTookIt      Cause = "another object has taken it over"
	NoWayBack       Cause = "its data would be lost for good"
	StillReferred   Cause = "other objects refer to it"
	NotOurs         Cause = "it is not the object's"
	DeleteScheduled Cause = "AWS will delete it"
	DeleteRunning   Cause = "AWS is deleting it"
	DeleteRecent    Cause = "AWS may yet show the delete"
)

// Causes for which a resource is retained.
const (
	RetainsReadOnly  Cause = "the object is read-only"
	RetainsByPolicy  Cause = "its deletion policy is retain"
	RetainsWholesale Cause = "the whole namespace or CRD is being deleted"
	RetainsAdopted   Cause = "it was adopted, and no deletion policy says delete"
	RetainsUnclaimed Cause = "its handover was called off, and no deletion policy says delete"
	RetainsKey       Cause = "data elsewhere may depend on it, and no deletion policy says delete"
)
