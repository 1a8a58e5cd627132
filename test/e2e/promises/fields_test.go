package promises_test

import (
	"errors"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestValuesThatAWSChoseGoToStatus(t *testing.T) {
	eachKind(t, func(t *testing.T, f fixture) {
		o := f.ready("app")
		for path, want := range map[string]string{
			"spec":                                 `{"` + f.nameField + `":"app"}`,
			"metadata.generation":                  "1",
			"status.observed." + f.setting:         f.byDefault,
			"status.ackResourceMetadata.arn":       f.resource("app").arn,
			"status.ackResourceMetadata.region":    moto.Region,
			"status.ackResourceMetadata.partition": "aws",
		} {
			if got := o.Field(path); got != want {
				t.Errorf("%s is %q, want %q", path, got, want)
			}
		}
	})
}

func TestAFieldNeverSetIsLeftAlone(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		o := f.ready("app")
		f.Must(f.outside.set("app", f.custom))
		f.WaitFor(o, func() error {
			if o.Field("status.observed."+f.setting) != f.custom {
				return errors.New("status.observed doesn't show the outside change")
			}
			return nil
		})
		f.ready("app", "tags: {unrelated: edit}")
		f.WantIdle()
		f.wantSetting("app", f.custom)
		f.WantCalls(f.update, 0)
	})
}

func TestARemovedFieldIsResetAndThenLeftAlone(t *testing.T) {
	f := queue.prepare(t)
	f.ready("app", f.customSetting())
	f.wantSetting("app", f.custom)

	f.ready("app")
	f.wantSetting("app", f.byDefault)

	f.Must(f.outside.set("app", f.custom))
	f.Consistently(func() error {
		f.wantSetting("app", f.custom)
		return nil
	})
}

func TestARemovedFieldThatProtectsIsKeptUntilItIsWeakenedInWords(t *testing.T) {
	f := repository.prepare(t)
	f.ready("app", f.customSetting())

	f.WaitAdvisory(f.ready("app"), "spec."+f.setting, f.byDefault)
	f.wantSetting("app", f.custom)
	f.WantCalls(f.update, 0)

	f.ready("app", f.setting+": "+f.byDefault)
	f.wantSetting("app", f.byDefault)
}

func TestAFieldRemovedWhileTheControllerIsDownIsReset(t *testing.T) {
	f := queue.prepare(t)
	o := f.ready("app", f.customSetting())
	f.Stop()
	f.apply("app")
	f.Start()
	f.WaitReady(o)
	f.wantSetting("app", f.byDefault)
}

func TestReadyWaitsForAReadThatShowsTheEdit(t *testing.T) {
	eachKind(t, func(_ *testing.T, f fixture) {
		o := f.ready("app")
		f.WantIdle()
		stale := f.AWS.Add(awsproxy.Rule{Match: f.reads(), Effect: f.AWS.Stale()})
		f.apply("app", f.customSetting())
		f.WaitNotReady(o, "")
		f.Consistently(func() error {
			if err := f.Refresh(o); err != nil || o.Condition(suite.Ready).Status == metav1.ConditionTrue {
				return errors.Join(err, errors.New("the object is Ready though no read showed the edit"))
			}
			return nil
		})
		stale.Remove()
		f.WaitReady(o)
		f.wantSetting("app", f.custom)
	})
}

func TestADifferenceThatSurvivesItsUpdateIsReported(t *testing.T) {
	eachKind(t, func(t *testing.T, f fixture) {
		f.Controller.Flags["terminal-retry-period"] = "1h"
		o := f.ready("app")
		ignored := f.AWS.Add(awsproxy.Rule{Match: f.update, Effect: awsproxy.Empty()})
		f.apply("app", f.customSetting())
		f.WaitNotReady(o, "DifferencePersists", f.setting)

		sent := ignored.Hits()
		f.Consistently(func() error {
			f.WantCalls(f.update, sent)
			return nil
		})
		if sent == 0 {
			t.Error("the update was never sent")
		}
	})
}

func TestKubectlWaitsForGetsAndExplainsAnObject(t *testing.T) {
	eachKind(t, func(t *testing.T, f fixture) {
		f.Start()
		app := f.apply("app")
		resource := f.plural + "." + f.group()
		f.Kubectl("wait", "--for=condition=Ready", "--timeout=90s", resource+"/app")

		header, row, _ := strings.Cut(f.Kubectl("get", resource), "\n")
		for column, want := range map[string]string{"READY": "True", "REASON": "Synced", "ID": "app", "AGE": ""} {
			if at := strings.Index(header, column); at < 0 || at >= len(row) || !strings.HasPrefix(row[at:], want) {
				t.Errorf("want a column %s that starts with %q in:\n%s\n%s", column, want, header, row)
			}
		}

		f.WaitReady(app)
		f.WaitNotReady(f.apply("bad", "tags: {count: 1}"), "InvalidSpec")
		for selector, want := range map[string]string{
			"status.awsID=app": "app", "status.awsID=": "bad",
			"status.readyReason=InvalidSpec": "bad", "status.readyReason!=Synced": "bad", "status.readyReason=Lost": "",
			"status.ackResourceMetadata.arn=" + app.Field("status.ackResourceMetadata.arn"): "app",
		} {
			if got := f.Kubectl("get", "aws", "--field-selector", selector, "-o=jsonpath={.items[*].metadata.name}"); got != want {
				t.Errorf("%s selects %q, want %q", selector, got, want)
			}
		}

		// The API server publishes a CRD's schema a moment after it serves the kind.
		var explanation string
		f.Eventually(func() (err error) {
			explanation, err = f.World.Kubectl(t.Context(), "explain", f.plural+".spec", "--api-version", f.group()+"/v1alpha1")
			return err
		})
		if !strings.Contains(explanation, f.setting) || strings.Contains(explanation, "<no description>") {
			t.Errorf("want every field described:\n%s", explanation)
		}
	})
}
