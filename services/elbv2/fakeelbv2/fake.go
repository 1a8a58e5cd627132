// Package fakeelbv2 is the fake of Elastic Load Balancing that the tests run against. It corrects moto, whose other
// services look target groups up.
package fakeelbv2

import (
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "elasticloadbalancingv2", SigningNames: []string{"elasticloadbalancing"},
	Model: "elasticloadbalancingv2/2015-12-01", Errors: elb.TypeRegistry,
}, elb.NewFromConfig, newFake)

// Fake is the service in one account and region. Its maps are by ARN.
type Fake struct {
	fake.Env
	moto       *elb.Client
	activeAt   map[string]time.Time
	targets    map[string][]target
	listeners  map[string]*listener
	transforms map[string][]types.RuleTransform
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, moto: elb.NewFromConfig(env.Moto), activeAt: map[string]time.Time{}, targets: map[string][]target{},
		listeners: map[string]*listener{}, transforms: map[string][]types.RuleTransform{},
	}
}

func invalid(message string) error { return fake.Errorf("ValidationError", "%s", message) }
