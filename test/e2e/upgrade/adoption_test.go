package upgrade_test

import (
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestWhatTheReleaseAdoptedIsRetained(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		u := restore(t, f, false)
		// Today's controller meets one of them for the first time as it is being deleted.
		unseen, seen := u.live["Queue adopted"], u.live["Queue adopted-or-created"]
		role := u.live["Role adopted"]
		u.Delete(unseen)
		u.Start()
		u.waitChecked(seen, role)
		u.Delete(seen, role)
		u.WaitGone(unseen, seen, role)
		u.WantCalls(anyWrite, 0)
		if now := resources(u.Scenario); !reflect.DeepEqual(now, u.resources) {
			t.Fatalf("AWS has %#v, and had %#v", now, u.resources)
		}

		t.Log("what the release created still goes with its object")
		u.Delete(u.live["Queue orders"])
		u.WaitGone(u.live["Queue orders"])
		if now := resources(u.Scenario); len(now) != len(u.resources)-1 {
			t.Errorf("AWS has %v, and had %v", now, u.resources)
		}
	})
}

func TestTheShortManifestOfWhatTheReleaseAdoptedChangesNothing(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		u := restore(t, f, false)
		// As kubectl replace does, this drops the filled spec, the finalizer and the controller's annotations.
		// Admission refuses to drop an immutable field, so each manifest keeps the one that adoption filled.
		replace := func(name, immutable string) {
			u.Must(u.Refresh(u.live[name]))
			short := u.manifests[name].DeepCopy()
			u.Must(unstructured.SetNestedField(short.Object, u.live[name].Field("spec."+immutable), "spec", immutable))
			short.SetNamespace(namespace)
			short.SetResourceVersion(u.live[name].GetResourceVersion())
			u.Must(u.World.Client.Update(t.Context(), short))
		}
		// Today's controller never sees the role's filled spec.
		replace("Role adopted", "path")
		u.Start()
		u.waitChecked(u.live["Queue adopted"], u.live["Role adopted"])
		replace("Queue adopted", "queueName")
		u.waitChecked(u.live["Queue adopted"])
		u.WantIdle()
		u.WantCalls(anyWrite, 0)
	})
}
