package share

import (
	"fmt"
	"slices"
	"testing"
)

func fill(p *Pool[string], account string) (admitted int) {
	for p.Enter(account, fmt.Sprint(account, admitted), false) {
		admitted++
	}
	return admitted
}

func TestEachAccountThatHangsLeavesWorkersForTheNext(t *testing.T) {
	p := NewPool[string](16, 4)
	var got []int
	for _, account := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
		got = append(got, fill(p, account))
	}
	if want := []int{16, 16, 16, 8, 4, 2, 1, 1}; !slices.Equal(got, want) || p.Size() != 64 {
		t.Errorf("got %v of %d workers, want %v", got, p.Size(), want)
	}
}

func TestWaitingJobsAreCalledInTurnUrgentFirst(t *testing.T) {
	p := NewPool[string](1, 4)
	p.Enter("a", "running", false)
	for _, job := range []string{"first", "gone", "second", "edited", "first"} {
		if p.Enter("a", job, false) {
			t.Fatalf("%s was admitted beyond the limit", job)
		}
	}
	p.Enter("a", "edited", true)
	p.Forget("gone")
	for _, want := range []string{"edited", "first", "second"} {
		if got := p.Leave("a"); !slices.Equal(got, []string{want}) || !p.Enter("a", want, false) {
			t.Fatalf("called %q, want %s", got, want)
		}
	}
	if left := p.Leave("a"); len(left)+len(p.accounts)+len(p.waiting)+p.busy != 0 {
		t.Errorf("left over: %q, %+v", left, p)
	}
}

func TestATurnThatIsNotTakenPassesOn(t *testing.T) {
	p := NewPool[string](2, 4)
	for _, job := range []string{"1", "2", "3", "4", "5", "6"} {
		p.Enter("a", job, false)
	}
	p.Leave("a")
	if got := p.Leave("a"); !slices.Equal(got, []string{"4", "5"}) {
		t.Errorf("called %q", got)
	}
}

func TestAJobMayMoveToAnotherAccount(t *testing.T) {
	p := NewPool[string](1, 4)
	p.Enter("a", "running", false)
	p.Enter("a", "moving", false)
	if !p.Enter("b", "moving", false) || len(p.Leave("a")) > 0 {
		t.Error("the job still waits for its old account")
	}
}
