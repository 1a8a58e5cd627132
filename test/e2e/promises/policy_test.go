package promises_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/test/e2e/suite"
)

const (
	allowed = `{"result":{"allow":true}}`
	denied  = `{"result":{"allow":false,"reasons":["not today"]}}`
)

// fakeOPA gives every question the same reply, and hangs up if that is empty.
type fakeOPA struct {
	mutex       sync.Mutex
	reply, last string
}

func (f fixture) useFakeOPA(reply string) *fakeOPA {
	opa := &fakeOPA{reply: reply}
	server := httptest.NewServer(opa)
	f.T.Cleanup(server.Close)
	f.Controller.Flags["opa-url"] = server.URL + "/v1/data/ackord/decision"
	return opa
}

func (o *fakeOPA) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if err != nil || o.reply == "" {
		panic(http.ErrAbortHandler)
	}
	o.last = string(body)
	_, _ = io.WriteString(w, o.reply)
}

func (o *fakeOPA) answer(reply string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.reply = reply
}

// wantInput compares fields of the last question, which it returns.
func (o *fakeOPA) wantInput(t *testing.T, want map[string]string) string {
	t.Helper()
	o.mutex.Lock()
	defer o.mutex.Unlock()
	question := suite.Object{Unstructured: &unstructured.Unstructured{}}
	if err := json.Unmarshal([]byte(o.last), &question.Object); err != nil {
		t.Fatal(err)
	}
	for path, value := range want {
		if got := question.Field("input." + path); got != value {
			t.Errorf("input.%s is %s, want %s", path, got, value)
		}
	}
	return o.last
}

func TestPolicyIsAskedBeforeEachWrite(t *testing.T) {
	f := queue.prepare(t)
	opa := f.useFakeOPA("")
	f.Kubectl("label", "namespace", f.Namespace, "environment=test")
	f.Start()
	o := f.applyAnnotated("app", map[string]string{"note": "kept", "example.com/applied": `{"spec":{"password":"hunter2"}}`},
		f.customSetting(), `tags: {team: a, in: "$(aws.region)", hook: "https://me:hunter2@example.com"}`)
	f.WaitNotReady(o, "PolicyUnavailable", "create")
	opa.answer(`{}`)
	f.WaitTerminal(o, "PolicyUndefined", "undefined")
	opa.answer(denied)
	f.WaitTerminal(o, "PolicyDenied", "create", "not today")
	f.WaitWarning(o, "PolicyDenied", "not today")
	f.waitPreview(o, "create", f.settingChange(f.create, "-", f.custom))
	f.WantIdle()
	f.wantNoWritesSince(time.Time{})
	question := opa.wantInput(t, map[string]string{
		"action": "create", "preview": "false", "object.kind": "Queue", "object.metadata.name": "app", "object.metadata.annotations": `{"note":"kept"}`,
		"object.spec.queueName": "app", "desired.visibilityTimeout": f.custom, "observed": "", "tags.team": "a",
		"tags.in": f.AWS.Config.Region, "object.spec.tags.in": f.AWS.Config.Region,
		"namespace.name": f.Namespace, "namespace.labels.environment": "test", "account.id": f.AWS.ID, "account.region": f.AWS.Config.Region,
	})
	if strings.Contains(question+o.Field("status"), "hunter2") {
		t.Errorf("a password shows in %s or %s", question, o.Field("status"))
	}
	opa.answer(allowed)
	f.WaitReady(o)

	// With nothing to write, a policy is not needed.
	opa.answer("")
	f.WantIdle()
	f.WaitReady(o)

	refuses := func(action string, change func(), input map[string]string) {
		t.Helper()
		opa.answer(denied)
		since := time.Now()
		change()
		f.WaitTerminal(o, "PolicyDenied", action)
		f.wantNoWritesSince(since)
		input["action"] = action
		opa.wantInput(t, input)
		opa.answer(allowed)
	}
	refuses("update", func() { f.Patch(o, "spec: {visibilityTimeout: 90}") }, map[string]string{
		"arn": f.resource("app").arn, "observed.visibilityTimeout": f.custom,
		"changes": `[{"field":"spec.visibilityTimeout","from":"60","operation":"SetQueueAttributes","to":"90"}]`,
	})
	f.WaitReady(o)
	refuses("update", func() { f.Patch(o, "spec: {tags: {team: null}}") }, map[string]string{
		"tags.team": "", "observedTags.team": "a", "changes": `[{"field":"spec.tags[\"team\"]","from":"a","operation":"UntagQueue"}]`,
	})
	f.WaitReady(o)
	refuses("delete", func() { f.Delete(o) }, map[string]string{"changes": `[{"operation":"DeleteQueue"}]`})
	f.WaitGone(o)
	f.wantAbsent("app")

	f.Must(f.outside.create("found"))
	refuses("adopt", func() { o = f.applyAnnotated("found", map[string]string{"services.k8s.aws/adoption-policy": "adopt"}) },
		map[string]string{"desired.visibilityTimeout": f.byDefault})
	f.WaitReady(o)
	f.wantOwned("found")
}

func TestAllowedPreviewIsStillAPreview(t *testing.T) {
	f := repository.prepare(t)
	opa := f.useFakeOPA(denied)
	f.Start()
	o := f.applyAnnotated("app", map[string]string{preview: "true"})
	f.WaitTerminal(o, "PolicyDenied")
	opa.answer(allowed)
	f.WaitNotReady(o, "Preview")
	opa.wantInput(t, map[string]string{"preview": "true"})
	f.wantNoWritesSince(time.Time{})
}
