// Package config reads generator.yaml, which corrects and adds to what the generator infers.
// docs/generator-yaml.md describes each key. The comments on fields are what editors show, through the JSON Schema.
package config

import "time"

// Config is one service's generator.yaml. The zero Config leaves everything to inference.
type Config struct {
	// The first label of the API group <group>.services.k8s.aws. It defaults to the name of the service.
	Group string `yaml:"group"`
	// The kinds to generate, by name. With none, every kind that can be inferred is generated.
	Kinds map[string]Kind `yaml:"kinds"`
	// Every kind that can be inferred is generated, and an entry of kinds need only say what inference lacks.
	Infer bool `yaml:"infer"`
	// Adjustments to nested types wherever they appear, by their names in the SDK.
	Shapes map[string]Shape `yaml:"shapes"`
	// Settings by path, for each kind that has the field and no entry for it.
	Fields map[string]Field `yaml:"fields"`
	// Settings by member name, for each nested type that has the member and no entry for it.
	Members map[string]Member `yaml:"members"`
	// The template for kinds whose ARN AWS does not report. <type> is the resource type in tags, and <id> the identity.
	ARN string `yaml:"arn"`
	// The error codes for each kind's read that lists none. <noun> is the kind's noun.
	NotFound []string `yaml:"notFound"`
	// Operations, in which * stands for any text, that leave alone what they are not sent.
	Partial []string `yaml:"partial"`
	// It has no effect: a field is always inferred to be immutable if no operation has a member like it.
	InferImmutable bool `yaml:"inferImmutable"`
	// For a service whose SDK speaks CBOR: the JSON protocol that AWS serves too, to speak instead.
	Protocol string `yaml:"protocol" jsonschema:"enum=awsJson1_0,enum=awsJson1_1"`
	// The rate limits that AWS sets. The first that covers an operation applies.
	Limits []Limit `yaml:"limits"`
	// Refusals that pass by themselves and have no error code of their own.
	Awaits []Await `yaml:"awaits"`
	// Additions to what is known of the service's IAM actions.
	IAM IAM `yaml:"iam"`

	Pos Pos `yaml:"-"`
	// Previous holds, by kind, the paths in spec that the CRDs in the output folder have. Inference keeps to them.
	Previous map[string][]string `yaml:"-"`
}

// Kind corrects one kind.
type Kind struct {
	// AWS's word for the kind, as in Create<noun>.
	Noun string `yaml:"noun"`
	// The CRD's description.
	Doc string `yaml:"doc"`
	// Why the kind is only observed. Every object of it is then read-only, whatever its annotations say.
	ObserveOnly string `yaml:"observeOnly"`
	// The fields that tell one resource from another.
	Identity []string `yaml:"identity"`
	// For a kind whose id AWS picks: the values in spec by which find picks from its list, and not by the owner tag.
	FoundBy []string `yaml:"foundBy"`
	// For a kind with tags whose id AWS picks: the values in spec in which AWS lets no two resources agree.
	Unique []string `yaml:"unique"`
	// The status field, or arn, that tells a resource from a later one of the same name; none if nothing does.
	Incarnation string `yaml:"incarnation"`
	// A template, such as arn:${partition}:ec2:${region}:${account}:vpc/${status.vpcID}.
	ARN string `yaml:"arn"`
	// Members that hold the resource's ARN, besides Arn and <noun>Arn.
	ARNMembers []string `yaml:"arnMembers"`
	// How long AWS may take to show a write, such as 60s.
	Consistency time.Duration `yaml:"consistency"`
	// Field names by member name, in all the kind's operations.
	Rename map[string]string `yaml:"rename"`
	// Members that get no field.
	Omit []string `yaml:"omit"`
	// A map of strings whose keys become fields.
	Attributes *Attributes `yaml:"attributes"`
	// Paths by member name, for each operation that has the member.
	Input map[string]string `yaml:"input"`
	// Fields that AWS cannot change. Admission refuses edits once the resource exists.
	Immutable []string `yaml:"immutable"`
	// Fields whose default is the empty value of their type.
	DefaultEmpty []string `yaml:"defaultEmpty"`
	// Added fields, and the settings of any, by path.
	Fields map[string]Field `yaml:"fields"`
	// What is lost with the resource. Default: unrecoverable.
	Data Data `yaml:"data" jsonschema:"enum=none,enum=untilEmptied,enum=recoverable,enum=elsewhere,enum=unrecoverable"`
	// Fields that keep AWS's value when they are removed from spec; [] if none does. Default: every field.
	Protects []string `yaml:"protects"`
	// Reads, by what they find, that map names to usedBy. Deletion waits while one finds any.
	InUse map[string]*Binding `yaml:"inUse"`
	// Parts that can be at work while the whole is ready.
	Busy []Activity `yaml:"busy"`
	// Times in status that change with use. They are written at most daily.
	Coarse []string `yaml:"coarse"`
	// A hook that is run on the desired and the observed spec before they are compared.
	Normalize string `yaml:"normalize"`

	// Other ways to create the resource.
	Alternatives []Alternative `yaml:"alternatives"`
	// The object in status that holds changes which AWS has yet to apply.
	Pending string `yaml:"pending"`
	// The type, boolean or string, of each annotation under the service's prefix that hooks read.
	Annotations map[string]string `yaml:"annotations"`

	// The operation that creates the resource.
	Create *Binding `yaml:"create"`
	// The operation that looks for a resource when status has no id or URL.
	Find *Binding `yaml:"find"`
	// A list that shows each resource's token. It is searched when the create refuses a token that it has seen.
	FindByToken *Binding `yaml:"findByToken"`
	// The operation that reads the resource.
	Read *Binding `yaml:"read"`
	// Members of the read's resource. A reply that has none of them means that the resource is missing.
	AbsentWithout []string `yaml:"absentWithout"`
	// The operation that deletes the resource.
	Delete *Binding `yaml:"delete"`
	// List is another operation that lists what read returns, whole, so that reads can be batched.
	List string `yaml:"list"`

	// How ackord lists the kind's resources, and what their manifests leave out.
	Inventory *Inventory `yaml:"inventory"`

	// How the kind is tagged.
	Tags *Tags `yaml:"tags"`
	// What the kind's states mean.
	Lifecycle *Lifecycle `yaml:"lifecycle"`
	// How to follow writes that AWS carries out in its own time.
	Task *Task `yaml:"task"`
	// Steps and collections, in the order in which they run.
	Updates []Update `yaml:"updates"`

	// What spec.connection hands to applications besides arn and region.
	Connection *Connection `yaml:"connection"`

	Pos Pos `yaml:"-"`
}

// Alternative is another way to create, taken when spec sets one of the fields in When.
type Alternative struct {
	// Spec fields, any of which asks for this way.
	When []string `yaml:"when"`
	// The operation that creates the resource in this way.
	Create *Binding `yaml:"create"`
}

// Activity says which states of a part of a resource mean that it is at work.
type Activity struct {
	// What to call the part in messages.
	What string `yaml:"what"`
	// The path of the part's state in status.
	State string `yaml:"state"`
	// The sibling of the state that names the part.
	Name string `yaml:"name"`
	// The states in which the part is at work.
	States []string `yaml:"states"`
}

// Flag makes a boolean of a member's text.
type Flag struct {
	// The member of the output.
	Member string `yaml:"member"`
	// The texts that mean true.
	TrueFor []string `yaml:"trueFor"`
}

// Attributes spreads a map of strings over fields of their own.
type Attributes struct {
	// The member that holds the map.
	Member string `yaml:"member"`
	// The keys that users set, for a map whose keys the model does not list.
	Spec []string `yaml:"spec"`
	// The keys that AWS sets. The others go in spec.
	Status []string `yaml:"status"`
}

// Binding corrects one operation's field map. An operation's name alone is a Binding too.
type Binding struct {
	// The SDK's operation.
	Operation string `yaml:"operation"`
	// Paths by member of the input, where names do not match.
	Input map[string]string `yaml:"input"`
	// Fixed values by member of the input.
	Constants map[string]Literal `yaml:"constants"`
	// A text, by member of the input, to take off the start of its value.
	TrimPrefix map[string]string `yaml:"trimPrefix"`
	// Members of the input that would be filled and must not be sent.
	Omit []string `yaml:"omit"`
	// Members of the input that are left out when they are empty.
	OmitEmpty []string `yaml:"omitEmpty"`
	// Members of the input that are sent empty when they are not set.
	SendEmpty []string `yaml:"sendEmpty"`
	// Paths by filter name, for inputs with a list of names and values.
	Filters map[string]string `yaml:"filters"`
	// The member of the output that describes the resource, ending in [] for a list.
	Resource string `yaml:"resource"`
	// Members of the output that lie beside the resource, and describe it too.
	Beside []string `yaml:"beside"`
	// Members of the output by path, where names do not match.
	Output map[string]string `yaml:"output"`
	// Booleans, by path, that are made of a member's text.
	Flags map[string]Flag `yaml:"flags"`
	// Error codes that mean the thing read or removed is not there.
	NotFound []string `yaml:"notFound"`
	// Where a read's reply lists what it could not describe.
	Failures *Failures `yaml:"failures"`
	// Error codes by which a collection's add says that there is no room, where they could mean a rate.
	Full []string `yaml:"full"`

	// A hook around the operation or, with no operation, instead of one.
	Hook string `yaml:"hook"`
	// A hook that is run on the input before the call.
	Before string `yaml:"before"`
	// A hook that is run after the outputs are mapped.
	After string `yaml:"after"`
	// The fields that the hooks read or send.
	Covers []string `yaml:"covers"`
}

// Failures is a list in a successful reply, of the resources that a read leaves out.
type Failures struct {
	// The member of each item that says why, such as Failures[].Reason.
	Reason string `yaml:"reason"`
	// The reason that means the resource is not there. Any other fails the read.
	NotFound string `yaml:"notFound"`
}

// Hooked reports whether hand-written code takes part.
func (b Binding) Hooked() bool { return b.Hook != "" || b.Before != "" || b.After != "" }

// Tags corrects how a kind is tagged.
type Tags struct {
	// The kind has no tags.
	None bool `yaml:"none"`
	// AWS copies the tags from another resource, so the owner tag alone claims nothing.
	Copied bool `yaml:"copied"`
	// AWS cannot tag every resource. One without the owner tag gets no tags until spec has some.
	Optional bool `yaml:"optional"`
	// AWS may refuse a key that holds a slash.
	NoSlash bool `yaml:"noSlash"`
	// A second place in spec that takes tags.
	Also string `yaml:"also"`
	// The resource's type, where tags are sent with one.
	ResourceType string `yaml:"resourceType"`
	// The operation that lists tags.
	Read *Binding `yaml:"read"`
	// The operation that sets tags.
	Add *Binding `yaml:"add"`
	// The operation that removes tags.
	Remove *Binding `yaml:"remove"`
}

// Lifecycle corrects what a kind's states mean.
type Lifecycle struct {
	// The kind has no states.
	None bool `yaml:"none"`
	// The status field that holds the state.
	State string `yaml:"state"`
	// The status field that says why.
	Cause string `yaml:"cause"`
	// States in which the resource is usable. A state in no list is busy.
	Ready []string `yaml:"ready"`
	// States in which the resource has failed.
	Failed []string `yaml:"failed"`
	// States in which the resource is being deleted.
	Deleting []string `yaml:"deleting"`
	// States in which the resource counts as absent.
	Gone []string `yaml:"gone"`
	// Failed states in which a deletion is pending and can be cancelled.
	Scheduled []string `yaml:"scheduled"`
	// The operation that cancels a scheduled deletion, and leaves the resource usable.
	Restore *Binding `yaml:"restore"`
	// Failed states that are final, and in which AWS lists the resource for a while and refuses its delete.
	Ended []string `yaml:"ended"`
	// Failed states in which the resource holds no data, so that its delete takes no final snapshot.
	NoSnapshot []string `yaml:"noSnapshot"`
	// The resource is read again after each write.
	OneAtATime bool `yaml:"oneAtATime"`
}

// Update is a step, a collection, or a further read of status.
type Update struct {
	// The operation that reads the fields. Alone, it fills more of status.
	Read *Binding `yaml:"read"`
	// States, besides ready ones, in which the update may run.
	During []string `yaml:"during"`
	// Fields of earlier updates. Nothing is sent until a read shows those updates complete.
	Needs []string `yaml:"needs"`
	// A field or item that AWS refuses holds up no other. Default: the step has rest, and does not replace.
	Separable *bool `yaml:"separable"`
	// AWS's word for the setting or the item, as in Put<noun>. It names the operations that are left out.
	Noun string `yaml:"noun"`

	// The top-level fields that one write sends.
	Step []string `yaml:"step"`
	// What messages call the step. Default: its first field.
	Name string `yaml:"name"`
	// The step also has each field that its write takes and that has no other update.
	Rest bool `yaml:"rest"`
	// Each field is a step of its own.
	Each bool `yaml:"each"`
	// The operation that writes the step.
	Write *Binding `yaml:"write"`
	// A second operation that follows each write, with the same values, once the resource has settled.
	Finish *Binding `yaml:"finish"`
	// The operation to call when all the step's fields have been removed.
	Delete *Binding `yaml:"delete"`
	// The write gets every field, not only the changed ones. Default: the operation starts with Put.
	Replaces *bool `yaml:"replaces"`
	// An empty object or list asks for delete even in a field that protects.
	DeleteWhenEmpty bool `yaml:"deleteWhenEmpty"`
	// An edit is still sent once the object is being deleted.
	WhileDeleting bool `yaml:"whileDeleting"`
	// AWS's values are not sent back for the fields that spec omits.
	Together bool `yaml:"together"`
	// The write gets only the values that change within an object, not the whole of it.
	OnlyChanged bool `yaml:"onlyChanged"`
	// Fields that every write needs. AWS's value is sent back where spec has none.
	Always []string `yaml:"always"`
	// Fields that only some writes need.
	Companions []Companions `yaml:"companions"`
	// Groups of fields that are sent together or not at all.
	Inseparable [][]string `yaml:"inseparable"`

	// The list, map or single value that AWS changes item by item.
	Collection string `yaml:"collection"`
	// The paths within an item that identify it. Default: the whole item.
	Key []string `yaml:"key"`
	// The operation that adds items.
	Add *Binding `yaml:"add"`
	// The operation that changes an item. Without one, the item is removed and added.
	Change *Binding `yaml:"change"`
	// The operation that removes items.
	Remove *Binding `yaml:"remove"`
	// For a map whose read lists only the keys: the operation that takes key and fills value.
	ReadItem *Binding `yaml:"readItem"`
	// The most items in one write. Default: 1.
	Batch int `yaml:"batch"`
	// Old items go before new ones come.
	RemoveFirst bool `yaml:"removeFirst"`
	// The map's keys are the same to AWS in any letter case.
	IgnoreKeyCase bool `yaml:"ignoreKeyCase"`
	// An omitted field means no items.
	GrantsAccess bool `yaml:"grantsAccess"`
	// Values by item field, for items that AWS owns and that are never removed.
	Keep map[string]string `yaml:"keep"`
	// When the items that spec never listed are someone else's, and stay: always, or while spec lists none.
	Shared string `yaml:"shared" jsonschema:"enum=always,enum=unlessListed"`
	// What to remove before the delete: all items, all once spec lists each, or those that refer to objects being deleted too.
	Drain string `yaml:"drain" jsonschema:"enum=all,enum=listed,enum=cycles"`
}

// Field adds a top-level field, or sets the policy of any.
type Field struct {
	// Adds a top-level field with the type and description of Operation.Member.
	From string `yaml:"from"`
	// Makes the added field a list or a map of its type.
	As string `yaml:"as" jsonschema:"enum=list,enum=map"`
	// Adds a top-level field that AWS has no member for.
	Type string `yaml:"type" jsonschema:"enum=string,enum=boolean,enum=integer,enum=secretTarget"`
	// The field's description.
	Doc string `yaml:"doc"`
	// What the string holds, which may then be written without quotes.
	Holds string `yaml:"holds" jsonschema:"enum=integer,enum=boolean"`
	// Whether the field must be set, if not as the model says.
	Required *bool `yaml:"required"`
	// How the resource behaves when its step's read finds nothing, if not as default says.
	Missing *Literal `yaml:"missing"`
	// A boolean sibling. This field switches it on, and counts as not set while it is off.
	EnabledBy string `yaml:"enabledBy"`
	// In a list item: AWS never fills it in, so a value that spec lacks is drift.
	OmittedIsNone bool `yaml:"omittedIsNone"`
	// The object switches something on by being there, even if all that it holds is false. It is removed whole.
	Switch bool `yaml:"switch"`
	// Fields of the same step that AWS refuses beside this one. While spec uses it, AWS's values for those are not sent.
	Excludes []string `yaml:"excludes"`
	// The field holds the permissions boundary, which an IAMRoleSelector may dictate.
	Boundary bool `yaml:"boundary"`
	// AWS does not report the field, so it is sent when it is edited. What lies around a nested one is still compared.
	WriteOnly bool `yaml:"writeOnly"`
	// Whether the value comes from a Secret.
	Secret *bool `yaml:"secret"`
	// Adds a sibling that takes the value from another object.
	Reference *Reference `yaml:"reference"`
	Policy    `yaml:",inline"`

	// Pos is set for an entry that was written for several fields or kinds.
	Pos Pos `yaml:"-"`
}

// Policy says how a value is compared and reset.
type Policy struct {
	// How to compare the text.
	Compare string `yaml:"compare"`
	// A hook that compares the text, instead of compare.
	Equal string `yaml:"equal"`
	// The list's order matters. Lists are otherwise compared as sets.
	Ordered bool `yaml:"ordered"`
	// The object is sent as written, not merged with what AWS has.
	Atomic bool `yaml:"atomic"`
	// The value stays out of status, Events and logs.
	Sensitive bool `yaml:"sensitive"`
	// AWS's value when none is set. It is sent when the field is removed.
	Default *Literal `yaml:"default"`
}

// Reference lets a field take its value from another object.
type Reference struct {
	// The target, as Kind or service/Kind.
	Kind string `yaml:"kind"`
	// The target's field. Default: arn.
	From string `yaml:"from"`
	// The name of the reference field.
	Name string `yaml:"name"`
	// The resource starts to use the target only while that is Ready.
	NeedsReady bool `yaml:"needsReady"`
	// The other kinds that the field can take. Each gets a reference field of its own.
	Or []Reference `yaml:"or"`
}

// Shape adjusts a nested type.
type Shape struct {
	// The Go type's name.
	Name string `yaml:"name"`
	// Members that get no field.
	Omit []string `yaml:"omit"`
	// Adjustments by member name.
	Members map[string]Member `yaml:"members"`
	// The description of each string field that the shape has no member for.
	Add map[string]string `yaml:"add"`
	// A shape with no members is typed as a map of strings, as in ACK. Its entries mean nothing.
	Map bool `yaml:"map"`
}

// Member adjusts one member of a nested type.
type Member struct {
	// The field's name.
	Name string `yaml:"name"`
	// The member's names in other shapes.
	Aliases []string `yaml:"aliases"`
	// The member is sensitive and never copied from AWS, so its field may be in status.
	Masked bool `yaml:"masked"`
	// Whether the value comes from a Secret.
	Secret *bool `yaml:"secret"`
	// Adds a sibling that takes the value from another object.
	Reference *Reference `yaml:"reference"`
	Policy    `yaml:",inline"`
}
