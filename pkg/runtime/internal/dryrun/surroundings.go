package dryrun

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/referrers"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// surroundings implements cluster.Watched on a snapshot.
type surroundings struct {
	runner     *Runner
	controller *shared
	service    parts.Service
	kind       *parts.Kind
	pass       Pass
	stored     *record.Record
	visit      *visit
}

func (s *surroundings) key() refs.Key {
	object := s.pass.Object
	return refs.Key{Service: s.service.Name, Kind: s.kind.Name, Namespace: object.GetNamespace(), Name: object.GetName()}
}

func (*surroundings) Restart() {}

func (s *surroundings) Namespace(ctx context.Context) (metav1.Object, error) {
	namespace := cluster.NewNamespace()
	return namespace, reader{cluster: s.runner.Cluster}.Get(ctx, client.ObjectKey{Name: s.key().Namespace}, namespace)
}

func (s *surroundings) Lookup(ctx context.Context, key refs.Key, plural string) refs.Target {
	lookup := s.pass.Lookup
	if lookup == nil {
		lookup = s.runner.Lookup
	}
	target := lookup(ctx, key, plural)
	if target.Object.Exists() {
		own := refs.SelectorOf(tree.Of(s.pass.Object))
		if err := s.controller.roles.CheckTrust(ctx, own, refs.SelectorOf(target.Object)); err != nil && !apierrors.IsForbidden(err) {
			return refs.Target{Err: err}
		}
	}
	return target
}

// Lookup answers a reference from the snapshot.
func (r *Runner) Lookup(ctx context.Context, key refs.Key, plural string) refs.Target {
	object, err := r.Cluster.Get(ctx, snapshot.Resource(key.Service, plural), key.Namespace, key.Name)
	if err != nil {
		return refs.Target{Err: client.IgnoreNotFound(err)}
	}
	return refs.Target{Object: tree.Of(object)}
}

// Secret stands in for one that the user may not read, where a create needs it. No value is ever shown or sent.
func (s *surroundings) Secret(ctx context.Context, name types.NamespacedName) (*corev1.Secret, error) {
	object, err := s.runner.Cluster.Get(ctx, snapshot.Secrets, name.Namespace, name.Name)
	switch {
	case err == nil:
		return tree.Decode[corev1.Secret](tree.Of(object))
	case !apierrors.IsForbidden(err):
		return nil, err
	case s.stored.MayExist():
		return nil, errUnread
	}
	standIn := &corev1.Secret{Data: map[string][]byte{}}
	for _, selected := range secrets.Named(s.kind, tree.Of(s.pass.Object)) {
		standIn.Data[selected.Key] = []byte("unread")
	}
	return standIn, nil
}

// errUnread ends the message of a wait that the controller, with its own rights, would not have.
var errUnread = errors.New("you may not get it")

func (s *surroundings) ConfigMap(ctx context.Context, name types.NamespacedName) (*corev1.ConfigMap, error) {
	object, err := s.runner.Cluster.Get(ctx, snapshot.ConfigMaps, name.Namespace, name.Name)
	if err != nil {
		return nil, err
	}
	if err := s.controller.roles.CheckConfigMap(ctx, s.pass.Object, object); err != nil && !apierrors.IsForbidden(err) {
		return nil, err
	}
	return tree.Decode[corev1.ConfigMap](tree.Of(object))
}

func (s *surroundings) Location(ctx context.Context) (core.ResourceMetadata, error) {
	target, err := s.visit.Target(ctx)
	s.visit.closeSession()
	return core.ResourceMetadata{OwnerAccountID: target.Account, Region: target.Region, Partition: target.Partition}, err
}

func (s *surroundings) Defaults(ctx context.Context) (defaults.Values, error) {
	values, err := s.controller.defaults.Current(ctx, s.key(), s.kind)
	if apierrors.IsForbidden(err) {
		s.runner.Note("The administrator's defaults are left out, after " + err.Error())
		return nil, nil
	}
	return values, err
}

// Referring passes over the objects that are being deleted too, since they go first.
func (s *surroundings) Referring(ctx context.Context) ([]refs.Key, error) {
	opts := s.controller.Options
	table := slices.Concat(s.service.Referrers, opts.ExtraReferrers)
	config := referrers.Config{
		Client: s.runner.client, Table: table, CrossNamespace: opts.EnableCrossNamespace, Namespaces: opts.WatchNamespaces,
		Kinds: s.visit.Kinds(), Wake: func([]refs.Key) {},
	}
	holders, err := referrers.New(config).Holding(ctx, s.key())
	if apierrors.IsForbidden(err) {
		s.runner.Note("Substitutions that may hold up a deletion are left out, after " + err.Error())
		config.Kinds = nil
		holders, err = referrers.New(config).Holding(ctx, s.key())
	}
	return slices.DeleteFunc(holders, func(holder refs.Key) bool {
		_, kind := s.runner.Kind(parts.Service{Name: holder.Service}.Group(), holder.Kind)
		return kind != nil && s.runner.Lookup(ctx, holder, kind.Plural).Object.Get("metadata.deletionTimestamp").Exists()
	}), err
}
