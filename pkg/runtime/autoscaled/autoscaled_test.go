package autoscaled

import (
	"errors"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func TestSettle(t *testing.T) {
	// Zero stands for a value that is not set.
	for name, test := range map[string]struct {
		desired, observed, wantObserved int32
		scaled, asks                    bool
		applied, wantApplied            int64
	}{
		"not in spec":                    {observed: 5, applied: 2, wantObserved: 5, wantApplied: 2},
		"an edit that has landed":        {desired: 3, observed: 3, applied: 2, wantObserved: 3, wantApplied: 3},
		"an edit that is yet to be sent": {desired: 3, observed: 5, applied: 2, wantObserved: 5, wantApplied: 2},
		"drift": {desired: 2, observed: 5, applied: 2, asks: true, wantObserved: 5,
			wantApplied: 2},
		"an autoscaler's change": {
			desired: 2, observed: 5, applied: 2, scaled: true, asks: true, wantObserved: 2, wantApplied: 2,
		},
		"scaled before it was adopted": {desired: 2, observed: 5, scaled: true, asks: true, wantObserved: 2,
			wantApplied: 2},
	} {
		observed, applied, asked := convert.NonZero(test.observed), convert.NonZero(test.applied), false
		err := Count{convert.NonZero(test.desired), &observed, &applied}.Settle(func() (bool, error) {
			asked = true
			return test.scaled, nil
		})
		if err != nil || asked != test.asks || *observed != test.wantObserved || *applied != test.wantApplied {
			t.Errorf("%s: observed %d, applied %d, asked %t, error %v", name, *observed, *applied, asked, err)
		}
	}
}

func TestAFailedQuestionFailsTheRead(t *testing.T) {
	failure := errors.New("throttled")
	count := Count{new(int32(2)), new(new(int32(5))), new(*int64)}
	if err := count.Settle(func() (bool, error) { return false, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v, want %v", err, failure)
	}
}
