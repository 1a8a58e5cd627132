package parts

// Trail says how CloudTrail reports the changes to a service's resources.
type Trail struct {
	// Sources lists what may come before ".amazonaws.com" in an event's source.
	Sources []string
	// Kinds holds each kind's calls, by its name.
	Kinds map[string]Calls
}

// Calls lists the operations that may change a resource of one kind. An event that holds a resource's id or ARN is about
// that resource, whatever its operation. These tell what an event that holds none is about.
type Calls struct {
	// Own gives the member that names the resource; empty if the operation has none.
	Own map[string]string
	// OfParents has the operations that name only the resource's parent, and gives the field of spec that holds that.
	OfParents map[string]Path
}
