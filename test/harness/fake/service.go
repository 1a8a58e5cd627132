// Package fake runs fakes of AWS services that are typed on the SDK's inputs and outputs.
//
// A fake is a struct with a method for each operation that it answers, with the SDK client's signature less the options:
//
//	func (f *Fake) CreateQueue(ctx context.Context, in *sqs.CreateQueueInput) (*sqs.CreateQueueOutput, error)
//
// Every request is first checked against the API model. The operations that a fake lacks go to moto.
package fake

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/constraints"
	"github.com/ackord/ackord/test/harness/wire"
)

// API says which service a fake stands for.
type API struct {
	// Name is the SDK's package. SigningNames are the service's names in a signature, if not just Name.
	Name         string
	SigningNames []string
	// Model is the folder of the service's model in aws-sdk-go v1, such as "sqs/2012-11-05".
	Model string
	// Widened names the model's shapes that AWS has since let hold more, each with the source that says so.
	Widened map[string]string
	// Errors is the SDK package's TypeRegistry.
	Errors *smithy.TypeRegistry
	// ItemNames stands instead of Errors for a REST-XML package that has no schemas. See wire.NewPlainXML.
	ItemNames map[string]string
	// Global gives an account one fake for all regions.
	Global bool
	// InMemory keeps every call from moto. An operation that the fake lacks fails.
	InMemory bool
}

// Service is a fake's definition. Each account and region gets a fake of its own from it.
type Service struct {
	API
	wire     func() *wire.API
	model    func() (*constraints.Model, error)
	fakeType reflect.Type
	newFake  func(Env) reflect.Value
}

// Interceptor is a fake that sees each call before it is decoded. It is for a second API under the same signing name.
type Interceptor interface {
	Intercept(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply
}

// Define takes the SDK package's NewFromConfig, and a function that makes an empty fake.
func Define[Client, Options, Fake any](
	api API, newClient func(aws.Config, ...func(*Options)) *Client, newFake func(Env) *Fake,
) *Service {
	if api.SigningNames == nil {
		api.SigningNames = []string{api.Name}
	}
	s := &Service{
		API: api, fakeType: reflect.TypeFor[*Fake](),
		wire:    sync.OnceValue(func() *wire.API { return wire.NewAPI(newClient, api.Errors) }),
		newFake: func(env Env) reflect.Value { return reflect.ValueOf(newFake(env)) },
		model: sync.OnceValues(func() (*constraints.Model, error) {
			return constraints.Load(api.Model, slices.Collect(maps.Keys(api.Widened)))
		}),
	}
	if api.ItemNames != nil {
		s.wire = sync.OnceValue(func() *wire.API { return wire.NewPlainXML(newClient, api.ItemNames) })
	}
	// A misspelt method would leave its operation to moto, unnoticed.
	for _, name := range s.Operations() {
		own, _ := s.fakeType.MethodByName(name)
		sdk, known := reflect.TypeFor[*Client]().MethodByName(name)
		if !known || own.Type.In(2) != sdk.Type.In(2) || own.Type.NumOut() != 2 || own.Type.Out(0) != sdk.Type.Out(0) {
			panic(fmt.Sprintf("the method %s of the %s fake is not that of an SDK operation", name, api.Name))
		}
	}
	return s
}

// Operations lists those that the fake has a method for.
func (s *Service) Operations() []string {
	var names []string
	for method := range s.fakeType.Methods() {
		if t := method.Type; t.NumIn() == 3 && t.In(1) == reflect.TypeFor[context.Context]() &&
			strings.HasSuffix(t.In(2).String(), "Input") {
			names = append(names, method.Name)
		}
	}
	return names
}

// operationOf returns nil for a call that is not of the SDK's API.
func (s *Service) operationOf(call *awsproxy.Call) *wire.Operation {
	if call.IsREST() {
		return s.wire().Route(call.Method, call.URL)
	}
	return s.wire().Operation(call.Operation)
}
