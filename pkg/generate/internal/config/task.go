package config

// Task says how to follow a write that AWS carries out in its own time.
type Task struct {
	// The path of the task's id, within one field of status.
	ID string `yaml:"id"`
	// The path of the task's state.
	State string `yaml:"state"`
	// The path of the reason for a failure.
	Cause string `yaml:"cause"`
	// States in which the task is at work.
	Running []string `yaml:"running"`
	// States in which the task has failed. Any other is success.
	Failed []string `yaml:"failed"`
	// The operation that reads the task.
	Read *Binding `yaml:"read"`
}
