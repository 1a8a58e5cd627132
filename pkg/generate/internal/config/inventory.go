package config

// Inventory says how ackord finds all of a kind's resources, and what their manifests leave out.
type Inventory struct {
	// The operation that lists the resources. Its output names each by the identity, the handles or the ARN.
	List *Binding `yaml:"list"`
	// By path, the values that AWS gives a field that is not set, besides its default.
	Usual map[string][]Literal `yaml:"usual"`
	// Fields that AWS fills in by itself, or that repeat another.
	Derived []string `yaml:"derived"`
}

// Clone returns a copy that inference can add to without changing the original. That of nil is empty.
func (i *Inventory) Clone() *Inventory {
	if i == nil {
		return &Inventory{}
	}
	return &Inventory{List: i.List.clone(), Usual: i.Usual, Derived: i.Derived}
}
