package cluster

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// Roles chooses an object's role.
type Roles interface {
	Choose(context.Context, refs.Key, placement.Subject, placement.Freshness) (placement.Choice, error)
}

// ChoosePlace returns the region, endpoint and role that the object and its namespace ask for.
func (o *Object) ChoosePlace(ctx context.Context, roles Roles) (place account.Place, role placement.Choice, err error) {
	readNamespace, freshness := o.Namespace, placement.Watched
	if !o.Record.Pinned() {
		// A cache may lack an edit made just before the object, and the first choice is for good.
		readNamespace, freshness = o.LiveNamespace, placement.Live
	}
	namespace, err := readNamespace(ctx)
	if err != nil {
		return place, role, err
	}
	object, subject, global := o.Latest(), o.Subject(namespace), o.Service.Global
	key := refs.Key{Service: o.Service.Name, Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName()}
	if role, err = roles.Choose(ctx, key, subject, freshness); err != nil {
		return place, placement.Choice{}, err
	}
	place.Role = role.Role
	if place.Endpoint, err = subject.Endpoint(o.Options.AllowedEndpoints); err != nil {
		return place, role, err
	}
	if pinned := o.Record.Location.Region; o.deleting() && o.Record.Pinned() && (pinned != "" || global) {
		// The resource is where it was made, whatever the annotations have come to say.
		place.Region = pinned
	} else {
		place.Region, err = subject.Region(o.Options.Region)
		err = errors.Join(subject.CheckAnnotations(), err)
	}
	if global {
		place.Region = o.Options.Region
	} else if err == nil {
		err = role.CheckRegion(place.Region)
	}
	return place, role, err
}

// Subject returns what the choice of a place goes by.
func (o *Object) Subject(namespace metav1.Object) placement.Subject {
	return placement.Subject{Kind: o.Latest().GroupVersionKind(), Object: o.Latest(), Namespace: namespace}
}
