package referrers

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/lazywatch"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

type cache = lazywatch.Cache[referrer]

var errNotWatched = errors.New("no watch has caught up")

// follow makes the scopes the only ones that are watched for a target. A scope that is
// false is only noted. The watches that no target needs any more end.
func (f *Finder) follow(target refs.Key, toWatch map[scope]bool) {
	f.mutex.Lock()
	before, now, missed := f.waits[target], map[scope]*cache{}, false
	for in := range toWatch {
		if now[in] = nil; !toWatch[in] {
			continue
		}
		now[in] = f.watches.Use(in, func() *cache { return f.newCache(in) })
		if before[in] == nil {
			f.followers[in]++
			// A watch that another target started may have caught up since this one's list.
			missed = missed || now[in].Synced()
		}
	}
	for in, watched := range before {
		if watched == nil || now[in] != nil {
			continue
		}
		if f.followers[in]--; f.followers[in] == 0 {
			delete(f.followers, in)
			f.watches.Stop(in)
		}
	}
	if delete(f.waits, target); len(now) > 0 {
		f.waits[target] = now
	}
	f.mutex.Unlock()
	if missed {
		f.config.Wake([]refs.Key{target})
	}
}

// watched reads a scope from the watches that run for a target.
func (f *Finder) watched(target refs.Key, in scope) ([]*referrer, error) {
	f.mutex.Lock()
	watch, noted := f.waits[target][in]
	f.mutex.Unlock()
	switch {
	case noted && watch == nil:
		return nil, nil
	case noted && watch.Synced():
		return watch.List(), nil
	}
	return nil, errNotWatched
}

func (f *Finder) newCache(in scope) *cache {
	resource := refs.Resource(in.service, in.plural)
	return lazywatch.NewCache(lazywatch.Source[referrer]{
		What:    resource.GroupResource().String() + ", which may hold up a deletion",
		Objects: f.config.Client.Resource(resource).Namespace(in.namespace),
		Paged:   true,
		Keep: func(object *unstructured.Unstructured) (*referrer, error) {
			return f.table.summarize(in.kind, object), nil
		},
		Changed: f.changed,
		// A referrer that went before the watch began makes no event.
		CaughtUp: func() { f.config.Wake(f.following(in)) },
	})
}

func (f *Finder) changed(before, after *referrer) {
	if before != nil && after != nil && before.deleting == after.deleting && slices.Equal(before.targets, after.targets) {
		return
	}
	for _, r := range []*referrer{before, after} {
		if r == nil {
			continue
		}
		for _, object := range r.targets {
			f.config.Wake(f.interests.Users(object))
		}
	}
}

func (f *Finder) following(in scope) (targets []refs.Key) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for target, watches := range f.waits {
		if watches[in] != nil {
			targets = append(targets, target)
		}
	}
	return targets
}
