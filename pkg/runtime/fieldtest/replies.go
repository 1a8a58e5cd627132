package fieldtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/synctest"

	awsaccount "github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/remote"
	"github.com/ackord/ackord/pkg/runtime/internal/session"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// RunReplies spoils each reply to each binding of a service, hooks included. None may pass for success, absence or a
// refusal. dir is as for Run.
func RunReplies(t *testing.T, service parts.Service, dir string) {
	t.Helper()
	service.Limits = nil
	subjects, err := load(service, os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range subjects {
		t.Run(s.kind.Name, func(t *testing.T) {
			t.Parallel()
			situations := s.situations(t.Context())
			// A hook may pause before it tries again, which takes no time on this clock.
			synctest.Test(t, func(t *testing.T) {
				for _, binding := range bindingsOf(s.kind) {
					tryFaults(t, situations, binding)
				}
			})
			tryBlankReplies(t, situations[0])
		})
	}
}

// tryFaults spoils the reply to each call of a binding in turn, in the situation where it makes the most calls.
func tryFaults(t *testing.T, situations []situation, binding *parts.Binding) {
	best, calls := situations[0], 0
	for _, situation := range situations {
		if !situation.hasItemFor(binding) {
			continue
		}
		line := &faultyLine{}
		if err := situation.run(t.Context(), binding, line); errors.Is(err, errPanic) && line.requests > 0 {
			t.Errorf("%s, on replies that hold nothing: %v", binding.Operation, err)
		}
		if line.requests > calls {
			best, calls = situation, line.requests
		}
	}
	// A binding that is named after its hook may have nothing to ask.
	if named := binding.Operation[0] >= 'a'; calls == 0 && !named {
		t.Errorf("no object makes %s send a request", binding.Operation)
	}
	for good := range calls {
		for _, fault := range badReplies {
			line := &faultyLine{good: good, fault: &fault}
			err := best.run(t.Context(), binding, line)
			if mistake := mistakeIn(binding, line, err); mistake != "" {
				t.Errorf("%s takes %s to %s for %s: %v", binding.Operation, fault.name, line.spoiled, mistake, err)
			}
		}
	}
}

func mistakeIn(binding *parts.Binding, line *faultyLine, err error) string {
	_, holdsData := errors.AsType[*parts.DataLossError](err)
	switch {
	case line.spoiled == "":
		return ""
	case err == nil:
		return "success"
	case errors.Is(err, errPanic):
		return "a reason to panic"
	case remote.NotFound(binding, err):
		return "absence"
	case remote.Refused(err), awserr.Answered(err), holdsData, outcome.IsWait(err) && !line.spoiled.Reads():
		return "a refusal"
	}
	return ""
}

// tryBlankReplies wants a well-formed reply that holds nothing never to pass for the resource.
func tryBlankReplies(t *testing.T, sc situation) {
	line := &faultyLine{}
	if err := sc.run(t.Context(), sc.kind.Read, line); err == nil && !line.headed {
		t.Errorf("%s takes a reply that holds nothing for the resource", sc.kind.Read.Operation)
	}
}

func bindingsOf(kind *parts.Kind) []*parts.Binding {
	all := []*parts.Binding{kind.Find, kind.Read, kind.Create, kind.Delete}
	for _, alternative := range kind.Alternatives {
		all = append(all, alternative.Create)
	}
	for _, use := range kind.InUse {
		all = append(all, use.Read)
	}
	if kind.Lifecycle != nil {
		all = append(all, kind.Lifecycle.Restore)
	}
	if kind.Task != nil {
		all = append(all, kind.Task.Read)
	}
	if tagging := kind.Tagging; tagging != nil {
		all = append(all, tagging.Read, tagging.Add, tagging.Remove)
	}
	for _, update := range kind.Updates {
		switch part := update.(type) {
		case *parts.Step:
			all = append(all, part.Read, part.Write, part.Delete)
		case *parts.Collection:
			all = append(all, part.Read, part.ReadItem, part.Add, part.Change, part.Remove)
		}
	}
	return slices.DeleteFunc(all, func(binding *parts.Binding) bool { return binding == nil })
}

// situation is an object, and what has been seen of its resource.
type situation struct {
	*subject
	reader remote.Reader
	seen   call
}

// situations returns several, since a hook may refuse one, or find nothing to do in it.
func (s *subject) situations(ctx context.Context) (situations []situation) {
	add := func(object, stored tree.Value) {
		req, err := s.request(ctx, object)
		if err != nil {
			return // Its fields exclude each other.
		}
		next := situation{subject: s, reader: remote.Reader{
			Kind: s.kind, Desired: req.Spec.Desired, Secrets: req.Spec.Secrets.Values,
			Request: parts.Request{Owner: req.Owner, Token: "token", Tags: map[string]string{"a": "b"}, TagKeys: []string{"c"}},
		}}
		had, _ := s.request(ctx, stored) // What it makes of an incomplete spec will do.
		aws := world{subject: s, exists: true, stored: had.Spec.Desired}
		_ = aws.read(ctx, &next.seen) // It fails only if nothing exists.
		situations = append(situations, next)
	}
	objects := s.settings(s.all[0])
	least := objects[0]
	for _, setup := range s.notes.Setups {
		objects = append(objects, least.WithField("spec", merge(least.Field("spec"), setup.Spec.Value)))
	}
	for _, object := range objects {
		add(object, object)
	}
	for _, update := range s.kind.Updates {
		fields := slices.DeleteFunc(slices.Clone(s.all), func(f field) bool {
			return s.literalOf(f.path) != f.path || !slices.ContainsFunc(update.Paths(), f.path.Within)
		})
		filled := least
		for _, f := range fields {
			filled = put(filled, f.path, f.values[0])
		}
		add(filled, least)
		add(filled, filled)
		for _, f := range fields {
			if _, byItem := update.(*parts.Collection); byItem || len(fields) == 1 {
				add(put(filled, f.path, f.values[1]), filled)
			}
		}
	}
	return situations
}

// hasItemFor is false for the write of a collection that the object leaves empty, which no plan would hold.
func (sc situation) hasItemFor(binding *parts.Binding) bool {
	return !slices.ContainsFunc(sc.kind.Updates, func(update parts.Update) bool {
		c, ok := update.(*parts.Collection)
		return ok && slices.Contains([]*parts.Binding{c.Add, c.Change, c.Remove}, binding) && sc.reader.Desired.Get(c.Field).IsZero()
	})
}

var errPanic = errors.New("panic")

// run runs a binding with the client that a controller would give it.
func (sc situation) run(ctx context.Context, binding *parts.Binding, line *faultyLine) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errPanic, cause)
		}
	}()
	config := (&wire{replies: sc.notes.Replies}).config()
	config.HTTPClient = line
	pool := session.NewPool(session.Config{Service: sc.service, PathStyle: true})
	pass := pool.Open(&awsaccount.Account{ID: account, Region: region, Config: config}, awsaccount.Role{}, sc.kind.Name, false)
	defer pass.Close()

	sc.reader.Target = remote.Target{Account: account, Region: region, Partition: "aws", Session: pass}
	seen := remote.Remembered(sc.kind, &record.Record{})
	seen.Fields, seen.Reply = sc.seen.Observed, sc.seen.Reply
	return sc.reader.Approved().Run(ctx, binding, seen)
}
