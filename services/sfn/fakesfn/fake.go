// Package fakesfn is the fake of Step Functions that the tests run against. It corrects moto, and has the versions and
// aliases that moto lacks.
package fakesfn

import (
	"github.com/aws/aws-sdk-go-v2/service/sfn"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "sfn", SigningNames: []string{"states"}, Model: "states/2016-11-23", Errors: sfn.TypeRegistry,
}, sfn.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	moto *sfn.Client
	// machines is by ARN.
	machines map[string]*machine
}

func newFake(env fake.Env) *Fake {
	return &Fake{Env: env, moto: sfn.NewFromConfig(env.Moto), machines: map[string]*machine{}}
}
