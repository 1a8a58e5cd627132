// Package config reads generator.yaml, which corrects and adds to what the generator infers.
// docs/generator-yaml.md describes each key.
package config

import "time"

// Config is one service's generator.yaml. The zero Config leaves everything to inference.
type Config struct {
	// Kinds, when there are any, are the only kinds generated.
	Kinds map[string]Kind `yaml:"kinds"`
	// Shapes adjusts nested types wherever they appear, by their names in the SDK.
	Shapes map[string]Shape `yaml:"shapes"`
	// Limits lists the known rate limits. The first that covers an operation applies.
	Limits []Limit `yaml:"limits"`

	Pos Pos `yaml:"-"`
}

// Kind corrects one kind.
type Kind struct {
	Noun        string              `yaml:"noun"`
	Doc         string              `yaml:"doc"`
	Identity    []string            `yaml:"identity"`
	FoundBy     []string            `yaml:"foundBy"`
	Incarnation string              `yaml:"incarnation"`
	ARN         string              `yaml:"arn"`
	Consistency time.Duration       `yaml:"consistency"`
	Rename      map[string]string   `yaml:"rename"`
	Omit        []string            `yaml:"omit"`
	Attributes  *Attributes         `yaml:"attributes"`
	Input       map[string]string   `yaml:"input"`
	Immutable   []string            `yaml:"immutable"`
	Fields      map[string]Field    `yaml:"fields"`
	InUse       map[string]*Binding `yaml:"inUse"`
	Busy        []Activity          `yaml:"busy"`
	Coarse      []string            `yaml:"coarse"`
	Normalize   string              `yaml:"normalize"`

	Alternatives []Alternative     `yaml:"alternatives"`
	Pending      string            `yaml:"pending"`
	Annotations  map[string]string `yaml:"annotations"`

	Create *Binding `yaml:"create"`
	Find   *Binding `yaml:"find"`
	Read   *Binding `yaml:"read"`
	Delete *Binding `yaml:"delete"`
	List   string   `yaml:"list"`

	Tags      *Tags      `yaml:"tags"`
	Lifecycle *Lifecycle `yaml:"lifecycle"`
	Task      *Task      `yaml:"task"`
	Updates   []Update   `yaml:"updates"`

	Connection *Connection `yaml:"connection"`
}

// Alternative is another way to create, taken when spec sets one of the fields in When.
type Alternative struct {
	When   []string `yaml:"when"`
	Create *Binding `yaml:"create"`
}

// Activity says which states of a part of a resource mean that it is at work.
type Activity struct {
	What   string   `yaml:"what"`
	State  string   `yaml:"state"`
	Name   string   `yaml:"name"`
	States []string `yaml:"states"`
}

// Flag makes a boolean of a member's text.
type Flag struct {
	Member  string   `yaml:"member"`
	TrueFor []string `yaml:"trueFor"`
}

// Attributes spreads a map of strings over fields of their own.
type Attributes struct {
	Member string `yaml:"member"`
	// Spec lists the keys that users set, for a map whose keys the model does not list.
	Spec []string `yaml:"spec"`
	// Status lists the keys that AWS sets. The others go in spec.
	Status []string `yaml:"status"`
}

// Binding corrects one operation's field map. An operation's name alone is a Binding too.
type Binding struct {
	Operation string             `yaml:"operation"`
	Input     map[string]string  `yaml:"input"`
	Constants map[string]Literal `yaml:"constants"`
	Filters   map[string]string  `yaml:"filters"`
	Resource  string             `yaml:"resource"`
	Output    map[string]string  `yaml:"output"`
	Flags     map[string]Flag    `yaml:"flags"`
	NotFound  []string           `yaml:"notFound"`

	Hook   string   `yaml:"hook"`
	Before string   `yaml:"before"`
	After  string   `yaml:"after"`
	Covers []string `yaml:"covers"`
}

// Hooked reports whether hand-written code takes part.
func (b Binding) Hooked() bool { return b.Hook != "" || b.Before != "" || b.After != "" }

// Tags corrects how a kind is tagged.
type Tags struct {
	None   bool `yaml:"none"`
	Copied bool `yaml:"copied"`
	// NoSlash is set when AWS may refuse a key that holds a slash.
	NoSlash bool `yaml:"noSlash"`
	// Also is a second place in spec that takes tags.
	Also         string   `yaml:"also"`
	ResourceType string   `yaml:"resourceType"`
	Read         *Binding `yaml:"read"`
	Add          *Binding `yaml:"add"`
	Remove       *Binding `yaml:"remove"`
}

// Lifecycle corrects what a kind's states mean.
type Lifecycle struct {
	None       bool     `yaml:"none"`
	State      string   `yaml:"state"`
	Cause      string   `yaml:"cause"`
	Ready      []string `yaml:"ready"`
	Failed     []string `yaml:"failed"`
	Deleting   []string `yaml:"deleting"`
	Gone       []string `yaml:"gone"`
	Scheduled  []string `yaml:"scheduled"`
	OneAtATime bool     `yaml:"oneAtATime"`
}

// Update is a step, a collection, or a further read of status.
type Update struct {
	Read   *Binding `yaml:"read"`
	During []string `yaml:"during"`

	Step            []string `yaml:"step"`
	Write           *Binding `yaml:"write"`
	Delete          *Binding `yaml:"delete"`
	Replaces        *bool    `yaml:"replaces"`
	DeleteWhenEmpty bool     `yaml:"deleteWhenEmpty"`
	WhileDeleting   bool     `yaml:"whileDeleting"`
	Together        bool     `yaml:"together"`
	Always          []string `yaml:"always"`

	Collection   string            `yaml:"collection"`
	Key          []string          `yaml:"key"`
	Add          *Binding          `yaml:"add"`
	Change       *Binding          `yaml:"change"`
	Remove       *Binding          `yaml:"remove"`
	ReadItem     *Binding          `yaml:"readItem"`
	Batch        int               `yaml:"batch"`
	RemoveFirst  bool              `yaml:"removeFirst"`
	GrantsAccess bool              `yaml:"grantsAccess"`
	Keep         map[string]string `yaml:"keep"`
	Drain        string            `yaml:"drain"`
}

// Field adds a top-level field, or sets the policy of any.
type Field struct {
	From          string     `yaml:"from"`
	As            string     `yaml:"as"`
	Type          string     `yaml:"type"`
	Doc           string     `yaml:"doc"`
	Holds         string     `yaml:"holds"`
	Required      *bool      `yaml:"required"`
	Missing       *Literal   `yaml:"missing"`
	EnabledBy     string     `yaml:"enabledBy"`
	OmittedIsNone bool       `yaml:"omittedIsNone"`
	WriteOnly     bool       `yaml:"writeOnly"`
	Secret        *bool      `yaml:"secret"`
	Reference     *Reference `yaml:"reference"`
	Policy        `yaml:",inline"`
}

// Policy says how a value is compared and reset.
type Policy struct {
	Compare   string   `yaml:"compare"`
	Equal     string   `yaml:"equal"`
	Ordered   bool     `yaml:"ordered"`
	Atomic    bool     `yaml:"atomic"`
	Sensitive bool     `yaml:"sensitive"`
	Default   *Literal `yaml:"default"`
}

// Reference lets a field take its value from another object.
type Reference struct {
	// Kind is "Kind", or "service/Kind".
	Kind string `yaml:"kind"`
	From string `yaml:"from"`
	Name string `yaml:"name"`
}

// Shape adjusts a nested type.
type Shape struct {
	Name    string            `yaml:"name"`
	Omit    []string          `yaml:"omit"`
	Members map[string]Member `yaml:"members"`
	// Add gives the description of each string field that the shape has no member for.
	Add map[string]string `yaml:"add"`
}

// Member adjusts one member of a nested type.
type Member struct {
	Name      string     `yaml:"name"`
	Aliases   []string   `yaml:"aliases"`
	Masked    bool       `yaml:"masked"`
	Secret    *bool      `yaml:"secret"`
	Reference *Reference `yaml:"reference"`
	Policy    `yaml:",inline"`
}
