package config

// Limit is a rate that AWS allows a group of operations, in each account and region.
type Limit struct {
	// Names of operations, in which * stands for any text.
	Operations []string `yaml:"operations"`
	// Calls a second.
	Rate float64 `yaml:"rate"`
	// How many calls may be sent at once after a pause.
	Burst int `yaml:"burst"`
	// Every operation has a bucket of its own. Otherwise they share one.
	Each bool `yaml:"each"`
}
