package imports_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/process"
)

// Every kind has an example, so each goes through create, list, import, plan and adoption.
func TestEveryExampleIsImported(t *testing.T) {
	t.Parallel()
	root := must(process.RepoRoot())
	for _, service := range services {
		for _, file := range must(os.ReadDir(filepath.Join(root, "services", service.Name, "examples"))) {
			if filepath.Ext(file.Name()) == ".yaml" {
				t.Run(service.Name+"/"+file.Name(), func(t *testing.T) {
					t.Parallel()
					importExample(
						t,
						string(
							must(os.ReadFile(filepath.Join(root, "services", service.Name, "examples", file.Name()))),
						),
					)
				})
			}
		}
	}
}

func importExample(t *testing.T, example string) {
	var names, kinds []string
	for _, o := range parse(strings.ReplaceAll(example, "${account}", "111122223333")) {
		if serviceOf(o) != "" {
			names, kinds = append(names, serviceOf(o)), append(kinds, o.GetKind())
		}
	}
	if testing.Short() && slices.Contains(names, "ec2") {
		t.Skip("moto takes seconds to set up an account's EC2, and the application has its chief kinds")
	}
	s, args := simulate(t, names...), []string{"import", strings.Join(names, ","), strings.Join(kinds, ",")}
	made := slices.DeleteFunc(s.ApplyAll(example), func(o suite.Object) bool { return serviceOf(o) == "" })
	s.WaitReady(made...)
	s.WaitReady(made...)
	var identities []string
	for _, o := range made {
		identities = append(identities, identityOf(o))
	}
	abandon(s, made...)

	out := ackord(s, args...)
	t.Logf("%s\n%s", out.Stdout, out.Stderr)
	var adopted []string
	for _, o := range adopt(s, out.Stdout) {
		adopted = append(adopted, identityOf(o))
	}
	for _, identity := range identities {
		if !slices.Contains(adopted, identity) {
			t.Errorf("%s is not among the imported %q", identity, adopted)
		}
	}
	if again := ackord(s, args...); again.Stdout != "" {
		t.Errorf("what objects have is imported again:\n%s", again.Stdout)
	}
}

func identityOf(o suite.Object) string {
	if arn := o.Field("status.ackResourceMetadata.arn"); arn != "" {
		return o.GetKind() + " " + arn
	}
	return o.GetKind() + " " + o.Field("status.ownership.identity")
}
