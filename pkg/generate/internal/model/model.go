// Package model reads an AWS service's API as one graph of operations and
// shapes, spelt and typed as aws-sdk-go-v2 has them.
package model

import "cmp"

// Service is the API of one AWS service.
type Service struct {
	// Package is the name of the SDK package, such as "sqs".
	Package string
	// Alias, if set, replaces Package as the service's Name.
	Alias string
	// ID is the model's serviceId.
	ID string
	// Title is the service's full name.
	Title string
	// ImportPath is that of the SDK package.
	ImportPath string
	// Global says that the service has one endpoint for all regions.
	Global bool
	// ARNNamespace is the signing name, or else the endpoint prefix.
	ARNNamespace string
	// PathStyle says that the SDK's Options has UsePathStyle.
	PathStyle bool
	// CBORSchema names the service in the SDK's package schemas, if its client speaks CBOR.
	CBORSchema string
	Operations map[string]*Operation
	// Shapes holds the named shapes of the SDK's types package, errors aside.
	Shapes map[string]*Shape
	// Errors holds every error of the service, sorted by name.
	Errors []Error
	// Waiters is sorted by name.
	Waiters []*Waiter
	// Resources is sorted by name. Only Smithy models have any, and not all of those.
	Resources []Resource
}

// Name is the service's name in Kubernetes: that of its controller, and the first label of its API group.
func (s *Service) Name() string { return cmp.Or(s.Alias, s.Package) }

// Resource is a thing whose life cycle the model states.
type Resource struct {
	Name string
	// Identifiers names the members that address one, its parents' included.
	Identifiers []string
	// Each is a key of Service.Operations, or empty. Create may be Smithy's put.
	Create, Read, Update, Delete, List string
}

// Operation is one method of the SDK's client.
type Operation struct {
	Name, Doc string
	// Input and Output are never nil. They are top-level structs named
	// <Name>Input and <Name>Output.
	Input, Output *Shape
	// Errors is sorted by name. It is empty for an operation newer than the
	// model unless the SDK lists errors by operation; Service.Errors has them all.
	Errors []Error
	// ErrorsUnknown is set where Errors is empty for that reason.
	ErrorsUnknown bool
	// Paging is nil unless the SDK has New<Name>Paginator.
	Paging *Paging
}

// Error is a failure that an operation declares.
type Error struct {
	// Name is the SDK's Go type name.
	Name string
	// Code is the code on the wire, or Name if none is given. A service that
	// has moved from the query protocol to JSON may answer with either.
	Code string
	// HTTPStatus is 0 if the model gives none.
	HTTPStatus int
}

// Paging names the members that carry the token from one page to the next.
type Paging struct {
	// InputToken is a member of the input. OutputToken is a member of the
	// output, or a dotted path to a nested one.
	InputToken, OutputToken string
}

// Waiter polls an operation until an acceptor matches.
type Waiter struct {
	Name, Operation string
	Acceptors       []Acceptor
}

// Acceptor is one rule of a waiter, as the model states it. Expected holds
// numbers and booleans as their JSON text.
type Acceptor struct {
	State, Matcher, Argument, Expected string
}
