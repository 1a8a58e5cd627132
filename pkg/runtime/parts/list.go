package parts

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
)

// List says how to find all of a kind's resources, and what a manifest for one can leave out.
// Controllers never list: only a service's package inventory sets it.
type List struct {
	// Operation names the call in messages.
	Operation string
	Run       Lister
	// Parent, if set, is a spec field with a reference. Run is then called for each resource that it can refer to.
	Parent Path
	// NotFound lists the error codes that mean the parent has gone, or can have no such resources.
	NotFound []string
	// Usual holds the JSON of the values that AWS gives a field that is not set, besides its Default. In them,
	// ${account}, ${region}, ${partition}, ${arn} and a path such as ${spec.name} stand for the resource's values.
	// A text that ends in * stands for any that starts as it does.
	Usual map[Path][]string
	// Derived lists the fields that AWS fills in by itself, or that repeat another.
	Derived []Path
}

// Listed is one item of a list.
type Listed struct {
	// Fields names the resource, as the annotation adoption-fields would. Empty values don't count.
	Fields map[Path]string
	// ManagedBy says who made the resource and looks after it, if that is not the user.
	ManagedBy string
	// Unfit says why no object of the kind can have the resource. It is then not even read.
	Unfit string
	// Ignored is set for an item that is no resource at all.
	Ignored bool
	// Err is the failure of a call that this item alone needed.
	Err error
}

// ListRequest is what a list is told.
type ListRequest struct {
	Account, Region, Partition string
	// Parent is the value of the field that List.Parent names.
	Parent string
}

// ListCall is the input of one list, for SDK client C.
type ListCall[C any] struct {
	ListRequest
	Client *C
	// Config is what Client was made from.
	Config aws.Config
}

// Lister is a list whose client's type is hidden from the runtime. Make one with RunList.
type Lister func(context.Context, exchange.Client, ListRequest) ([]Listed, error)

// RunList adapts a typed list to the runtime. The list follows every page.
func RunList[C any](list func(context.Context, *ListCall[C]) ([]Listed, error)) Lister {
	return func(ctx context.Context, client exchange.Client, request ListRequest) ([]Listed, error) {
		typed, err := exchange.ClientAs[C](client)
		if err != nil {
			return nil, err
		}
		return list(ctx, &ListCall[C]{ListRequest: request, Client: typed, Config: client.Config})
	}
}

// RunListAcross is RunList for a list that must be told one of a field's values, such as a scope. It is run for each,
// as its Parent. The error codes in notFound mean that the region lacks that value.
func RunListAcross[C any](
	list func(context.Context, *ListCall[C]) ([]Listed, error), field Path, values []string, notFound ...string,
) Lister {
	return RunList(func(ctx context.Context, c *ListCall[C]) (all []Listed, _ error) {
		for _, c.Parent = range values {
			found, err := list(ctx, c)
			if err != nil && !HasCode(err, notFound...) {
				return nil, err
			}
			for _, listed := range found {
				listed.Fields[field] = c.Parent
			}
			all = append(all, found...)
		}
		return all, nil
	})
}

// WithLists returns the service with the lists of its kinds, which are given by the kinds' names.
func (s Service) WithLists(lists map[string]*List) Service {
	kinds := make([]*Kind, len(s.Kinds))
	for index, kind := range s.Kinds {
		kinds[index] = new(*kind)
		kinds[index].List = lists[kind.Name]
	}
	s.Kinds = kinds
	return s
}
