// Package crds checks that the installed CRDs keep our guards and our record. The API server silently prunes
// each field that a CRD lacks, and ACK's CRDs have the same names as ours.
package crds

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/ackord/ackord/pkg/runtime/internal/lazywatch"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var resource = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// UnfitError reports a CRD that drops something that we need.
type UnfitError struct {
	name, dropped, service string
}

func (e *UnfitError) Error() string {
	return fmt.Sprintf("the installed CRD %s is not this controller's, and drops %s, so nothing is sent to AWS. "+
		"Apply the chart's CRDs, and then apply again each object of that CRD that was written meanwhile.\n"+
		"To mend it, from a checkout: kubectl apply --server-side --force-conflicts -f services/%s/helm/crds/",
		e.name, e.dropped, e.service)
}

// verdict is all that is kept of a CRD.
type verdict struct {
	metav1.ObjectMeta
	dropped string
	// older is set if it drops the selectable fields.
	older bool
}

// Checker holds what it first found of each CRD. When that changes, the caches may hold pruned objects,
// and nothing tells them to read those again. So it stops the manager, and the work starts afresh.
type Checker struct {
	crds    dynamic.ResourceInterface
	service parts.Service
	watches lazywatch.Set[string, *lazywatch.Cache[verdict]]
	changed chan string

	mutex sync.Mutex
	found map[string]verdict
}

// NewChecker returns a checker that follows no CRD yet.
func NewChecker(client dynamic.Interface, service parts.Service) *Checker {
	return &Checker{
		crds: client.Resource(resource), service: service, changed: make(chan string, 1), found: map[string]verdict{},
	}
}

// Start follows the CRDs until ctx ends. It fails when one comes to drop other fields.
func (c *Checker) Start(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop()
	watching.Go(func() { c.watches.Run(ctx) })
	select {
	case <-ctx.Done():
		return nil
	case name := <-c.changed:
		return errors.New("the CRD " + name + " has changed in which fields it keeps")
	}
}

// FollowSelectors checks the CRD of the selectors. It must come before they are first read.
func (c *Checker) FollowSelectors(ctx context.Context) error {
	return c.follow(ctx, selectorsName, selectorLimits)
}

// FollowKind checks a kind's CRD, as soon as the kind has an object. unfit says what it drops; nil if nothing.
func (c *Checker) FollowKind(ctx context.Context, kind *parts.Kind) (unfit, err error) {
	name := kind.Plural + "." + c.service.Group()
	if err := c.follow(ctx, name, needsOf(kind)); err != nil {
		return nil, err
	}
	found, _ := c.first(name)
	return c.unfit(name, found.dropped), nil
}

// DropsSelectable reports whether the CRD of a kind that is followed lacks the selectable fields of status.
func (c *Checker) DropsSelectable(kind *parts.Kind) bool {
	found, _ := c.first(kind.Plural + "." + c.service.Group())
	return found.older
}

func (c *Checker) follow(ctx context.Context, name string, needs []tree.Path) error {
	if _, followed := c.first(name); followed {
		return nil
	}
	first, err := c.read(ctx, name, needs)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	c.found[name] = first
	c.mutex.Unlock()
	c.watches.Use(name, func() *lazywatch.Cache[verdict] {
		return lazywatch.NewCache(lazywatch.Source[verdict]{
			What: "the CRD " + name, Objects: c.crds, Fields: "metadata.name=" + name,
			Keep: func(crd *unstructured.Unstructured) (*verdict, error) {
				return new(verdictOn(crd, needs)), nil
			},
			Changed: func(_, now *verdict) {
				if now != nil && (now.dropped != first.dropped || now.older != first.older) {
					select {
					case c.changed <- name:
					default: // One change is enough to start over.
					}
				}
			},
		})
	})
	return nil
}

// read finds no fault with a CRD that is not installed, since it has no objects.
func (c *Checker) read(ctx context.Context, name string, needs []tree.Path) (verdict, error) {
	crd, err := c.crds.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return verdict{}, nil
	} else if err != nil {
		return verdict{}, fmt.Errorf("checking the CRD %s: %w", name, err)
	}
	return verdictOn(crd, needs), nil
}

func verdictOn(crd *unstructured.Unstructured, needs []tree.Path) verdict {
	return verdict{
		ObjectMeta: metav1.ObjectMeta{Name: crd.GetName(), ResourceVersion: crd.GetResourceVersion()},
		dropped:    judge(crd, needs), older: judge(crd, selectableFields) != "",
	}
}

func judge(crd *unstructured.Unstructured, needs []tree.Path) string {
	return strings.Join(dropped(tree.Of(crd), needs), ", ")
}

func (c *Checker) first(name string) (found verdict, followed bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, followed = c.found[name]
	return found, followed
}

// CheckSelectors fails with an *UnfitError if the CRD of the selectors drops any of their limits.
// Selectors that were read live need it read live too, since the watch may lag behind them.
func (c *Checker) CheckSelectors(ctx context.Context, live bool) (err error) {
	found, _ := c.first(selectorsName)
	if found.dropped == "" && live {
		if found, err = c.read(ctx, selectorsName, selectorLimits); err != nil {
			return err
		}
	}
	return c.unfit(selectorsName, found.dropped)
}

func (c *Checker) unfit(name, dropped string) error {
	if dropped == "" {
		return nil
	}
	return &UnfitError{name, dropped, c.service.Name}
}
