package imports_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	utilvalidation "k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/names"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

const deletionPolicy = "services.k8s.aws/deletion-policy"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ackord requires that the command succeeds, writes nothing, and stays within its IAM policies.
func ackord(s *suite.Simulation, args ...string) suite.Output {
	s.T.Helper()
	since := time.Now()
	out := s.Ackord("", args...)
	if out.Code != 0 {
		s.T.Fatalf("ackord %s ends with %d:\n%s", strings.Join(args, " "), out.Code, out.Stderr)
	}
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)
	var all []string
	for _, service := range services {
		all = append(all, service.Name)
	}
	if denied := must(s.AWS.DeniedToAckord(all, awsproxy.Match{Since: since})); len(denied) > 0 {
		s.T.Errorf("iam-policy/ackord.json does not allow %q", denied)
	}
	return out
}

func parse(manifests string) []suite.Object {
	var objects []suite.Object
	for _, object := range must(world.ParseManifests(manifests)) {
		objects = append(objects, suite.Object{Unstructured: object})
	}
	return objects
}

// serviceOf returns "" for a plain Kubernetes object.
func serviceOf(o suite.Object) string {
	if service, ours := strings.CutSuffix(o.GroupVersionKind().Group, ".services.k8s.aws"); ours {
		return service
	}
	return ""
}

// named returns the manifest of a kind and name.
func named(t *testing.T, objects []suite.Object, kindAndName string) suite.Object {
	t.Helper()
	index := slices.IndexFunc(objects, func(o suite.Object) bool { return o.String() == kindAndName })
	if index < 0 {
		t.Fatalf("there is no %s among %s", kindAndName, objects)
	}
	return objects[index]
}

func wantObjects(t *testing.T, manifests string, want ...string) {
	t.Helper()
	var got []string
	for _, o := range parse(manifests) {
		got = append(got, o.String())
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the manifests are of %q, want %q", got, want)
	}
}

func wantText(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("%q is not in:\n%s", text, got)
		}
	}
}

// abandon deletes objects, and leaves their resources.
func abandon(s *suite.Simulation, objects ...suite.Object) {
	s.T.Helper()
	for _, o := range objects {
		s.Annotate(o, deletionPolicy, "retain")
	}
	s.Delete(objects...)
	s.WaitGone(objects...)
}

// adopt applies manifests. The API server must take each, and the controllers must add tags to AWS and nothing to spec.
func adopt(s *suite.Simulation, manifests string) []suite.Object {
	s.T.Helper()
	written := parse(manifests)
	for _, o := range written {
		wantValid(s.T, o)
	}
	wantPlanOfTags(s, manifests)
	since := time.Now()
	objects := s.ApplyAll(manifests)
	s.WaitReady(objects...)
	s.Run(11 * time.Minute)
	s.WaitReady(objects...)
	suite.WantOnlyTagsAdded(s.T, s.AWS, since)
	for index, o := range objects {
		suite.WantAdopted(s.T, o)
		if got, want := o.Field("spec"), written[index].Field("spec"); got != want {
			s.T.Errorf("the spec of %s has become %s, from %s", o, got, want)
		}
		if advisory := o.Condition(suite.Advisory); advisory.Message != "" {
			s.T.Errorf("%s has the advisory %q", o, advisory.Message)
		}
	}
	return objects
}

// wantPlanOfTags requires that plan shows an adoption of each object, with no change but the controllers' tags.
func wantPlanOfTags(s *suite.Simulation, manifests string) {
	s.T.Helper()
	out := s.Ackord(manifests, "plan", "-f", "-", "-o", "json")
	var plan struct {
		Objects []struct {
			Action, Error string
			Changes       []struct{ Field string }
		}
	}
	if err := json.Unmarshal(
		[]byte(out.Stdout),
		&plan,
	); err != nil || out.Code != 2 ||
		len(plan.Objects) != len(parse(manifests)) {
		s.T.Fatalf("plan ends with %d (%v):\n%s\n%s", out.Code, err, out.Stdout, out.Stderr)
	}
	for _, entry := range plan.Objects {
		isOther := func(change struct{ Field string }) bool {
			return change.Field != "" && !strings.Contains(change.Field, `["services.k8s.aws`)
		}
		if entry.Action != "adopt" || entry.Error != "" || slices.ContainsFunc(entry.Changes, isOther) {
			s.T.Fatalf("plan shows more than adoptions and their tags:\n%s", out.Stdout)
		}
	}
}

var schemas sync.Map

// wantValid checks what a simulation does not: the name, and the CRD's schema.
func wantValid(t *testing.T, o suite.Object) {
	t.Helper()
	file := o.GroupVersionKind().Group + "_" + names.Plural(o.GetKind()) + ".yaml"
	load, _ := schemas.LoadOrStore(file, sync.OnceValue(func() *apiextensions.JSONSchemaProps {
		var crd apiextensionsv1.CustomResourceDefinition
		text := must(
			os.ReadFile(filepath.Join(must(process.RepoRoot()), "services", serviceOf(o), "helm", "crds", file)),
		)
		props := &apiextensions.JSONSchemaProps{}
		must(0, yaml.Unmarshal(text, &crd))
		must(0, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(
			crd.Spec.Versions[0].Schema.OpenAPIV3Schema, props, nil))
		return props
	}))
	props := load.(func() *apiextensions.JSONSchemaProps)()
	validator, _, err := validation.NewSchemaValidator(props)
	faults := validation.ValidateCustomResource(nil, o.Object, must(validator, err))
	unknown := pruning.PruneWithOptions(o.DeepCopy().Object, must(schema.NewStructural(props)), true,
		schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	if badName := utilvalidation.IsDNS1123Subdomain(o.GetName()); len(faults)+len(unknown)+len(badName) > 0 {
		t.Errorf("the API server would refuse %s: %v %q %q", o, faults, unknown, badName)
	}
}
