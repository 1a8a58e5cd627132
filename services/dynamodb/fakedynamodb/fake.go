// Package fakedynamodb is the fake of DynamoDB that the tests run against.
package fakedynamodb

import (
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "dynamodb", Model: "dynamodb/2012-08-10", Errors: dynamodb.TypeRegistry, InMemory: true,
	Widened: map[string]string{"KeySchema": "API reference, CreateTable: a global index has up to 4 keys of each type"},
}, dynamodb.NewFromConfig, newFake)

// Assumed: how long each sort of work takes.
const (
	quickWork = 20 * time.Second
	slowWork  = 3 * time.Minute
	readLag   = 3 * time.Second
)

// Fake is the service in one account and region. A replica is only a part of its table here, and no table of its own.
type Fake struct {
	fake.Env
	tables       map[string]*table
	backups      []*backup
	globalTables map[string]*types.GlobalTableDescription
	// newRoles holds, by ARN, when DynamoDB comes to know of a role.
	newRoles      map[string]time.Time
	legacyRetired bool
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, tables: map[string]*table{}, globalTables: map[string]*types.GlobalTableDescription{},
		newRoles: map[string]time.Time{},
	}
}

// LearnOfRoleIn has a role stay unknown for a while. Any other is taken to exist.
func (f *Fake) LearnOfRoleIn(arn string, d time.Duration) { f.newRoles[arn] = f.In(d) }

func invalid(format string, args ...any) error {
	return fake.Errorf("ValidationException", format, args...)
}

// work is what is being done to a table, an index or a replica.
type work struct {
	state string
	until time.Time
}

func (f *Fake) begin(state string, takes time.Duration) work { return work{state, f.In(takes)} }

func (f *Fake) state(w work) string {
	if f.Passed(w.until) {
		return "ACTIVE"
	}
	return w.state
}

func (f *Fake) isGone(w work) bool { return w.state == "DELETING" && f.Passed(w.until) }

// lagging is a value that reads show late.
type lagging[T any] struct {
	value, earlier T
	shownAt        time.Time
}

func (l *lagging[T]) set(clock fake.Clock, value T) {
	l.earlier, l.value, l.shownAt = l.shown(clock), value, clock.In(readLag)
}

func (l *lagging[T]) shown(clock fake.Clock) T {
	if clock.Passed(l.shownAt) {
		return l.value
	}
	return l.earlier
}
