package promises_test

import (
	"net/http"
	"testing"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

func (f fixture) servicePolicy() string { return f.group() + "/deletion-policy" }

func TestRetainOnTheObject(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		f.Start()
		for name, annotation := range map[string]string{"plain": deletionPolicy, "prefixed": f.servicePolicy()} {
			o := f.applyAnnotated(name, map[string]string{annotation: "retain"})
			f.WaitReady(o)
			f.deleteAndWait(o)
			f.resource(name)
		}
		f.WantCalls(f.remove, 0)
	})
}

// wantRetainByDefault shows that a resource stays, unless its object says otherwise.
func (f fixture) wantRetainByDefault() {
	f.T.Helper()
	kept, deleted := f.ready("kept"), f.ready("deleted")
	f.Annotate(deleted, deletionPolicy, "delete")
	f.Delete(kept, deleted)
	f.WaitGone(kept, deleted)
	f.resource("kept")
	f.wantAbsent("deleted")
}

func TestRetainOnTheNamespace(t *testing.T) {
	f := queue.prepare(t)
	f.Kubectl("annotate", "namespace", f.Namespace, f.servicePolicy()+"=retain")
	f.wantRetainByDefault()
}

func TestRetainAsAFlag(t *testing.T) {
	f := repository.prepare(t)
	f.Controller.Flags["deletion-policy"] = "retain"
	f.wantRetainByDefault()
}

func TestAnInvalidPolicyDeletesNothing(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		o := f.ready("app")
		f.Annotate(o, deletionPolicy, "retian")
		f.Delete(o)
		f.WaitNotReady(o, "", "retian")
		f.Consistently(func() error { return f.Refresh(o) })
		f.WantCalls(f.remove, 0)

		f.Annotate(o, deletionPolicy, "delete")
		f.WaitGone(o)
		f.wantAbsent("app")
	})
}

func TestDeletingANamespaceRetainsUnlessToldToDelete(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		disposable := f.in(f.AddNamespace())
		f.Kubectl("annotate", "namespace", disposable.Namespace, f.servicePolicy()+"=delete")
		kept, byObject, byNamespace := f.ready("kept"), f.ready("by-object"), disposable.ready("by-namespace")
		f.Annotate(byObject, deletionPolicy, "delete")

		f.Kubectl("delete", "namespace", "--wait=false", f.Namespace, disposable.Namespace)
		f.WaitGone(kept, byObject, byNamespace)
		f.resource("kept")
		f.wantAbsent("by-object")
		f.wantAbsent("by-namespace")
	})
}

func TestAFailedReadDeletesNothing(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		o := f.ready("app")
		failing := f.AWS.Add(awsproxy.Rule{
			Match:  f.reads(),
			Effect: awsproxy.Fail(awsproxy.Error{Status: http.StatusForbidden, Code: "AccessDeniedException", Message: "may not read"}),
		})
		f.Delete(o)
		f.WaitNotReady(o, "", "may not read")
		f.Consistently(func() error { return f.Refresh(o) })
		f.WantCalls(f.remove, 0)

		failing.Remove()
		f.WaitGone(o)
		f.wantAbsent("app")
	})
}

func TestTheFinalizerStaysUntilAReadShowsTheResourceGone(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		o := f.ready("app")
		f.WantIdle()
		stale := f.AWS.Add(awsproxy.Rule{Match: f.reads(), Effect: f.AWS.Stale()})
		f.Delete(o)
		f.WaitNotReady(o, "Deleting")
		f.Consistently(func() error { return f.Refresh(o) })
		f.wantAbsent("app")

		stale.Remove()
		f.WaitGone(o)
	})
}
