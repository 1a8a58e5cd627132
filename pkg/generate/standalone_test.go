package generate_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestUnshippedServiceInTheUsersModule(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.CopyFS("sdk", os.DirFS(toys.Path("sdk"))))
	const sdk = "github.com/aws/aws-sdk-go-v2/service/toys"
	gentest.Write(t, "shop/go.mod", fmt.Sprintf("module example.com/shop\nrequire %s v0.0.0\nreplace %[1]s => ../sdk\n", sdk))
	options := gentest.AllOf("toys", "shop")
	options.Model = toys.Path("api-2.json")
	result := gentest.Run(t, options)
	t.Chdir("shop")
	files, crds := gentest.Snapshot(t, "."), gentest.ValidCRDs(t, ".")
	gentest.WantResolvable(t)
	if !strings.Contains(files["cmd/controller/main.go"], `"example.com/shop/pkg/resource"`) || !strings.Contains(files["Makefile"], "--model ") {
		t.Errorf("the module's path or the model is forgotten:\n%s%s", files["cmd/controller/main.go"], files["Makefile"])
	}

	var shown []string
	for name, text := range files {
		if !strings.HasPrefix(name, "examples/") {
			continue
		}
		var example struct {
			Kind string
			Spec map[string]any
		}
		must(t, yaml.Unmarshal([]byte(text), &example))
		shown = append(shown, example.Kind)
		for field := range example.Spec {
			if crds[example.Kind].Schemas()["spec."+field] == nil {
				t.Errorf("%s has the unknown field %s", name, field)
			}
		}
		_, section, _ := strings.Cut(files["API.md"], "\n## "+example.Kind+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		for row := range strings.Lines(section) {
			if cells := strings.Split(row, "|"); len(cells) > 3 && strings.Contains(cells[3], "required") {
				if field := strings.TrimPrefix(strings.Trim(cells[1], "` "), "spec."); example.Spec[field] == nil {
					t.Errorf("%s lacks %s", name, field)
				}
			}
		}
		if len(example.Spec) == 0 {
			t.Errorf("%s has no field", name)
		}
	}
	if slices.Sort(shown); !slices.Equal(shown, result.Kinds) {
		t.Errorf("examples of %q, for the kinds %q", shown, result.Kinds)
	}

	options.Output = ""
	if again := gentest.Run(t, options); again.Written+again.Removed > 0 {
		t.Errorf("the commented config changes the result: %+v", again)
	}
}

func TestFailuresOutsideACheckoutLeaveNothing(t *testing.T) {
	temporary := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", temporary)
	gentest.Write(t, "notes.txt", "")
	gentest.Write(t, "broken/go.mod", "module broken\nnonsense\n")
	before := gentest.Snapshot(t, ".")
	for want, options := range map[string]generate.Options{
		"name a folder for the controller with --output": gentest.AllOf("sqs", ""),
		`did you mean "sqs"?`:                            gentest.AllOf("SQZ", "new"),
		"go.mod:2: unknown directive":                    gentest.AllOf("sqs", "broken"),
	} {
		if _, err := generate.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if diff := cmp.Diff(before, gentest.Snapshot(t, ".")); diff != "" || len(gentest.Snapshot(t, temporary)) > 1 {
		t.Errorf("left behind: %s %q", diff, gentest.Snapshot(t, temporary))
	}
}
