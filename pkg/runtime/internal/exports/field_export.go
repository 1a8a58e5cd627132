package exports

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ackord/ackord/internal/suggest"
	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/exports/jq"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/packed"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	finalizer = "finalizers.services.k8s.aws/FieldExport"
	staleWait = 300 * time.Millisecond
)

func (c *Controller) reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	p := &Publisher{
		Live: c.manager.GetAPIReader(), Writer: c.manager.GetClient(), Owner: newObject(exportKind),
		Targets: c.options.ExportTargets, SystemNamespace: c.options.SystemNamespace,
	}
	// The cache may predate our last write, and status would then pass for up to date.
	if err := p.Live.Get(ctx, request.NamespacedName, p.Owner); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	export, err := tree.Decode[core.FieldExport](tree.Of(p.Owner))
	if err != nil {
		return reconcile.Result{}, reconcile.TerminalError(err)
	}
	if export.Spec.From.Resource.Group != c.service.Group() {
		return reconcile.Result{}, nil
	}
	// Its status stays as ACK left it until what that proves is stored, so a fault here shows only in an Event.
	if err := noteInheritance(ctx, p, export); errors.Is(err, errStale) {
		return reconcile.Result{RequeueAfter: staleWait}, nil
	} else if client.IgnoreNotFound(err) != nil && export.DeletionTimestamp == nil {
		c.announce(p, failure(err))
		return reconcile.Result{RequeueAfter: c.options.TerminalRetry}, nil
	}
	var attempt Result
	if export.DeletionTimestamp == nil {
		attempt = c.export(ctx, p, export)
	} else if err := release(ctx, p); client.IgnoreNotFound(err) != nil {
		attempt = failure(err)
	}
	if attempt.Reason == "" || ctx.Err() != nil {
		return reconcile.Result{}, nil
	}
	if !attempt.Stale {
		err = c.report(ctx, p, export, attempt)
	}
	switch {
	case attempt.Stale, errors.Is(err, errStale):
		return reconcile.Result{RequeueAfter: staleWait}, nil
	case err != nil:
		return reconcile.Result{}, client.IgnoreNotFound(err)
	case attempt.Failed():
		return reconcile.Result{RequeueAfter: c.options.TerminalRetry}, nil
	}
	// Targets are not watched, so this is what repairs one.
	return reconcile.Result{RequeueAfter: c.options.Resync(exportKind.Kind)}, nil
}

// export returns the zero Result if the source is another controller's.
func (c *Controller) export(ctx context.Context, p *Publisher, export *core.FieldExport) Result {
	from := export.Spec.From
	var names []string
	for _, kind := range c.service.Kinds {
		names = append(names, kind.Name)
	}
	index := slices.Index(names, from.Resource.Kind)
	if index < 0 {
		return result(outcome.ReasonInvalidSpec, "spec.from.resource.kind: %s has no kind %q%s", c.service.Group(), from.Resource.Kind, suggest.Hint(from.Resource.Kind, names))
	}
	if !c.options.Reconciles(from.Resource.Kind) {
		return Result{}
	}
	path, err := jq.Parse(from.Path)
	if err != nil {
		return result(outcome.ReasonInvalidSpec, "spec.from.path: %v", err)
	}
	to, key, refusal := c.destination(export)
	if refusal.Failed() {
		return refusal
	}
	if err := p.checkNotReserved(to); err != nil {
		return result(outcome.ReasonInvalidSpec, "spec.to.name: %v", err)
	}
	if !p.mayTouch(to) {
		return failure(switchedOffError{to})
	}
	value, attempt := c.read(ctx, c.service.Kinds[index], export, path)
	if !attempt.Done() {
		return attempt
	}
	if err := setFinalizer(ctx, p, controllerutil.AddFinalizer); err != nil {
		return failure(err)
	}
	wanted := output{target: to, values: map[string]string{key: value}}
	if p.inherited() == to.keyName(key) {
		wanted.inherited = key
	}
	if err := p.publish(ctx, []output{wanted}); err != nil {
		return failure(err)
	}
	// From here the target says whose the key is. A later key of that name is not ACK's.
	if err := p.setInherited(ctx, ""); err != nil {
		return failure(err)
	}
	return result(outcome.ReasonSynced, "the key %s of %s %s/%s holds the value", key, to.kind, to.namespace, to.name)
}

func destinationOf(export *core.FieldExport) (to target, key string) {
	spec := export.Spec.To
	kind := map[string]string{"configmap": kindConfigMap, "secret": kindSecret}[spec.Kind]
	return target{kind, cmp.Or(spec.Namespace, export.Namespace), spec.Name}, cmp.Or(spec.Key, export.Namespace+"."+export.Name)
}

// destination is destinationOf, with the reason if it is malformed or out of reach.
func (c *Controller) destination(export *core.FieldExport) (to target, key string, refusal Result) {
	to, key = destinationOf(export)
	for _, check := range []struct {
		field  string
		faults []string
	}{
		{"name", validation.IsDNS1123Subdomain(to.name)}, {"namespace", validation.IsDNS1123Label(to.namespace)}, {"key", validation.IsConfigMapKey(key)},
	} {
		if len(check.faults) > 0 {
			return to, key, result(outcome.ReasonInvalidSpec, "spec.to.%s: %s", check.field, strings.Join(check.faults, "; "))
		}
	}
	if to.namespace != export.Namespace && !c.options.EnableCrossNamespace {
		return to, key, result(outcome.ReasonInvalidSpec, "spec.to.namespace: writing to another namespace needs --enable-cross-namespace")
	}
	return to, key, Result{}
}

// read returns the value with a Result that is Done, or else why there is none.
func (c *Controller) read(ctx context.Context, kind *parts.Kind, export *core.FieldExport, path jq.Path) (string, Result) {
	object, name := c.newSource(kind), client.ObjectKey{Namespace: export.Namespace, Name: export.Spec.From.Resource.Name}
	if _, followed := c.followed.Load(kind.Name); !followed {
		return "", result(reasonWaiting, "the controller is waiting for the CRD of %s", kind.Name)
	}
	err := c.manager.GetCache().Get(ctx, name, object)
	object = packed.Unpack(object)
	if apierrors.IsNotFound(err) && c.options.WatchSelector != nil {
		if err = c.manager.GetAPIReader().Get(ctx, name, object); err == nil {
			return "", Result{}
		}
	}
	switch {
	case apierrors.IsNotFound(err):
		return "", result(reasonWaiting, "%s %s does not exist", kind.Name, name.Name)
	case err != nil:
		return "", failure(err)
	case c.options.RequesterPolicy != "" && export.Annotations[core.AnnotationRoleSelector] != object.GetAnnotations()[core.AnnotationRoleSelector]:
		return "", result(outcome.ReasonInvalidSpec, "%s must name the same IAMRoleSelector as it does on %s %s", core.AnnotationRoleSelector, kind.Name, name.Name)
	case object.GetDeletionTimestamp() != nil, !isReady(tree.Of(object)):
		return "", result(reasonWaiting, "%s %s is not Ready", kind.Name, name.Name)
	}
	return evaluate(ctx, kind, object, path)
}

func evaluate(ctx context.Context, kind *parts.Kind, object *unstructured.Unstructured, path jq.Path) (string, Result) {
	var hint string
	if hidden := hiddenPaths(kind); len(hidden) > 0 {
		hint = "; to keep sensitive values in, a path does not see " + tree.Join(hidden)
	}
	value, err := path.Evaluate(ctx, visible(kind, substitution.Applied(kind, tree.Of(object))))
	switch {
	case errors.Is(err, jq.ErrNoValue):
		return "", result(reasonWaiting, "%s %s has no value at spec.from.path%s", kind.Name, object.GetName(), hint)
	case err != nil:
		return "", result(outcome.ReasonInvalidSpec, "spec.from.path: %.500v%s", err, hint)
	}
	return value, Result{Reason: outcome.ReasonSynced}
}

func isReady(object tree.Value) bool {
	return slices.ContainsFunc(object.Get("status.conditions").Items(), func(condition tree.Value) bool {
		return condition.Field("type").Text() == string(core.ConditionReady) && condition.Field("status").Text() == "True" &&
			condition.Field("observedGeneration").Equal(object.Get("metadata.generation"))
	})
}

func release(ctx context.Context, p *Publisher) error {
	if err := p.Withdraw(ctx, exportPlural); err != nil {
		return err
	}
	return setFinalizer(ctx, p, controllerutil.RemoveFinalizer)
}

func setFinalizer(ctx context.Context, p *Publisher, change func(client.Object, string) bool) error {
	changed := p.Owner.DeepCopy()
	if !change(changed, finalizer) {
		return nil
	}
	err := p.Writer.Patch(ctx, changed, client.MergeFromWithOptions(p.Owner, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		return errStale
	}
	if err == nil {
		p.Owner = changed
	}
	return err
}
