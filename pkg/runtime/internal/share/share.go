// Package share divides one kind's workers among accounts, so that an account that hangs holds up no other.
package share

import (
	"container/list"
	"sync"
)

// Pool turns away the jobs of an account that has its share of workers, and calls them back in turn.
type Pool[Job comparable] struct {
	limit, size int

	mutex    sync.Mutex
	busy     int
	accounts map[string]*usage
	waiting  map[Job]ticket
}

type usage struct {
	busy int
	// urgent and routine hold the waiting jobs, oldest first.
	urgent, routine list.List
}

type ticket struct {
	account string
	line    *list.List
	element *list.Element
}

// NewPool returns a pool in which one account runs at most limit jobs at once, with workers for so many such accounts.
func NewPool[Job comparable](limit, accounts int) *Pool[Job] {
	return &Pool[Job]{limit: limit, size: limit * accounts, accounts: map[string]*usage{}, waiting: map[Job]ticket{}}
}

// Size is the number of workers that the pool needs.
func (p *Pool[Job]) Size() int { return p.size }

// Enter reports whether the job may run now. If so, Leave must follow. If not, a later Leave returns it.
func (p *Pool[Job]) Enter(account string, job Job, urgent bool) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	u := p.accounts[account]
	if u == nil {
		u = &usage{}
		p.accounts[account] = u
	}
	line := &u.routine
	if urgent {
		line = &u.urgent
	}
	admitted := p.hasRoom(u, 0)
	if !admitted && p.waiting[job].line == line {
		return false // It keeps its turn.
	}
	if admitted {
		u.busy++
		p.busy++
	}
	p.drop(job)
	if !admitted {
		p.waiting[job] = ticket{account, line, line.PushBack(job)}
	}
	return admitted
}

// Leave ends a job, and returns the account's waiting jobs for which there is now room.
func (p *Pool[Job]) Leave(account string) []Job {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	u := p.accounts[account]
	u.busy--
	p.busy--
	var next []Job
	for _, line := range []*list.List{&u.urgent, &u.routine} {
		for line.Len() > 0 && p.hasRoom(u, len(next)) {
			job := line.Front().Value.(Job)
			p.drop(job)
			next = append(next, job)
		}
	}
	p.tidy(account)
	return next
}

// Forget drops a job that will not come back.
func (p *Pool[Job]) Forget(job Job) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.drop(job)
}

// hasRoom never lets an account hold more workers than are left free, so each that hangs takes fewer than the last.
func (p *Pool[Job]) hasRoom(u *usage, promised int) bool {
	held := u.busy + promised
	return held == 0 || held < p.limit && held < p.Size()-p.busy-promised
}

func (p *Pool[Job]) drop(job Job) {
	if t, ok := p.waiting[job]; ok {
		t.line.Remove(t.element)
		delete(p.waiting, job)
		p.tidy(t.account)
	}
}

func (p *Pool[Job]) tidy(account string) {
	if u := p.accounts[account]; u != nil && u.busy+u.urgent.Len()+u.routine.Len() == 0 {
		delete(p.accounts, account)
	}
}
