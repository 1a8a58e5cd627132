package config

// Await is a refusal that only its message tells from a fault in spec.
type Await struct {
	// What the object waits for.
	What string `yaml:"what"`
	// The error's code.
	Code string `yaml:"code"`
	// Texts, of which the error's message contains one.
	Messages []string `yaml:"messages"`
}

// Companions lists the fields that AWS wants with a change to others.
type Companions struct {
	// Fields of the step. The rule applies to a write that gives any of them a value other than zero.
	When []string `yaml:"when"`
	// The fields that such a write takes too. AWS's value is sent back where spec has none.
	Send []string `yaml:"send"`
}
