package config

// Limit is a rate that AWS allows a group of operations, in each account and region.
type Limit struct {
	Operations []string `yaml:"operations"`
	Rate       float64  `yaml:"rate"`
	Burst      int      `yaml:"burst"`
	Each       bool     `yaml:"each"`
}
