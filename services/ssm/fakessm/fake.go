// Package fakessm is the fake of Systems Manager that the tests run against. It corrects moto's parameters
// and documents, and keeps patch baselines and resource data syncs itself.
package fakessm

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(
	fake.API{Name: "ssm", Model: "ssm/2014-11-06", Errors: sdk.TypeRegistry},
	sdk.NewFromConfig,
	newFake,
)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	moto *sdk.Client
	// parameters and syncs are by name, and baselines by id.
	parameters map[string]*parameter
	baselines  map[string]*baseline
	syncs      map[string]*types.ResourceDataSyncItem
	// isText says, by name, which documents are plain text.
	isText map[string]bool
	made   int
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, moto: sdk.NewFromConfig(env.Moto), parameters: map[string]*parameter{}, isText: map[string]bool{},
		baselines: map[string]*baseline{}, syncs: map[string]*types.ResourceDataSyncItem{},
	}
}
