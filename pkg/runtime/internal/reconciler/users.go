package reconciler

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxUsersNamed keeps the message of a much-used resource readable.
const maxUsersNamed = 10

func (p *pass) usedBy() string {
	users := slices.DeleteFunc(p.graph.Users(p.self()), func(user refs.Key) bool { return user == p.self() })
	if len(users) == 0 {
		return ""
	}
	var names []string
	for _, user := range users[:min(len(users), maxUsersNamed)] {
		names = append(names, user.String())
	}
	if more := len(users) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return " by " + strings.Join(names, ", ")
}

// leavingPeers returns the namespace's objects of this kind that are being deleted, with the ids and
// names by which a cycle may hold them without a reference.
func (p *pass) leavingPeers(ctx context.Context) (peers []refs.Key, values []string, err error) {
	if !slices.ContainsFunc(p.kind.Updates, func(update parts.Update) bool {
		collection, ok := update.(*parts.Collection)
		return ok && collection.Drain == parts.DrainCycles
	}) {
		return nil, nil, nil
	}
	objects, err := p.everyShare(ctx, p.object.GetNamespace())
	for _, peer := range objects {
		if peer.GetDeletionTimestamp() == nil {
			continue
		}
		peers = append(peers, p.key(client.ObjectKeyFromObject(&peer)))
		whole := tree.Of(packed.Unpack(&peer))
		values = append(values, whole.Get("status.ownership.identity").Strings()...)
		for _, field := range p.kind.Fields {
			if value := whole.Get(field.Path); field.Required && field.Immutable && value.IsString() {
				values = append(values, value.Text())
			}
		}
	}
	return peers, values, err
}

// setAwaitingOthers notes whether an object's deletion waits for something that no reference shows.
func (s *Set) setAwaitingOthers(key refs.Key, waiting bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if delete(s.awaitingOthers, key); waiting {
		s.awaitingOthers[key] = true
	}
}

// wakeAfter wakes the objects whose deletion may have been waiting for one that has gone.
func (s *Set) wakeAfter(gone refs.Key) {
	s.setAwaitingOthers(gone, false)
	keys := s.graph.Retain(gone, nil)
	s.mutex.Lock()
	for key := range s.awaitingOthers {
		if key.Namespace == gone.Namespace && key.Kind != gone.Kind {
			keys = append(keys, key)
		}
	}
	s.mutex.Unlock()
	s.wake(keys)
}
