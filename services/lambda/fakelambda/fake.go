// Package fakelambda is the fake of Lambda that the tests run against. It keeps the whole service in memory.
package fakelambda

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "lambda", Model: "lambda/2015-03-31", Errors: lambda.TypeRegistry, InMemory: true,
	Widened: map[string]string{
		"FunctionArn": "API reference, TagResource: mappings and code signing configs take tags too",
	},
}, lambda.NewFromConfig, newFake)

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// LeaveToMoto sends every call to moto, for a second opinion.
	LeaveToMoto bool
	// FullSubnet has no address left, which Lambda finds out only after it has accepted a write.
	FullSubnet string
	// CrashingVersion is a version number whose code fails as it starts.
	CrashingVersion string
	// BrokenPackage is an S3 key whose archive Lambda accepts, and then fails to deploy.
	BrokenPackage string
	// Missing is an S3 key, an image, an event source or an access point that is not there yet.
	Missing string
	// Replicated is the name of a function that CloudFront has copied to its edges.
	Replicated string
	// NoCodeSigning makes the region one that lacks the feature.
	NoCodeSigning bool
	// RoleSpreadsAt is when EC2 learns of the execution roles' rights, which Lambda needs after it has accepted a create.
	RoleSpreadsAt time.Time
	// DeniedKey is a key with which the caller may not decrypt.
	DeniedKey string
	// SizeLimit is the most bytes that a function and its layers may have.
	SizeLimit int64
	// ConcurrentUpdates is how many of the next changes to a policy meet someone else's write.
	ConcurrentUpdates int

	functions map[string]*function
	mappings  map[string]*mapping
	layers    map[string]*lambda.GetLayerVersionByArnOutput
	signing   map[string]*types.CodeSigningConfig
	tags      map[string]map[string]string
	// published counts the versions of each function and layer, by its ARN.
	published map[string]int64
}

func newFake(env fake.Env) *Fake {
	return &Fake{
		Env: env, functions: map[string]*function{}, mappings: map[string]*mapping{},
		layers: map[string]*lambda.GetLayerVersionByArnOutput{}, signing: map[string]*types.CodeSigningConfig{},
		tags: map[string]map[string]string{}, published: map[string]int64{}, SizeLimit: 262_144_000,
	}
}

// Intercept implements fake.Interceptor.
func (f *Fake) Intercept(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
	if f.LeaveToMoto {
		return f.ToMoto(call)
	}
	return next(call)
}

func invalid(format string, args ...any) error {
	return &types.InvalidParameterValueException{Message: new(fmt.Sprintf(format, args...))}
}

func notFound(format string, args ...any) error {
	return &types.ResourceNotFoundException{Message: new(fmt.Sprintf(format, args...))}
}

func conflict(format string, args ...any) error {
	return &types.ResourceConflictException{Message: new(fmt.Sprintf(format, args...))}
}

var errNoResource = notFound("The resource you requested does not exist.")

func newID() string { return strings.ToLower(rand.Text()) }

func (f *Fake) timestamp() *string { return new(f.Now().UTC().Format("2006-01-02T15:04:05.000-0700")) }

// recast copies the members that two of the SDK's types have in common.
func recast[To, From any](from From) (*To, error) {
	text, err := json.Marshal(from)
	if err != nil {
		return nil, err
	}
	to := new(To)
	return to, json.Unmarshal(text, to)
}

// listOr returns the list that a request gave, even if it is empty, or else the one that was there.
func listOr[T any](given, kept []T) []T {
	if given != nil {
		return given
	}
	return kept
}

func inKeyOrder[T any](items map[string]T) []T {
	var list []T
	for _, key := range slices.Sorted(maps.Keys(items)) {
		list = append(list, items[key])
	}
	return list
}

// reordered shows a set in another order than it was given in.
// Assumed: Lambda promises no order for sets.
func reordered[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}
