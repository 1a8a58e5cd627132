// Package wire is the server's side of the AWS SDK: it turns a request into the SDK's input type, and an
// output or error into a reply. Shapes and codecs come from the SDK itself, by reflection on its client.
package wire

import (
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// API is one service's operations.
type API struct {
	client   reflect.Value
	protocol smithyhttp.ClientProtocol
	errors   *smithy.TypeRegistry
	// operations holds an *Operation by name. Most are never needed, and EC2 has hundreds.
	operations sync.Map
	routes     func() []route
	// itemNames is for an API with no schemas, which has no protocol either.
	itemNames map[string]string
}

// Operation is one operation of an API.
type Operation struct {
	Name string
	// Input and Output are pointers to the SDK's structs.
	Input, Output reflect.Type

	api    *API
	schema *smithy.OperationSchema
	// sample stands instead of schema where the SDK has none.
	sample *smithyhttp.Request
}

// NewAPI takes an SDK package's NewFromConfig and TypeRegistry.
func NewAPI[Client, Options any](
	newClient func(aws.Config, ...func(*Options)) *Client, errorTypes *smithy.TypeRegistry,
) *API {
	a := &API{errors: errorTypes}
	config := aws.Config{Region: "us-west-2", Credentials: aws.AnonymousCredentials{}}
	a.client = reflect.ValueOf(newClient(config, func(options *Options) {
		fields := reflect.ValueOf(options).Elem()
		protocol := fields.FieldByName("Protocol")
		a.protocol = protocol.Interface().(smithyhttp.ClientProtocol)
		protocol.Set(reflect.ValueOf(schemaCatcher{a.protocol}))
		extra := fields.FieldByName("APIOptions")
		extra.Set(reflect.Append(extra, reflect.ValueOf(stopAtSerializer)))
	}))
	a.routes = sync.OnceValue(a.listRoutes)
	return a
}

// Operation returns nil if the API has none of that name.
func (a *API) Operation(name string) *Operation {
	if known, ok := a.operations.Load(name); ok {
		return known.(*Operation)
	}
	method := a.client.MethodByName(name)
	if !method.IsValid() || method.Type().NumIn() != 3 {
		return nil
	}
	operation := &Operation{Name: name, Input: method.Type().In(1), Output: method.Type().Out(0), api: a}
	learn := operation.takeSchema
	if a.protocol == nil {
		learn = operation.takeSample
	}
	if !learn() {
		return nil
	}
	a.operations.Store(name, operation)
	return operation
}

func (o *Operation) takeSchema() bool {
	caught, ok := errors.AsType[caughtSchema](o.invoke(context.Background(), reflect.New(o.Input.Elem())))
	o.schema = caught.schema
	return ok
}

// CheckRequired runs the SDK's own check of an input's required members.
func (o *Operation) CheckRequired(input reflect.Value) error {
	ctx := context.WithValue(context.Background(), validating{}, true)
	if invalid, ok := errors.AsType[smithy.InvalidParamsError](o.invoke(ctx, input)); ok {
		return invalid
	}
	return nil
}

func (o *Operation) invoke(ctx context.Context, input reflect.Value) error {
	err, _ := o.api.client.MethodByName(o.Name).Call([]reflect.Value{reflect.ValueOf(ctx), input})[1].Interface().(error)
	return err
}

// The SDK shows an operation's schema only to its protocol. So a call is begun, and ended there.
type schemaCatcher struct{ smithyhttp.ClientProtocol }

type caughtSchema struct{ schema *smithy.OperationSchema }

func (caughtSchema) Error() string { return "the call was only made to learn its schema" }

func (schemaCatcher) SerializeRequest(
	_ context.Context, schema *smithy.OperationSchema, _ smithy.Serializable, _ *smithyhttp.Request,
) error {
	return caughtSchema{schema}
}

type validating struct{}

// stopAtSerializer leaves a call nothing to do but check its input, if asked to, and reach the protocol.
func stopAtSerializer(stack *middleware.Stack) error {
	validator, validates := stack.Initialize.Get("OperationInputValidation")
	serializer, _ := stack.Serialize.Get("OperationSerializer")
	stack.Initialize.Clear()
	stack.Serialize.Clear()
	return errors.Join(
		stack.Serialize.Add(serializer, middleware.After),
		stack.Initialize.Add(middleware.InitializeMiddlewareFunc("ValidateIfAsked", func(
			ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler,
		) (middleware.InitializeOutput, middleware.Metadata, error) {
			if validates && ctx.Value(validating{}) != nil {
				return validator.HandleInitialize(ctx, in, next)
			}
			return next.HandleInitialize(ctx, in)
		}), middleware.After))
}

// The protocols that need more than the SDK's codec.
const (
	queryProtocol = "awsQuery"
	ec2Protocol   = "ec2Query"
)

func (a *API) speaksForms() bool {
	return a.protocol.ID().Name == queryProtocol || a.protocol.ID().Name == ec2Protocol
}
