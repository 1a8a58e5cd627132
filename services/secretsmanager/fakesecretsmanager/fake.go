// Package fakesecretsmanager is the fake of Secrets Manager that the tests run against. It corrects moto.
package fakesecretsmanager

import (
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "secretsmanager", Model: "secretsmanager/2017-10-17", Errors: sdk.TypeRegistry,
}, sdk.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// MissingKey is a KMS key that exists in no region. All others are taken to.
	MissingKey string
	// UnreachableFunction is one that does not let Secrets Manager invoke it. All others are taken to.
	UnreachableFunction string

	moto *sdk.Client
	// replicas is by the secret's ARN.
	replicas map[string][]replica
	// nameFree holds when the name of a secret that was deleted by force can be used again.
	nameFree map[string]time.Time
	// rotations is by the secret's ARN.
	rotations map[string]*rotation
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, moto: sdk.NewFromConfig(env.Moto), replicas: map[string][]replica{}, nameFree: map[string]time.Time{},
		rotations: map[string]*rotation{},
	}
}
