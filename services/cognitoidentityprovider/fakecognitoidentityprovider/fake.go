// Package fakecognitoidentityprovider is the fake of Cognito's user pools that the tests run against. It does without
// moto, which cannot tag or rename a pool, forgets its sign-in attributes at an update, and resets nothing of a client.
package fakecognitoidentityprovider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	idp "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// Service defines the fake.
var Service = fake.Define(fake.API{
	Name: "cognitoidentityprovider", SigningNames: []string{"cognito-idp"}, Model: "cognito-idp/2016-04-18",
	Errors: idp.TypeRegistry, InMemory: true,
	Widened: map[string]string{"DomainType": "API reference, CreateUserPoolDomain: a custom domain is fully qualified"},
}, idp.NewFromConfig, newFake)

// pageSize is small, so that every search meets pages.
const pageSize = 2

// Fake is the service in one account and region.
type Fake struct {
	fake.Env
	// ParentsResolve is when the parents of custom domains get their A records.
	ParentsResolve time.Time

	pools []*pool
	// domains is by name.
	domains map[string]*domain
	serial  int
}

type pool struct {
	types.UserPoolType
	factors idp.SetUserPoolMfaConfigInput
	clients []*types.UserPoolClientType
}

func newFake(env fake.Env) *Fake { return &Fake{Env: env, domains: map[string]*domain{}} }

func (f *Fake) newID(prefix string) *string {
	f.serial++
	return new(fmt.Sprintf("%s%09d", prefix, f.serial))
}

// pool takes an id or an ARN.
func (f *Fake) pool(key *string) (*pool, error) {
	for _, p := range f.pools {
		if *p.Id == aws.ToString(key) || *p.Arn == aws.ToString(key) {
			return p, nil
		}
	}
	return nil, &types.ResourceNotFoundException{Message: new("User pool " + aws.ToString(key) + " does not exist.")}
}

func invalid(format string, args ...any) error {
	return &types.InvalidParameterException{Message: new(fmt.Sprintf(format, args...))}
}

func fill[T any](member **T, value T) {
	if *member == nil {
		*member = &value
	}
}

// byNames fills one of the SDK's structs from the members of another that have the same names.
func byNames[To, From any](from *From) (to To, err error) {
	text, err := json.Marshal(from)
	return to, errors.Join(err, json.Unmarshal(text, &to))
}

// TagResource adds to the tags that DescribeUserPool shows.
func (f *Fake) TagResource(
	_ context.Context, in *idp.TagResourceInput,
) (*idp.TagResourceOutput, error) {
	p, err := f.pool(in.ResourceArn)
	if err != nil {
		return nil, err
	}
	if p.UserPoolTags == nil {
		p.UserPoolTags = map[string]string{}
	}
	maps.Copy(p.UserPoolTags, in.Tags)
	return &idp.TagResourceOutput{}, nil
}

// UntagResource ignores keys that are not there.
func (f *Fake) UntagResource(
	_ context.Context, in *idp.UntagResourceInput,
) (*idp.UntagResourceOutput, error) {
	p, err := f.pool(in.ResourceArn)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(p.UserPoolTags, func(key, _ string) bool { return slices.Contains(in.TagKeys, key) })
	return &idp.UntagResourceOutput{}, nil
}
