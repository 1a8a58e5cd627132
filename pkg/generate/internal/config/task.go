package config

// Task says how to follow a write that AWS carries out in its own time.
type Task struct {
	ID      string   `yaml:"id"`
	State   string   `yaml:"state"`
	Cause   string   `yaml:"cause"`
	Running []string `yaml:"running"`
	Failed  []string `yaml:"failed"`
	Read    *Binding `yaml:"read"`
}
