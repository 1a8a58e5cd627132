package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ackord/ackord/internal/version"
)

// shipped stands in for services.Files, with which these tests would run again after a change to any service.
var shipped = fstest.MapFS{
	"sqs/generator.yaml":        {Data: []byte("kinds: {Queue: {}}")},
	"sfn/generator.yaml":        {},
	"documentdb/generator.yaml": {},
}

func execute(t *testing.T, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, problems strings.Builder
	root := newRootCommand(shipped)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&problems)
	err = root.ExecuteContext(t.Context())
	return out.String(), problems.String(), err
}

// progress matches what a first run says while it fills the module cache.
var progress = regexp.MustCompile(`(?m)^Downloading \S+ v\S+\n`)

// newModule returns the folder of an empty Go module.
func newModule(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/queues\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestEachCommandWritesItsPart(t *testing.T) {
	const (
		types    = "apis/v1alpha1/queue_types.go"
		deepCopy = "apis/v1alpha1/zz_generated.deepcopy.go"
		crd      = "helm/crds/sqs.services.k8s.aws_queues.yaml"
		sdk      = "pkg/resource/queue/sdk.go"
		program  = "cmd/controller/main.go"
		chart    = "helm/Chart.yaml"
	)
	all := []string{types, deepCopy, crd, sdk, program, chart}
	for command, want := range map[string][]string{"all": all, "apis": {types, deepCopy, crd}, "controller": {sdk, program}, "release": {crd, chart}} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := newModule(t)
			stdout, stderr, err := execute(t, command, "sqs", "--output", dir)
			if err != nil || progress.ReplaceAllString(stderr, "") != "" || !strings.HasPrefix(stdout, dir+": Queue (") {
				t.Fatalf("got %q, %q, %v", stdout, stderr, err)
			}
			for _, name := range all {
				if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != slices.Contains(want, name) {
					t.Errorf("%s: got %v; the command should write only %q", name, err, want)
				}
			}
		})
	}
}

func TestOnePartLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	dir := newModule(t)
	for i, command := range []string{"all", "apis", "controller", "release"} {
		stdout, _, err := execute(t, command, "sqs", "--output", dir)
		if err != nil || i > 0 && (!strings.Contains(stdout, "(0 files written") || !strings.Contains(stdout, " 0 removed")) {
			t.Fatalf("%s: got %q, %v", command, stdout, err)
		}
	}
}

func TestKindsLeftOutAreReported(t *testing.T) {
	stdout, stderr, err := execute(t, "controller", "dynamodb", "--output", newModule(t), "--config", os.DevNull)
	if err != nil || !strings.Contains(stdout, "Table") || !strings.Contains(stderr, "Left out GlobalTable: ") {
		t.Errorf("got %q, %q, %v", stdout, stderr, err)
	}
}

func TestVersion(t *testing.T) {
	if stdout, _, err := execute(t, "version"); err != nil || stdout != "ack-generate "+version.String()+"\n" {
		t.Errorf("got %q, %v", stdout, err)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for want, args := range map[string][]string{
		"name one service, as in: ack-generate all sqs":       {"all"},
		"name one service, as in: ack-generate apis sqs":      {"apis", "sqs", "ecr"},
		`unknown service "dynamdb"; did you mean "dynamodb"?`: {"all", "dynamdb"},
		"Did you mean this?\n\trelease":                       {"relaese", "sqs"},
		"unknown flag: --out":                                 {"all", "sqs", "--out", "x"},
		"reading the model":                                   {"all", "sqs", "--model", "nowhere.json"},
	} {
		if stdout, stderr, err := execute(t, args...); err == nil || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%q: got %q, %q, %v; want %q", args, stdout, stderr, err, want)
		}
	}
}
