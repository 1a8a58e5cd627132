package diagnosis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// The kinds of the entries that are no AWS objects.
const (
	controllerKind = "controller"
	secretKind     = "Secret"
)

// connect works out what each object refers to and waits for, and returns the objects with all that this leads to.
func (g *graph) connect(ctx context.Context, chosen []*Entry) ([]*Entry, error) {
	shown, isShown := chosen, map[*Entry]bool{}
	for _, e := range chosen {
		isShown[e] = true
	}
	show := func(e *Entry) {
		if !isShown[e] {
			isShown[e], shown = true, append(shown, e)
		}
	}
	for next := 0; next < len(shown); next++ {
		e := shown[next]
		if !e.object.Exists() {
			continue
		}
		for _, link := range g.linksOf(e) {
			if name := nameOf(link.Key); name != e.Name && !slices.Contains(e.RefersTo, name) {
				e.RefersTo = append(e.RefersTo, name)
				if target := g.entries[name]; target != nil && target.object.Exists() {
					show(target)
				}
			}
		}
		blockers, err := g.blockersOf(ctx, e)
		if err != nil {
			return nil, err
		}
		for _, blocker := range blockers {
			if !slices.Contains(e.WaitsFor, blocker.Name) {
				e.WaitsFor, blocker.waiters = append(e.WaitsFor, blocker.Name), append(blocker.waiters, e)
				show(blocker)
			}
		}
	}
	sortByName(shown)
	return shown, nil
}

// blockersOf returns what an object waits for. An object that is left in the state Waiting has no fault of its own.
func (g *graph) blockersOf(ctx context.Context, e *Entry) ([]*Entry, error) {
	switch {
	case e.State == Unknown:
		e.State = Waiting
		blockers, err := g.absentTargets(ctx, e)
		return append([]*Entry{g.controllerOf(e)}, blockers...), err
	case e.State == Waiting:
		blockers, err := g.unreadyTargets(ctx, e)
		if blockers = append(blockers, g.lackingData(e)...); len(blockers) == 0 {
			// What it names is there and Ready, and yet gives no value.
			e.State = Failing
		}
		return blockers, err
	case e.Deleting && e.Reason == outcome.ReasonDeletionBlocked && strings.Contains(e.Message, "is in use by "):
		// A referrer that stays waits for this object in turn, and then the deletion itself is the cause.
		referrers := g.referrersOf(e)
		going := slices.DeleteFunc(slices.Clone(referrers), func(other *Entry) bool { return !other.Deleting })
		if len(going) > 0 && len(going) == len(referrers) {
			e.State = Waiting
		}
		return going, nil
	}
	return nil, nil
}

// controllerOf stands for the controller of all the objects of a service that have no report.
func (g *graph) controllerOf(e *Entry) *Entry {
	service := e.Service
	if service == "" {
		service = g.linksOf(e)[0].Service
	}
	return g.standIn(Name{Kind: controllerKind, Name: service}, Unknown, reasonNoReport,
		"it has yet to get to these objects, or it is not running, or it does not watch them")
}

func (g *graph) standIn(name Name, state State, reason, message string) *Entry {
	if g.entries[name] == nil {
		g.entries[name] = &Entry{Name: name, State: state, Reason: reason, Message: message}
	}
	return g.entries[name]
}

// absentTargets returns those that an object will wait for once its controller gets to it.
func (g *graph) absentTargets(ctx context.Context, e *Entry) ([]*Entry, error) {
	if e.Deleting {
		return nil, nil
	}
	targets, err := g.targets(ctx, g.linksOf(e))
	return slices.DeleteFunc(targets, func(t *Entry) bool { return t.object.Exists() || t.Reason == reasonForbidden }), err
}

// unreadyTargets goes by the controller's word where there is one, since not every target has to be Ready.
func (g *graph) unreadyTargets(ctx context.Context, e *Entry) ([]*Entry, error) {
	links := slices.Clone(g.linksOf(e))
	if len(e.waits) > 0 {
		links = slices.DeleteFunc(links, func(link refs.Link) bool {
			return !slices.ContainsFunc(e.waits, func(w wait) bool { return w.isFor(link) })
		})
	}
	targets, err := g.targets(ctx, links)
	return slices.DeleteFunc(targets, func(t *Entry) bool { return t.State == Ready || t == e }), err
}

// targets returns the AWS objects that links name, or stand-ins that say why there is none.
func (g *graph) targets(ctx context.Context, links []refs.Link) ([]*Entry, error) {
	var targets []*Entry
	for _, link := range links {
		if link.IsConfigMap() {
			continue
		}
		target, err := g.target(ctx, nameOf(link.Key))
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func (g *graph) target(ctx context.Context, name Name) (*Entry, error) {
	kind, served := g.Kinds.find(name.Service, name.Kind)
	if !served {
		return g.standIn(name, Failing, reasonNoCRD,
			fmt.Sprintf("the cluster has no such kind: install the %s controller", name.Service)), nil
	}
	list := scope{kind, name.Namespace}
	if g.Namespace == "" {
		list.namespace = ""
	}
	if _, read := g.listed[list]; !read && len(validation.IsDNS1123Label(list.namespace)) == 0 {
		if err := g.list(ctx, list.namespace, kind); err != nil {
			return nil, err
		}
	}
	if found := g.entries[name]; found != nil {
		return found, nil
	}
	var absent *Entry
	if refusal := g.listed[list]; refusal != nil {
		absent = g.standIn(name, Unknown, reasonForbidden, refusal.Error())
	} else {
		hint := suggest.Hint(name.Name, g.namesOf(kind, name.Namespace))
		absent = g.standIn(name, Failing, reasonMissing, "there is no such object"+hint)
	}
	absent.kind = kind
	return absent, nil
}

// lackingData returns the Secrets and ConfigMaps that the controller says it cannot use.
func (g *graph) lackingData(e *Entry) []*Entry {
	var lacking []*Entry
	for _, w := range e.waits {
		var keys []string
		for _, link := range g.linksOf(e) {
			if w.isFor(link) && link.IsConfigMap() {
				keys = append(keys, string(link.From))
			}
		}
		if w.kind == secretKind && w.field != "" {
			for _, field := range e.object.Select(w.field) {
				for _, reference := range append(field.Items(), field) {
					if reference.Field("name").Text() == w.name {
						keys = append(keys, reference.Field("key").Text())
					}
				}
			}
		}
		if len(keys) == 0 {
			continue
		}
		reason := reasonUnusable
		if w.obstacle == "does not exist" {
			reason = reasonMissing
		}
		data := g.standIn(Name{Kind: w.kind, Namespace: w.namespace, Name: w.name}, Failing, reason, "it "+w.obstacle)
		data.keys, lacking = append(data.keys, keys...), append(lacking, data)
	}
	return lacking
}
