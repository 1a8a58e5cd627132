// Package cluster is the Kubernetes side of one pass: it gives the engine an object's request, and stores and
// reports what comes of it. It needs only a client, so a whole pass can be tested with no API server.
package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/peers"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/store"
)

// Kind is what the objects of one kind share.
type Kind struct {
	request.Parser
	Client client.Client
	// Live asks the API server. Cache holds only what this instance watches.
	Live, Cache client.Reader
	Events      events.EventRecorder
	// WrongCRD, unless it is nil, says what the kind's CRD drops. It stops the objects that it affects.
	WrongCRD error
	// OlderCRD is set when the CRD drops the selectable fields. That stops nothing.
	OlderCRD bool

	listings peers.Listings
}

// Watched reads what an object depends on, and has it woken when that changes.
type Watched interface {
	// Restart forgets what the last pass depended on.
	Restart()
	Namespace(context.Context) (metav1.Object, error)
	Lookup(ctx context.Context, key refs.Key, plural string) refs.Target
	Secret(context.Context, types.NamespacedName) (*corev1.Secret, error)
	ConfigMap(context.Context, types.NamespacedName) (*corev1.ConfigMap, error)
	// Location is where Target will lead. It is called while the request is parsed, so it must not ask for that.
	Location(context.Context) (core.ResourceMetadata, error)
	Defaults(context.Context) (defaults.Values, error)
	// Referring returns the objects, of any service, that a deletion must wait for.
	Referring(context.Context) ([]refs.Key, error)
}

// Memory is what is kept of an object between passes. Only its own passes touch it.
type Memory struct {
	Store  store.Memory
	Engine engine.Memory
	// warned is the last warning given about annotations.
	warned string
}

// Object is one object during one pass. With a Target method, it is an engine.Cluster.
type Object struct {
	*Kind
	Watched
	Record *record.Record
	// Ending is set by Report.
	Ending Ending
	// GoingToo lists the objects that a deletion has found to be going with it. Partner names the other object of a handover.
	GoingToo []refs.Key
	Partner  string

	memory *Memory
	store  store.Store
	// generation is the one being worked on.
	generation int64
	// isNew is set if the object had no finalizer when the pass began.
	isNew bool

	request      *request.Request
	requestFault error
	target       remote.Target
	role         placement.Choice
}

// Open reads an object's record. If that fails it says so in an Event, since writing status would destroy what cannot be read.
func (k *Kind) Open(ctx context.Context, object *unstructured.Unstructured, watched Watched, memory *Memory) (*Object, error) {
	o := &Object{
		Kind: k, Watched: watched, memory: memory, generation: object.GetGeneration(), isNew: !record.IsFinalized(object),
		store: store.Store{
			Client: k.Client, Live: k.Live, Memory: &memory.Store, Kind: k.Kind, OlderCRD: k.OlderCRD, Object: object,
		},
	}
	var err error
	if o.Record, err = o.store.Load(); err != nil {
		o.announce(ctx, outcome.Warning(outcome.ReasonUnsupported, "%v", err))
	}
	return o, err
}

// Latest returns the latest version of the object that the pass has seen.
func (o *Object) Latest() *unstructured.Unstructured { return o.store.Object }

// Request implements engine.Cluster. It parses the object the first time that it is called.
func (o *Object) Request(ctx context.Context) (*request.Request, error) {
	if o.request == nil {
		o.Restart()
		o.request, o.requestFault = o.Parse(ctx, o, o.Latest(), o.Record)
		if o.isUnderWrongCRD() && (o.request.Deletion == nil || o.request.Deletion.RetainBecause == "") {
			// This comes before any other fault, which may be of the CRD's making.
			o.requestFault = outcome.Stop(outcome.Terminal, outcome.ReasonWrongCRD, "%v", o.WrongCRD)
			o.request.Substitutions = o.Record.Substitutions // New ones would come of a pruned spec, and be dropped.
		}
		warning := o.request.Warning()
		if warning != "" && warning != o.memory.warned {
			o.announce(ctx, outcome.Warning("UnknownAnnotation", "%s", warning))
		}
		o.memory.warned = warning
	}
	return o.request, o.requestFault
}

// Place notes where the pass works, and with which role, as far as that is known.
func (o *Object) Place(target remote.Target, role placement.Choice) { o.target, o.role = target, role }

// NewNamespace returns an empty Namespace to read into. Only its metadata is ever needed.
func NewNamespace() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}}
}

// LiveNamespace implements request.Cluster.
func (o *Object) LiveNamespace(ctx context.Context) (metav1.Object, error) {
	namespace := NewNamespace()
	return namespace, o.Live.Get(ctx, client.ObjectKey{Name: o.Latest().GetNamespace()}, namespace)
}

// CRDIsGoing implements request.Cluster.
func (o *Object) CRDIsGoing(ctx context.Context) (bool, error) {
	crd := &metav1.PartialObjectMetadata{
		TypeMeta: metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
	}
	err := o.Live.Get(ctx, client.ObjectKey{Name: o.Kind.Kind.Plural + "." + o.Service.Group()}, crd)
	return crd.DeletionTimestamp != nil, err
}

func (o *Object) deleting() bool { return o.Latest().GetDeletionTimestamp() != nil }
