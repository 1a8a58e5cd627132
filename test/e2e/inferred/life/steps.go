package life

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// recheck is longer than the time between two looks at a resource that is in sync.
const recheck = 11 * time.Minute

// onlyObserves requires that a kind which is in doubt makes no write: for a new object and, if the confirmed kind can
// make a resource, for an object that has one and is edited and deleted.
func (l *life) onlyObserves(doubt string) {
	var made suite.Object
	if l.story.NotMade == "" {
		made = l.need(l.service, l.kind.Name)
	}
	manifest := l.manifest(l.service, l.kind.Name)
	l.kind.ObserveOnly = doubt
	l.Restart()
	since := time.Now()
	o := l.Apply(manifest)
	l.Run(time.Minute)
	if made.Unstructured != nil {
		if slices.Contains(l.kind.Identity, parts.PathARN) {
			l.Annotate(o, "services.k8s.aws/adoption-fields", fmt.Sprintf(`{"arn": %q}`, made.Field(string(parts.PathARN))))
		}
		l.soon(o, func(error) bool { return o.Field("status.observed") != "" })
		l.patch(o, l.story.Edit)
		l.Run(recheck)
	}
	l.Destroy(o)
	l.WaitGone(o)
	l.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

func (l *life) live() {
	o := l.apply()
	l.waitReady(o)
	l.wantIdle(o)
	if len(l.kind.FoundBy) > 0 && l.kind.Tagging != nil {
		l.refusesTwin()
	}
	if edits := len(l.story.Edit) > 0; edits != l.canChange() {
		l.T.Fatal("a kind that can change needs an edit, and another kind needs none")
	} else if edits {
		l.drift(o)
		l.patch(o, l.story.Edit)
		l.waitReady(o)
		l.wantIdle(o)
		l.wantEdited(true)
	}
	l.destroy(o)
}

// canChange reports whether the kind has a write besides the one that moto is shown to lack.
func (l *life) canChange() bool {
	if lacked := l.story.EditLacks; lacked != "" {
		if has, err := l.plans[l.service].motoHas(lacked); has || err != nil {
			l.T.Fatalf("moto has %s: %t, %v", lacked, has, err)
		}
	}
	return l.kind.Tagging != nil || slices.ContainsFunc(l.kind.Updates, func(update parts.Update) bool {
		step, isStep := update.(*parts.Step)
		return len(update.Paths()) > 0 && (!isStep || step.Write.Operation != l.story.EditLacks)
	})
}

// refusesTwin requires that a second object with the same spec sends no create, which AWS would answer with the
// first one's resource.
func (l *life) refusesTwin() {
	since := time.Now()
	twin := l.Apply(strings.Replace(l.manifest(l.service, l.kind.Name), "{name: orders}", "{name: twin}", 1))
	l.WaitTerminal(twin, "NotOwned")
	l.Destroy(twin)
	l.WaitGone(twin)
	l.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
}

// drift keeps an edit's first write from AWS, takes the edit back, and then makes that write as a third party.
// AWS has not changed meanwhile, so any lock token in the write still holds.
func (l *life) drift(o suite.Object) {
	l.wantEdited(false)
	since := time.Now()
	refusal := l.AWS.Add(awsproxy.Rule{Match: awsproxy.Match{Writes: true}, Effect: awsproxy.Throttle()})
	l.patch(o, l.story.Edit)
	l.Run(0)
	writes := l.AWS.Calls(awsproxy.Match{Writes: true, Since: since})
	if len(writes) == 0 {
		l.Must(l.Refresh(o))
		l.T.Fatalf("the edit made no write: %s", o.Field("status.conditions"))
	}
	refusal.Remove()
	undo, err := l.story.undo()
	l.Must(err)
	l.patch(o, undo)
	l.waitReady(o)
	if reply := l.repeat(writes[0].Call); !reply.OK() {
		l.T.Fatalf("AWS refused %s: %s", writes[0].Call, reply.Body)
	}
	l.wantEdited(true)
	l.Run(recheck)
	l.waitReady(o)
	l.wantEdited(false)
}

func (l *life) wantEdited(edited bool) {
	l.T.Helper()
	want, unwanted := cmp.Or(l.story.Before, "first"), cmp.Or(l.story.After, "second")
	want, unwanted = l.expand(l.service, want), l.expand(l.service, unwanted)
	if edited {
		want, unwanted = unwanted, want
	}
	var view []byte
	for _, read := range l.reads {
		view = append(view, l.repeat(read).Body...)
	}
	if !regexp.MustCompile(want).Match(view) || regexp.MustCompile(unwanted).Match(view) {
		l.T.Fatalf("AWS should report %q and not %q, and reports %s", want, unwanted, view)
	}
}

func (l *life) destroy(o suite.Object) {
	l.T.Helper()
	identity := l.identity(o)
	if exists, reply := l.exists(identity); !exists {
		l.T.Fatalf("AWS does not report %q: %s", identity, reply)
	}
	l.Destroy(o)
	l.soon(o, func(err error) bool { return err != nil })
	l.WaitGone(o)
	if exists, reply := l.exists(identity); exists {
		l.T.Fatalf("the object is gone, and AWS still reports %s", reply)
	}
}

// loseReply requires one resource after a create that goes unanswered, or a stop if nothing could find it.
func (l *life) loseReply() {
	creates := l.loseFirstReplyOf(l.kind.Create.Operation)
	o := l.apply()
	if l.hasFindGap() {
		if l.kind.CreateTakesToken {
			l.WaitNotReady(o, "AWSError", "Already")
		} else {
			l.WaitTerminal(o, "CreateUnconfirmed")
		}
		l.Restart()
		l.Run(recheck)
		if made := creates(); len(made) != 1 {
			l.T.Fatalf("want one create and then a stop, and AWS took %q", made)
		}
		return
	}
	l.waitReady(o)
	l.wantIdle(o)
	made := creates()
	if len(made) == 0 {
		l.T.Fatal("AWS took no create")
	}
	for _, create := range made {
		for _, value := range l.identity(o) {
			if !strings.Contains(create, value) {
				l.T.Fatalf("the object has the resource %s, and another came of %s", value, create)
			}
		}
	}
	l.destroy(o)
}

// hasFindGap goes by the API reference, which lists the gaps that inspect shows.
func (l *life) hasFindGap() bool {
	reference, err := os.ReadFile(filepath.Join(l.generated, l.service, "API.md"))
	l.Must(err)
	_, section, _ := strings.Cut(string(reference), "\n## "+l.kind.Name+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	return strings.Contains(section, "find: none")
}

func (l *life) identity(o suite.Object) []string {
	var values []string
	for _, path := range l.kind.Identity {
		if value := o.Field(string(path)); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func (l *life) patch(o suite.Object, fields map[string]json.RawMessage) {
	if len(fields) > 0 {
		text, err := json.Marshal(fields)
		l.Must(err)
		l.Patch(o, `{"spec": `+l.expand(l.service, string(text))+`}`)
	}
}

// wantIdle requires a pass without writes from a controller that has just started, and notes its reads.
func (l *life) wantIdle(o suite.Object) {
	l.T.Helper()
	since := time.Now()
	l.Restart()
	l.waitReady(o)
	l.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
	l.reads = nil
	for _, record := range l.AWS.Calls(awsproxy.Match{Since: since}) {
		l.reads = append(l.reads, record.Call)
	}
}

func (l *life) waitReady(o suite.Object) {
	l.T.Helper()
	l.soon(o, func(error) bool { return o.Condition(suite.Ready).Status == "True" })
	l.WaitReady(o)
}

// soon lets time pass until done holds, given the error of reading the object. moto takes no time, so it gives up
// long before the simulation would.
func (l *life) soon(o suite.Object, done func(error) bool) {
	l.T.Helper()
	for wait := time.Duration(0); wait < recheck; wait = 2*wait + time.Second {
		if l.Run(wait); done(l.Refresh(o)) {
			return
		}
	}
	calls := l.AWS.Calls(awsproxy.Match{})
	if last := calls[max(len(calls)-1, 0):]; len(last) > 0 && last[0].Reply != nil {
		l.T.Logf("the last call was %s, and its reply %.1500s", last[0].Call, last[0].Reply.Body)
	}
	ready := o.Condition(suite.Ready)
	l.T.Fatalf("%s stays at %s: %s", o, ready.Reason, ready.Message)
}
