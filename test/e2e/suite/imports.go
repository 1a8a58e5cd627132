package suite

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// importExample takes an example through create, list, import, plan and adoption.
func importExample(t *testing.T, example manifestFile) {
	names, services := example.services(), controllersOf(t, example)
	for _, service := range services {
		for _, kind := range service.Kinds {
			if kind.List == nil {
				t.Fatalf("%s %s has no list: pass inventory.Service() to suite.Simulates, or set inventory in "+
					"generator.yaml", service.Name, kind.Name)
			}
		}
	}
	skipEC2InShort(t, example)
	s := Simulate(t, services...)
	made := slices.DeleteFunc(s.ApplyAll(example.text), func(o Object) bool { return o.service() == "" })
	s.WaitReady(made...)
	s.WaitReady(made...)
	var kinds, identities []string
	for _, o := range made {
		kinds, identities = append(kinds, o.GetKind()), append(identities, identityOf(o))
	}
	s.Abandon(made...)

	args := []string{"import", strings.Join(names, ","), strings.Join(kinds, ",")}
	out := s.MustAckord(args...)
	t.Logf("%s\n%s", out.Stdout, out.Stderr)
	var adopted []string
	for _, o := range s.AdoptImported(out.Stdout) {
		adopted = append(adopted, identityOf(o))
	}
	for _, identity := range identities {
		if !slices.Contains(adopted, identity) {
			t.Errorf("%s is not among the imported %q", identity, adopted)
		}
	}
	if again := s.MustAckord(args...); again.Stdout != "" {
		t.Errorf("what objects have is imported again:\n%s", again.Stdout)
	}
}

func skipEC2InShort(t *testing.T, example manifestFile) {
	t.Helper()
	if testing.Short() && slices.Contains(example.services(), "ec2") {
		t.Skip("EC2 has many examples, and e2e/imports and e2e/ownership have its chief kinds")
	}
}

func identityOf(o Object) string {
	if arn := o.Field("status.ackResourceMetadata.arn"); arn != "" {
		return o.GetKind() + " " + arn
	}
	return o.GetKind() + " " + o.Field("status.ownership.identity")
}

// MustAckord is Ackord for a command that must succeed, write nothing, and stay within its IAM policies.
func (s *Simulation) MustAckord(args ...string) Output {
	s.T.Helper()
	since := time.Now()
	out := s.Ackord("", args...)
	if out.Code != 0 {
		s.T.Fatalf("ackord %s ends with %d:\n%s", strings.Join(args, " "), out.Code, out.Stderr)
	}
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
	var names []string
	for _, service := range s.services {
		names = append(names, service.Name)
	}
	denied, err := s.AWS.DeniedToAckord(names, awsproxy.Match{Since: since})
	s.Must(err)
	if len(denied) > 0 {
		s.T.Errorf("iam-policy/ackord.json does not allow %q", denied)
	}
	return out
}

// Abandon deletes objects, and leaves their resources.
func (s *Simulation) Abandon(objects ...Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Annotate(o, deletionPolicy, "retain")
	}
	s.Delete(objects...)
	s.WaitGone(objects...)
}

// AdoptImported applies manifests. The API server must take each, and the controllers must add tags to AWS and
// nothing to spec.
func (s *Simulation) AdoptImported(manifests string) []Object {
	s.T.Helper()
	written, err := parseObjects(manifests)
	s.Must(err)
	for _, o := range written {
		wantValid(s.T, o)
	}
	s.wantPlanOfTags(manifests, len(written))
	since := time.Now()
	objects := s.ApplyAll(manifests)
	s.WaitReady(objects...)
	s.Run(11 * time.Minute)
	s.WaitReady(objects...)
	WantOnlyTagsAdded(s.T, s.AWS, since)
	for index, o := range objects {
		WantAdopted(s.T, o)
		if got, want := o.Field("spec"), written[index].Field("spec"); got != want {
			s.T.Errorf("the spec of %s has become %s, from %s", o, got, want)
		}
		if advisory := o.Condition(Advisory); advisory.Message != "" {
			s.T.Errorf("%s has the advisory %q", o, advisory.Message)
		}
	}
	return objects
}

// wantPlanOfTags requires that plan shows an adoption of each object, with no change but the controllers' tags.
func (s *Simulation) wantPlanOfTags(manifests string, objects int) {
	s.T.Helper()
	out := s.Ackord(manifests, "plan", "-f", "-", "-o", "json")
	type change struct{ Field string }
	var plan struct {
		Objects []struct {
			Action, Error string
			Changes       []change
		}
	}
	if err := json.Unmarshal([]byte(out.Stdout), &plan); err != nil || out.Code != 2 || len(plan.Objects) != objects {
		s.T.Fatalf("plan ends with %d (%v):\n%s\n%s", out.Code, err, out.Stdout, out.Stderr)
	}
	isOther := func(c change) bool { return c.Field != "" && !strings.Contains(c.Field, `["services.k8s.aws`) }
	for _, entry := range plan.Objects {
		if entry.Action != "adopt" || entry.Error != "" || slices.ContainsFunc(entry.Changes, isOther) {
			s.T.Fatalf("plan shows more than adoptions and their tags:\n%s", out.Stdout)
		}
	}
}
