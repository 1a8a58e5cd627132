package engine_test

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/peers"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	group     = "test.services.k8s.aws"
	namespace = "team"
)

// object is a Kubernetes object, and what the controller's process remembers of it. Its passes use
// the real parser, record format and search for peers; only the writes to Kubernetes are modelled.
type object struct {
	w         *world
	name, uid string
	// line is what the user knows the object as, whatever it is renamed to or restored as.
	line        string
	desired     tree.Value
	tags        map[string]string
	annotations map[string]string
	everSet     map[tree.Path]bool
	policy      gate.Policy
	referrers   []string
	last        engine.Result

	deleting, finalized, gone bool
	// wasSynced is set once the object has had a resource, and askedForNew until the one that it asked for is synced.
	wasSynced, askedForNew bool
	// unchecked is set by a test in which AWS rightly keeps more than spec says.
	unchecked bool
	deletedAt time.Time
	status    tree.Value
	// read saves decoding status again until it changes.
	read *record.Record

	memory  engine.Memory
	unsaved *record.Record
	// ofOtherKind names an object of the same name that has the resource.
	ofOtherKind string
	// working is the record of the pass under way.
	working *record.Record
}

func (o *object) owner() string { return tags.Owner(o.w.clusterID, namespace, o.name) }

// annotate takes pairs of name and value. An empty value removes the annotation.
func (o *object) annotate(pairs ...string) {
	o.read = nil
	for pair := range slices.Chunk(pairs, 2) {
		if o.annotations[pair[0]] = pair[1]; pair[1] == "" {
			delete(o.annotations, pair[0])
		}
	}
}

func (o *object) stored() *unstructured.Unstructured {
	whole := o.desired.WithField("status", o.status)
	for key, value := range o.tags {
		whole = whole.With("spec.tags", whole.Get("spec.tags").WithField(key, tree.String(value)))
	}
	whole = whole.WithField("apiVersion", tree.String(group+"/v1alpha1")).WithField("kind", tree.String("Widget"))
	stored := &unstructured.Unstructured{}
	if err := stored.UnmarshalJSON([]byte(whole.JSON())); err != nil {
		o.w.failf("storing %s: %v", o.name, err)
	}
	stored.SetNamespace(namespace)
	stored.SetName(o.name)
	stored.SetUID(types.UID(o.uid))
	stored.SetAnnotations(o.annotations)
	if o.finalized {
		stored.SetFinalizers([]string{record.Finalizer(stored.GroupVersionKind())})
	}
	if o.deleting {
		o.deletedAt = cmp.Or(o.deletedAt, o.w.now)
		stored.SetDeletionTimestamp(new(metav1.NewTime(o.deletedAt)))
	}
	return stored
}

// record returns what is stored. It must not be changed.
func (o *object) record() *record.Record {
	if o.read == nil {
		o.read = o.readRecord()
	}
	return o.read
}

func (o *object) readRecord() *record.Record {
	rec, err := record.Read(o.stored(), o.w.kind)
	if err != nil {
		o.w.failf("reading the record of %s: %v", o.name, err)
	}
	return rec
}

// pass is one reconciliation.
func (w *world) pass(o *object) {
	defer func() {
		if cause := recover(); cause == (crash{}) {
			w.restart()
		} else if cause != nil {
			panic(cause)
		}
	}()
	w.logf("%s is reconciled", o.name)
	w.current, o.last = o, engine.Result{Outcome: outcome.Outcome{Phase: outcome.Progressing}}
	w.maintain()
	w.noteHeirs(o)
	if o.deleting && !o.finalized {
		o.Report(context.Background(), engine.Result{Outcome: outcome.Outcome{Phase: outcome.Released}})
		return
	}
	if o.working = o.unsaved; o.working == nil {
		o.working = o.readRecord()
	}
	w.engine.Run(context.Background(), o, o.working, &o.memory)
}

func (w *world) parser() request.Parser {
	return request.Parser{
		Service: parts.Service{Name: "test", Kinds: []*parts.Kind{w.kind}}, Kind: w.kind, ClusterID: w.clusterID,
		Options: &options.Options{DeletionPolicy: "delete"},
	}
}

func (o *object) Request(ctx context.Context) (*request.Request, error) {
	return o.w.parser().Parse(ctx, plainCluster{}, o.stored(), o.working)
}

func (o *object) Target(context.Context) (remote.Target, error) {
	return remote.Target{Account: "111122223333", Region: o.w.region, Session: session{o.w.reserve}}, nil
}

func (o *object) Policy() gate.Policy { return o.policy }

func (o *object) peers() peers.Peers {
	return peers.Peers{Parser: o.w.parser(), Live: lister{w: o.w}, Cache: lister{w: o.w}, Listings: &peers.Listings{}, Self: o.stored()}
}

func (o *object) Holder(ctx context.Context, resource identity.Resource) (string, error) {
	return o.peers().Holder(ctx, resource)
}

func (o *object) HolderOfOtherKind(context.Context, identity.Resource) (string, error) {
	return o.ofOtherKind, nil
}

func (o *object) Predecessor(ctx context.Context, resource identity.Resource) (*identity.Predecessor, error) {
	return o.peers().Predecessor(ctx, resource)
}

func (o *object) Namesakes(ctx context.Context, desired tree.Value) ([]*record.Record, error) {
	return o.peers().Namesakes(ctx, desired)
}

func (o *object) Heir(ctx context.Context, rec *record.Record) (*identity.Heir, error) {
	return o.peers().Heir(ctx, rec)
}

func (o *object) Referrers(context.Context) ([]string, error) { return o.referrers, nil }

func (*object) Leaving(context.Context) ([]string, error) { return nil, nil }

func (o *object) Report(_ context.Context, result engine.Result) {
	o.last = result
	o.w.logf("    => %s %s", result.Reason, result.Message)
	switch result.Phase {
	case outcome.Released:
		o.w.checkReleased(o)
		o.gone = o.save("the release", func() {}) == nil
		return
	case outcome.Synced:
		if o.annotations[annotation.ReadOnly] == "" && !o.unchecked {
			o.w.checkSynced(o)
		}
	}
	rec := o.working
	o.unsaved = rec
	if rec.MayExist() && !o.deleting {
		_ = o.save("the annotation", func() { o.keepAnnotations(rec) }) // The next pass saves it again.
	}
	if o.save("status", func() { o.keepStatus(rec) }) == nil {
		o.unsaved = nil
	}
}

func (o *object) keepAnnotations(rec *record.Record) {
	o.finalized, o.read = true, nil
	maps.Copy(o.annotations, rec.Write().Annotations)
}

func (o *object) keepStatus(rec *record.Record) {
	conditions := tree.List()
	if rec.HasAdopted() {
		conditions = tree.MustParse(`[{"type": "ACK.Adopted", "status": "True"}]`)
	}
	o.status, o.read = tree.Object().WithField("conditions", conditions), nil
	written := rec.Write().Status
	for _, name := range written.Keys() {
		o.status = o.status.WithField(name, written.Field(name))
	}
}

// save is a write to Kubernetes, which may fail before or after it lands.
func (o *object) save(what string, apply func()) error {
	o.w.mayCrash("before saving " + what)
	failed := o.w.chance(0.06)
	if !failed || o.w.chance(0.3) {
		apply()
	}
	o.w.mayCrash("after saving " + what)
	if failed {
		o.w.logf("    saving %s fails", what)
		return outcome.KubernetesError("saving "+what, errors.New("the API server is away"))
	}
	return nil
}

func (o *object) SaveApplied(_ context.Context, rec *record.Record) error {
	return o.save("the record", func() {
		if o.keepAnnotations(rec); rec.Applied.Doubts(record.Applied{}) && rec.Applied.Doubts(o.record().Applied) {
			o.keepStatus(rec)
		}
	})
}

func (o *object) SaveIntent(_ context.Context, rec *record.Record) error {
	return o.save("intent", func() { o.keepStatus(rec) })
}

func (o *object) SaveAdoption(_ context.Context, rec *record.Record, changes map[tree.Path]tree.Value) error {
	return o.save("the adoption", func() {
		o.read = nil
		maps.Copy(o.annotations, rec.Write().Annotations)
		for path, value := range changes {
			if path != "spec.tags" {
				o.desired = o.desired.With(path, value)
				continue
			}
			o.tags = map[string]string{}
			for _, key := range value.Keys() {
				o.tags[key] = value.Field(key).Text()
			}
		}
	})
}

// plainCluster has a namespace with no annotations, and nothing to refer to.
type plainCluster struct{ request.Cluster }

func (plainCluster) Namespace(context.Context) (metav1.Object, error) {
	return &metav1.ObjectMeta{}, nil
}
func (plainCluster) LiveNamespace(context.Context) (metav1.Object, error) {
	return &metav1.ObjectMeta{}, nil
}
func (plainCluster) CRDIsGoing(context.Context) (bool, error) { return false, nil }

// lister lists the objects that have not gone.
type lister struct {
	client.Reader
	w *world
}

func (l lister) List(_ context.Context, into client.ObjectList, _ ...client.ListOption) error {
	list := into.(*unstructured.UnstructuredList)
	for _, o := range l.w.objects {
		if !o.gone && (o.finalized || !o.deleting) {
			list.Items = append(list.Items, *o.stored())
		}
	}
	return nil
}

func (*object) Export(context.Context, *parts.Export, func() (map[string]string, error)) error {
	return nil
}
