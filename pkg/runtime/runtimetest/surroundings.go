package runtimetest

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/defaults"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// surroundings implements cluster.Watched by reading the cluster each time.
type surroundings struct {
	controller *Controller
	self       *unstructured.Unstructured
}

func (surroundings) Restart() {}

func (surroundings) Defaults(context.Context) (none defaults.Values, _ error) { return none, nil }

// Referring passes over the objects that share with this one a cycle in which all are being deleted.
func (s surroundings) Referring(ctx context.Context) ([]refs.Key, error) {
	var keys []refs.Key
	for _, o := range s.controller.objects {
		user, exists := s.controller.read(ctx, o)
		if exists && s.refers(user, s.self) && !s.leadsTo(ctx, s.self, user, map[*object]bool{}) {
			service := s.controller.kindOf(user).cluster.Service.Name
			keys = append(keys, refs.Key{Service: service, Kind: user.GetKind(), Namespace: user.GetNamespace(), Name: user.GetName()})
		}
	}
	return keys, nil
}

// leadsTo reports whether references lead from one object to another, through objects that are being deleted.
func (s surroundings) leadsTo(ctx context.Context, from, to *unstructured.Unstructured, seen map[*object]bool) bool {
	for _, o := range s.controller.objects {
		next, exists := s.controller.read(ctx, o)
		if seen[o] || !exists || next.GetDeletionTimestamp() == nil || !s.refers(from, next) {
			continue
		}
		seen[o] = true
		if next.GetUID() == to.GetUID() || s.leadsTo(ctx, next, to, seen) {
			return true
		}
	}
	return false
}

func (s surroundings) refers(user, target *unstructured.Unstructured) bool {
	key := refs.Key{
		Service: s.controller.kindOf(target).cluster.Service.Name, Kind: target.GetKind(),
		Namespace: target.GetNamespace(), Name: target.GetName(),
	}
	links := refs.Named(s.controller.kindOf(user).cluster.Kind, tree.Of(user))
	return slices.ContainsFunc(links, func(link refs.Link) bool { return link.Key == key })
}

func (s surroundings) Namespace(context.Context) (metav1.Object, error) {
	return &metav1.ObjectMeta{Name: s.controller.config.Namespace}, nil
}

func (s surroundings) Lookup(ctx context.Context, key refs.Key, _ string) refs.Target {
	target := empty(parts.Service{Name: key.Service}, key.Kind)
	if err := s.controller.Client.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: key.Name}, target); err != nil {
		return refs.Target{Err: client.IgnoreNotFound(err), Watched: true}
	}
	return refs.Target{Object: tree.Of(target), Watched: true}
}

func (s surroundings) Secret(ctx context.Context, name types.NamespacedName) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	return secret, s.controller.Client.Get(ctx, name, secret)
}

func (s surroundings) ConfigMap(ctx context.Context, name types.NamespacedName) (*corev1.ConfigMap, error) {
	configMap := &corev1.ConfigMap{}
	return configMap, s.controller.Client.Get(ctx, name, configMap)
}

func (s surroundings) Location(context.Context) (core.ResourceMetadata, error) {
	in := s.controller.kindOf(s.self).account
	return core.ResourceMetadata{OwnerAccountID: in.ID, Region: in.Region, Partition: in.Partition}, nil
}

// placed is an object in the controller's one account.
type placed struct {
	*cluster.Object
	account    *account.Account
	checkAlive func() error
}

// Target implements engine.Cluster. Each pass has a pool of its own, since a pool's caches go by the real clock.
func (p placed) Target(context.Context) (remote.Target, error) {
	pool := session.NewPool(session.Config{Service: p.Service, Limits: p.Options.Limits, PathStyle: true, CheckLease: p.checkAlive})
	target := remote.Target{
		Account: p.account.ID, Region: p.account.Region, Partition: p.account.Partition,
		Session: pool.Open(p.account, account.Role{}, p.Kind.Kind.Name, false),
	}
	p.Place(target, placement.Choice{})
	return target, nil
}
