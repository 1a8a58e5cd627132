package referrers

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// search finds what holds one target. It reads each scope at most once.
type search struct {
	*Finder
	target refs.Key
	// read is called for several scopes at once.
	read func(scope) ([]*referrer, error)

	scopes map[scope]bool
	// users says, for each object, which others refer to it, and whether they are being deleted.
	users map[refs.Key]map[refs.Key]bool
	// asked lists the objects whose users the answer depends on.
	asked []refs.Key
}

func (f *Finder) newSearch(target refs.Key, read func(scope) ([]*referrer, error)) *search {
	return &search{
		Finder: f, target: target, read: read,
		scopes: map[scope]bool{}, users: map[refs.Key]map[refs.Key]bool{},
	}
}

func (s *search) holders() ([]refs.Key, error) {
	users, err := s.usersOf(s.target, func(kind) bool { return true })
	if err != nil || len(users) == 0 {
		return nil, err
	}
	cycle, err := s.cycle()
	if err != nil {
		return nil, err
	}
	holders := slices.DeleteFunc(slices.Collect(maps.Keys(users)), func(user refs.Key) bool { return cycle[user] })
	slices.SortFunc(holders, func(a, b refs.Key) int {
		return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(a.Service, b.Service))
	})
	return holders, nil
}

// cycle returns the objects that share with the target a cycle in which all are being deleted.
// The target is one of them, so a reference to itself holds nothing.
func (s *search) cycle() (map[refs.Key]bool, error) {
	possible := s.table.reachable(kindOf(s.target))
	// Walking back finds the references that lead to the target through deleted objects.
	leads, seen := map[refs.Key][]refs.Key{}, map[refs.Key]bool{s.target: true}
	for next := []refs.Key{s.target}; len(next) > 0; next = next[1:] {
		users, err := s.usersOf(next[0], func(k kind) bool { return possible[k] })
		if err != nil {
			return nil, err
		}
		for user, deleting := range users {
			// A watch may not yet show that the target is being deleted.
			if user == s.target || deleting && possible[kindOf(user)] {
				leads[user] = append(leads[user], next[0])
				if !seen[user] {
					seen[user], next = true, append(next, user)
				}
			}
		}
	}
	// Whatever the target reaches along those leads back to it.
	cycle := map[refs.Key]bool{s.target: true}
	for next := []refs.Key{s.target}; len(next) > 0; next = next[1:] {
		for _, object := range leads[next[0]] {
			if !cycle[object] {
				cycle[object], next = true, append(next, object)
			}
		}
	}
	return cycle, nil
}

// usersOf returns the users of an object, with at least those of the wanted kinds.
func (s *search) usersOf(object refs.Key, wanted func(kind) bool) (map[refs.Key]bool, error) {
	var unread []scope
	for from, row := range s.table {
		if !s.table.mayName(from, kindOf(object)) || !wanted(from) {
			continue
		}
		for _, namespace := range s.namespacesFor(object) {
			if in := (scope{from, row.plural, namespace}); !s.scopes[in] {
				s.scopes[in], unread = true, append(unread, in)
			}
		}
	}
	// The first error is the one reported, and a message must not change between passes.
	slices.SortFunc(unread, func(a, b scope) int {
		return cmp.Or(cmp.Compare(a.service, b.service), cmp.Compare(a.name, b.name), cmp.Compare(a.namespace, b.namespace))
	})
	// This comes before the read, so that no change is lost.
	s.interests.Add(s.target, object)
	s.asked = append(s.asked, object)
	err := s.load(unread)
	return s.users[object], err
}

func (s *search) load(scopes []scope) error {
	found, errs := make([][]*referrer, len(scopes)), make([]error, len(scopes))
	var reads sync.WaitGroup
	for i, in := range scopes {
		reads.Go(func() { found[i], errs[i] = s.read(in) })
	}
	reads.Wait()
	for i, in := range scopes {
		for _, r := range found[i] {
			user := refs.Key{Service: in.service, Kind: in.name, Namespace: r.Namespace, Name: r.Name}
			for _, target := range r.targets {
				if s.users[target] == nil {
					s.users[target] = map[refs.Key]bool{}
				}
				s.users[target][user] = r.deleting
			}
		}
	}
	return cmp.Or(errs...)
}
