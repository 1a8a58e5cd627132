package engine

import (
	"maps"
	"sync"
	"time"
)

// claims keeps two objects from creating one name at once. Each could read it as absent, and
// some creates succeed on a resource that exists.
type claims struct {
	mutex sync.Mutex
	held  map[string]claim
	swept time.Time
}

type claim struct {
	owner string
	// until is zero while the create is in flight.
	until time.Time
}

func (c claim) expired(now time.Time) bool { return !c.until.IsZero() && now.After(c.until) }

// take claims a name, or returns who holds it. A claim counts if it was live at readAt, since
// the read that showed the name absent may then have been too early.
func (c *claims) take(name, owner string, readAt time.Time) (holder string, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if other, found := c.held[name]; found && other.owner != owner && !other.expired(readAt) {
		return other.owner, false
	}
	if c.held == nil {
		c.held = map[string]claim{}
	}
	if longAgo := readAt.Add(-time.Hour); c.swept.Before(longAgo) {
		maps.DeleteFunc(c.held, func(_ string, old claim) bool { return old.expired(longAgo) })
		c.swept = readAt
	}
	c.held[name] = claim{owner: owner}
	return owner, true
}

// expire sets when an owner's claim ends.
func (c *claims) expire(name, owner string, until time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.held[name].owner == owner {
		c.held[name] = claim{owner: owner, until: until}
	}
}
