package config

// Inventory says how ackord finds all of a kind's resources, and what their manifests leave out.
type Inventory struct {
	// The operation that lists the resources. Its output names each by the identity, the handles or the ARN.
	List *Binding `yaml:"list"`
	// The items of the list that import passes over.
	Skip []Skip `yaml:"skip"`
	// By path, the values that AWS gives a field that is not set, besides its default.
	Usual map[string][]Literal `yaml:"usual"`
	// Fields that AWS fills in by itself, or that repeat another.
	Derived []string `yaml:"derived"`
}

// Skip picks out items of a list, and says in one of three ways why they are passed over.
type Skip struct {
	// The member of an item to go by: a text or a boolean.
	Member string `yaml:"member"`
	// The texts that pick an item, each of which may end in *. Default: any value but "" and false.
	Is []string `yaml:"is"`
	// Who looks after the resource. ${value} stands for the member's text.
	ManagedBy string `yaml:"managedBy"`
	// Why no object can have the resource. ${value} stands for the member's text.
	Unfit string `yaml:"unfit"`
	// The item is no resource at all.
	Ignored bool `yaml:"ignored"`
}

// Clone returns a copy that inference can add to without changing the original. That of nil is empty.
func (i *Inventory) Clone() *Inventory {
	if i == nil {
		return &Inventory{}
	}
	return &Inventory{List: i.List.clone(), Skip: i.Skip, Usual: i.Usual, Derived: i.Derived}
}
