// Package survey finds the resources of an account and region: it lists each kind, and reads each item as an
// adoption would. It judges nothing.
package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// workers bounds the sessions that are open at once. The services' rate limits apply besides.
const workers = 16

// Kind is a kind with its service.
type Kind struct {
	Service parts.Service
	*parts.Kind
}

func (k Kind) String() string { return k.Service.Name + " " + k.Name }

// Progress counts lists and reads.
type Progress interface {
	Expect(count int)
	Advance()
}

// Config is what a Survey works with.
type Config struct {
	// Open begins a session for a kind. done must follow.
	Open     func(context.Context, Kind) (target remote.Target, done func(), err error)
	Progress Progress
	// ReadsManaged has the resources that AWS manages read too.
	ReadsManaged bool
}

// Survey lists each kind once. It is safe for concurrent use.
type Survey struct {
	config Config
	slots  chan struct{}

	mutex sync.Mutex
	kinds map[*parts.Kind]func() Findings
}

// Item is one listed resource.
type Item struct {
	Kind Kind
	// Listed has the failure of the item's read too.
	Listed parts.Listed
	// Existing is nil unless the resource was read.
	Existing *engine.Existing
}

// Findings is all of one kind, in an order that does not depend on AWS's.
type Findings struct {
	Items []*Item
	// Failures says what may be missing from Items.
	Failures []error
}

// ErrUnlisted is in the failure of a kind that has no list, or none in this region. No other try would do better.
var ErrUnlisted = errors.New("this kind cannot be listed")

// notOffered lists the codes with which a region answers an operation that it lacks.
var notOffered = []string{"InvalidAction", "UnknownOperationException", "UnsupportedOperation"}

// New returns a survey that has listed nothing yet.
func New(config Config) *Survey {
	return &Survey{config: config, slots: make(chan struct{}, workers), kinds: map[*parts.Kind]func() Findings{}}
}

// Label names the resource in a message: by its identity if that is known, or else as it was listed.
func (i *Item) Label() string {
	var values []string
	for _, path := range i.Kind.Identity {
		value := i.Listed.Fields[path]
		if i.Existing != nil {
			value = i.Existing.Value(path).Text()
		}
		// A registry's id and the root path say nothing.
		if value != "" && value != "/" && (i.Existing == nil || value != i.Existing.Resource().Account) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		values = slices.Sorted(maps.Values(i.Listed.Fields))
	}
	return parts.MaskPasswords(strings.Join(values, " "))
}

// Within runs work in a session for a kind, once a worker is free.
func (s *Survey) Within(ctx context.Context, kind Kind, work func(remote.Target) error) error {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	target, done, err := s.config.Open(ctx, kind)
	if err != nil {
		return err
	}
	defer done()
	return work(target)
}

// Each runs work for every index below count, some at a time, and counts it as progress.
func (s *Survey) Each(count int, work func(index int)) {
	s.config.Progress.Expect(count)
	indexes := make(chan int)
	var running sync.WaitGroup
	for range min(count, workers) {
		running.Go(func() {
			for index := range indexes {
				work(index)
				s.config.Progress.Advance()
			}
		})
	}
	for index := range count {
		indexes <- index
	}
	close(indexes)
	running.Wait()
}

// Of returns a kind's resources.
func (s *Survey) Of(ctx context.Context, kind Kind) Findings {
	s.mutex.Lock()
	if s.kinds[kind.Kind] == nil {
		s.kinds[kind.Kind] = sync.OnceValue(func() Findings { return s.read(ctx, kind, s.list(ctx, kind)) })
	}
	findings := s.kinds[kind.Kind]
	s.mutex.Unlock()
	return findings()
}

func (s *Survey) list(ctx context.Context, kind Kind) Findings {
	if kind.List == nil || hasEndlessParents(kind) {
		return Findings{Failures: []error{ErrUnlisted}}
	}
	parents, failures := s.parentValues(ctx, kind)
	lists, errs := make([][]parts.Listed, len(parents)), make([]error, len(parents))
	s.Each(len(parents), func(index int) {
		errs[index] = s.Within(ctx, kind, func(target remote.Target) (err error) {
			lists[index], err = listOnce(ctx, kind.List, target, parents[index])
			return err
		})
	})
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	findings := Findings{Failures: append(failures, errs...)}
	for _, listed := range slices.Concat(lists...) {
		findings.Items = append(findings.Items, &Item{Kind: kind, Listed: listed})
	}
	// A page may repeat an item of the one before, if the list changed in between.
	key := func(item *Item) string { return fmt.Sprint(item.Listed.Fields) }
	slices.SortStableFunc(findings.Items, func(a, b *Item) int { return cmp.Compare(key(a), key(b)) })
	findings.Items = slices.CompactFunc(findings.Items, func(a, b *Item) bool {
		return a.Listed.Unfit+b.Listed.Unfit == "" && key(a) == key(b)
	})
	return findings
}

func listOnce(ctx context.Context, list *parts.List, target remote.Target, parent string) ([]parts.Listed, error) {
	request := parts.ListRequest{
		Account: target.Account, Region: target.Region, Partition: target.Partition, Parent: parent,
	}
	all, err := list.Run(ctx, target.Session.Client(exchange.Terms{}), request)
	switch {
	case err != nil && parent != "" && awserr.Has(err, list.NotFound...):
		return nil, nil
	case awserr.Has(err, notOffered...):
		return nil, fmt.Errorf("%w, as %s has no %s", ErrUnlisted, target.Region, list.Operation)
	case err != nil && parent != "":
		return nil, fmt.Errorf("listing those of %s: %w", parent, err)
	case err != nil:
		return nil, fmt.Errorf("listing them: %w", err)
	}
	all = slices.DeleteFunc(all, func(listed parts.Listed) bool { return listed.Ignored })
	for _, listed := range all {
		if maps.DeleteFunc(listed.Fields, func(_ tree.Path, value string) bool { return value == "" }); parent != "" {
			listed.Fields[list.Parent] = parent
		}
	}
	return all, nil
}

// read leaves out what has gone since it was listed, or is listed though it has gone.
func (s *Survey) read(ctx context.Context, kind Kind, findings Findings) Findings {
	reader := engine.New(kind.Kind, engine.Config{Global: kind.Service.Global, Now: time.Now})
	wanted := func(listed parts.Listed) bool {
		return listed.Err == nil && listed.Unfit == "" && (listed.ManagedBy == "" || s.config.ReadsManaged)
	}
	s.Each(len(findings.Items), func(index int) {
		if item := findings.Items[index]; wanted(item.Listed) {
			item.Listed.Err = s.Within(ctx, kind, func(target remote.Target) (err error) {
				item.Existing, err = reader.Find(ctx, target, item.Listed.Fields)
				return err
			})
		}
	})
	findings.Items = slices.DeleteFunc(findings.Items, func(item *Item) bool {
		return wanted(item.Listed) && item.Existing == nil
	})
	return findings
}
