package parts

// Field is the policy for one spec field. Each top-level field has one; nested fields may.
type Field struct {
	Path Path
	// Required fields are checked by the controller, since adoption needs a partial spec.
	Required bool
	// AtCreate is set when Create sends the field.
	AtCreate bool
	// Immutable fields cannot change once the resource exists.
	Immutable bool
	// WriteOnly fields cannot be read back, so they are sent when they are edited. It may be set at any depth outside
	// a collection. What lies around a nested one is compared as usual, and is never sent without it.
	WriteOnly bool
	// Sensitive values stay out of status, Events and logs.
	Sensitive bool
	// Secret fields name a key of a Kubernetes Secret, or list several. Binary ones take any bytes, the others text.
	Secret, Binary bool
	// Boundary is set for the field that holds the resource's permissions boundary, which an IAMRoleSelector may dictate.
	Boundary bool
	// Map is set when the field's keys are data, so that an extra key is a difference.
	Map bool
	// Atomic objects are sent as written, and not merged with what AWS has.
	Atomic bool
	// Default is the JSON of AWS's value when none is set. It stands in when AWS reports
	// nothing, and is sent when the field is removed.
	Default string
	// Missing is the JSON of how the resource behaves when the read of the field's part finds nothing.
	Missing string
	// EnabledBy names a boolean sibling. Setting the field alone switches that on, and while it is
	// off the field counts as not set.
	EnabledBy string
	// OmittedIsNone is set for a field of a list item that AWS never fills in, so that a value which
	// spec lacks is drift.
	OmittedIsNone bool
	// Switch is set for an object that says something by being there, as one with no fields does.
	// Removing it removes all that AWS has within it.
	Switch bool
	// Excludes lists the fields that AWS refuses beside this one. While spec uses it, AWS's values for those are not
	// sent back.
	Excludes []Path
	// Compare applies to the field's text, or to the text of its items.
	Compare Comparison
	// Ordered is set when a list in another order is a different list.
	Ordered bool
	// Equal replaces Compare.
	Equal func(desired, observed string) bool
}

// Comparison is a way to tell whether two texts mean the same.
type Comparison int

// The comparisons.
const (
	CompareExact Comparison = iota
	// CompareJSON ignores spacing and the order of keys. A number or a boolean differs from its text.
	CompareJSON
	// ComparePolicy compares IAM policy documents by meaning.
	ComparePolicy
	// CompareIgnoreCase ignores letter case.
	CompareIgnoreCase
	// CompareCIDR ignores host bits and the spelling of addresses.
	CompareCIDR
	// CompareKey matches an encryption key's id with its ARN. An alias matches any key, since
	// only another service could tell which it stands for.
	CompareKey
	// CompareAtLeast is for an integer that AWS may raise by itself.
	CompareAtLeast
	// CompareVersion accepts a version that the desired one is the start of, or a later minor one.
	CompareVersion
	// CompareYAML compares YAML or JSON by meaning. Empty text is as good as {}.
	CompareYAML
	// CompareLooseJSON is CompareJSON for documents in which AWS quotes or unquotes numbers and booleans.
	CompareLooseJSON
	// CompareDNSName ignores letter case and a trailing dot.
	CompareDNSName
	// CompareID matches an id with the same after its type, as in /type/id.
	CompareID
	// CompareNameOrARN matches a name or an id with an ARN that ends in it.
	CompareNameOrARN
)
