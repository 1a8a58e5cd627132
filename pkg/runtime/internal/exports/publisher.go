package exports

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// PathPublished is where an object lists the targets that may hold its keys.
const PathPublished tree.Path = "status.published"

// targetTimeout keeps a webhook that hangs from holding up a worker.
const targetTimeout = 15 * time.Second

// errStale means that the owner has changed since it was read.
var errStale = errors.New("the object changed meanwhile")

// Publisher writes values on behalf of one object.
type Publisher struct {
	// Live must not be a cache.
	Live   client.Reader
	Writer client.Client
	// Targets are the resources, such as "secrets", that may be read and written.
	Targets []string
	// SystemNamespace holds the controller's own ConfigMaps.
	SystemNamespace string
	// Owner is replaced by the new version at each write to it.
	Owner *unstructured.Unstructured
}

// output is the keys that one target should hold. With no values, it is left as it is.
type output struct {
	target
	values map[string]string
	// inherited is the key among them, if any, that ACK wrote for the owner.
	inherited string
}

// publish writes the outputs, and takes the owner's keys out of any other target.
// A target is in PathPublished before it is written to, so that a crash leaves nothing behind.
// One whose kind has been switched off stays there with its keys, and holds up no deletion.
func (p *Publisher) publish(ctx context.Context, outputs []output) error {
	var errs []error
	for _, entry := range p.published() {
		if old := parseTarget(entry); p.mayTouch(old) && !slices.ContainsFunc(outputs, func(o output) bool { return o.target == old }) {
			err := p.write(ctx, output{target: old})
			if err == nil {
				err = p.record(ctx, slices.DeleteFunc(p.published(), func(other string) bool { return other == entry }))
			}
			errs = append(errs, err)
		}
	}
	for _, o := range outputs {
		if !p.mayTouch(o.target) {
			errs = append(errs, switchedOffError{o.target})
		} else if len(o.values) > 0 {
			errs = append(errs, p.write(ctx, o))
		}
	}
	return errors.Join(errs...)
}

func (p *Publisher) write(ctx context.Context, o output) error {
	ctx, cancel := context.WithTimeout(ctx, targetTimeout)
	defer cancel()
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultRetry, raced, func() error { return p.writeOnce(ctx, o) })
	if raced(err) {
		// A caller would take a conflict for one of the owner's own, and not report it.
		err = errors.New(err.Error())
	}
	if err != nil {
		return fmt.Errorf("%s %s/%s: %w", o.kind, o.namespace, o.name, err)
	}
	return nil
}

func (p *Publisher) writeOnce(ctx context.Context, o output) error {
	h, err := o.newHolder()
	if err != nil {
		return err
	}
	object := h.object()
	err = p.Live.Get(ctx, client.ObjectKeyFromObject(object), object)
	missing := apierrors.IsNotFound(err)
	if err != nil && !missing {
		return err
	}
	before := object.DeepCopyObject().(client.Object)
	holds, err := setKeys(h, p.ownerName(), o.values, o.inherited)
	if err == nil && holds && !slices.Contains(p.published(), o.String()) {
		err = p.record(ctx, append(p.published(), o.String()))
	}
	switch {
	case err != nil, equality.Semantic.DeepEqual(before, object):
		return err
	case missing:
		object.SetLabels(map[string]string{labelCreated: "true"})
		return p.Writer.Create(ctx, object)
	case spent(h):
		return client.IgnoreNotFound(p.Writer.Delete(ctx, object, client.Preconditions{ResourceVersion: new(object.GetResourceVersion())}))
	}
	return p.Writer.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// ownerName is how annotationKeys names the owner.
func (p *Publisher) ownerName() string {
	return p.Owner.GroupVersionKind().GroupKind().String() + "/" + p.Owner.GetNamespace() + "/" + p.Owner.GetName()
}

func (p *Publisher) published() []string { return tree.Of(p.Owner).Get(PathPublished).Strings() }

func (p *Publisher) record(ctx context.Context, entries []string) error {
	if len(entries) == 0 {
		entries = nil // A null removes the field.
	}
	if err := patchStatus(ctx, p, map[string][]string{"published": entries}); err != nil {
		return err
	}
	if !slices.Equal(p.published(), entries) {
		return fmt.Errorf("the API server dropped %s; apply the CRDs that came with this controller", PathPublished)
	}
	return nil
}

// patchStatus merges fields into the owner's status, unless the owner has changed.
func patchStatus[T any](ctx context.Context, p *Publisher, fields T) error {
	status, err := tree.Encode(fields)
	if err != nil {
		return err
	}
	patch := tree.Object().With("metadata.resourceVersion", tree.String(p.Owner.GetResourceVersion())).WithField("status", status)
	patched := p.Owner.DeepCopy()
	switch err := p.Writer.Status().Patch(ctx, patched, client.RawPatch(types.MergePatchType, []byte(patch.JSON()))); {
	case apierrors.IsConflict(err):
		return errStale
	case err != nil:
		return fmt.Errorf("saving status: %w", err)
	}
	p.Owner = patched
	return nil
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }
