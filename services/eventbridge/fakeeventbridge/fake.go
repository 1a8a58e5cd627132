// Package fakeeventbridge is the fake of EventBridge that the tests run against. It corrects moto, and has the
// endpoints that moto lacks.
package fakeeventbridge

import (
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "eventbridge", SigningNames: []string{"events"}, Model: "eventbridge/2015-10-07",
	Errors: eventbridge.TypeRegistry,
}, eventbridge.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	moto *eventbridge.Client
	// FailEntries is the error code with which each entry of PutTargets and RemoveTargets fails; empty for none.
	FailEntries string

	// These are by name. The first two hold the settings that moto cannot change.
	buses     map[string]*bus
	archives  map[string]*eventbridge.UpdateArchiveInput
	endpoints map[string]*endpoint
	idsGiven  int
	// tags is by ARN, for the buses and rules that were made through the fake.
	tags map[string]map[string]string
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, moto: eventbridge.NewFromConfig(env.Moto), buses: map[string]*bus{"default": {}},
		archives: map[string]*eventbridge.UpdateArchiveInput{}, endpoints: map[string]*endpoint{},
		tags: map[string]map[string]string{},
	}
}

// updated returns what a text is after an update that keeps it if it is left out, and clears it if it is empty.
func updated(old, sent *string) *string {
	switch {
	case sent == nil:
		return old
	case *sent == "":
		return nil
	}
	return sent
}
