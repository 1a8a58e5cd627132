package parts

// Task says how to follow a write that AWS carries out in its own time. A write starts one by
// putting a new value in ID. No other write is sent until it has ended.
type Task struct {
	// ID, State and Cause lie in one top-level field of status, which Read fills again.
	ID, State, Cause Path
	// A state that neither list holds is a success.
	Running, Failed []string
	Read            *Binding
}
