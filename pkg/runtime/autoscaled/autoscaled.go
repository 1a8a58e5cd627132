// Package autoscaled lets a read's hook leave a count to an autoscaler, while an edit of spec is still sent.
package autoscaled

// Count is one number that both spec and an autoscaler may set.
type Count struct {
	// Desired is spec's value; nil if it has none.
	Desired *int32
	// Observed is the field of the observed spec that holds AWS's value.
	Observed **int32
	// Applied is a field of status, in which Settle keeps the last value of spec that AWS was seen to have.
	Applied **int64
}

// Settle makes the count look as spec has it if the difference is an autoscaler's work.
// It calls isScaled only when the count differs and has not been edited.
func (c Count) Settle(isScaled func() (bool, error)) error {
	if c.Desired == nil {
		return nil
	}
	if observed := *c.Observed; observed == nil || *observed != *c.Desired {
		if applied := *c.Applied; applied != nil && *applied != int64(*c.Desired) {
			return nil
		}
		if scaled, err := isScaled(); err != nil || !scaled {
			return err
		}
	}
	*c.Observed, *c.Applied = c.Desired, new(int64(*c.Desired))
	return nil
}
