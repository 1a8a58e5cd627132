package throttle

import "context"

type routineKey struct{}

// Routine marks the calls of a re-check, which let others go first until promote is called.
// An edit cannot be acted on before its object's re-check has ended.
func Routine(ctx context.Context) (_ context.Context, promote func()) {
	lasts, promote := context.WithCancel(context.Background())
	return context.WithValue(ctx, routineKey{}, lasts), promote
}

// IsRoutine reports whether ctx came from Routine.
func IsRoutine(ctx context.Context) bool { return ctx.Value(routineKey{}) != nil }

// whileRoutine runs a wait of a re-check. It returns false if ctx is of none, or it is promoted first.
func whileRoutine(ctx context.Context, wait func(context.Context) error) (bool, error) {
	lasts, ok := ctx.Value(routineKey{}).(context.Context)
	if !ok || lasts.Err() != nil {
		return false, nil
	}
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(lasts, cancel)()
	if err := wait(waiting); err == nil || lasts.Err() == nil {
		return true, err
	}
	return false, nil
}
