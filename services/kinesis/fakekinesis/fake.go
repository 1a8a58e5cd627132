// Package fakekinesis is the fake of Kinesis that the tests run against. It corrects moto, whose streams are
// never busy.
package fakekinesis

import (
	"github.com/aws/aws-sdk-go-v2/service/kinesis"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "kinesis", Model: "kinesis/2013-12-02", Errors: kinesis.TypeRegistry,
}, kinesis.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	moto *kinesis.Client
	// streams is by name.
	streams map[string]*stream
}

func newFake(env fake.Env) *Fake {
	return &Fake{Env: env, moto: kinesis.NewFromConfig(env.Moto), streams: map[string]*stream{}}
}
