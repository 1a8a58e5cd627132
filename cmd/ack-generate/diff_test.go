package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const shippedSQS = "../../services/sqs"

func copyCRDs(t *testing.T, serviceDir string) {
	t.Helper()
	if err := os.CopyFS(filepath.Join(serviceDir, "helm", "crds"), os.DirFS(shippedSQS+"/helm/crds")); err != nil {
		t.Fatal(err)
	}
}

func renameQueueField(t *testing.T, serviceDir string) {
	t.Helper()
	file := filepath.Join(serviceDir, "helm", "crds", "sqs.services.k8s.aws_queues.yaml")
	text, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.ReplaceAll(string(text), " delaySeconds:", " delay:")), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

const removedField = "queues.sqs.services.k8s.aws v1alpha1 spec.delaySeconds: the field was removed\n"

func TestDiffExitStatus(t *testing.T) {
	broken := t.TempDir()
	copyCRDs(t, broken)
	renameQueueField(t, broken)
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"diff", shippedSQS, shippedSQS + "/helm/crds"}, 0, "No breaking changes."},
		{[]string{"diff", shippedSQS, broken}, 1, removedField},
		{[]string{"diff", shippedSQS}, 2, "name two folders"},
		{[]string{"diff", shippedSQS, "nowhere"}, 2, "open nowhere"},
		{[]string{"diff", t.TempDir(), shippedSQS}, 2, "holds no CRD"},
		{[]string{"diff", "--all", shippedSQS, broken}, 2, "unknown flag"},
		{[]string{"dif"}, 1, "unknown command"},
	} {
		if out, status := ackGenerate(t, c.args...); status != c.status || !strings.Contains(out, c.want) {
			t.Errorf("%q: got %d and %q, want %d and %q", c.args, status, out, c.status, c.want)
		}
	}
}

func TestCheckAgainstTheLastRelease(t *testing.T) {
	t.Parallel()
	repo := t.TempDir()
	if err := os.CopyFS(filepath.Join(repo, "scripts"), os.DirFS("../../scripts")); err != nil {
		t.Fatal(err)
	}
	run := func(wantStatus int, want, script string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "bash", "-ec", script)
		cmd.Dir = repo
		cmd.Env = []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + repo, "GIT_CONFIG_NOSYSTEM=1",
			"ACK_GENERATE=" + program(t), asProgram + "=1",
		}
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != wantStatus || !strings.Contains(string(out), want) {
			t.Fatalf("%s: got %v and %q, want status %d and %q", script, err, out, wantStatus, want)
		}
	}
	const check, commit = "scripts/check-breaking.sh", "git add . && git -c user.name=test -c user.email=test@example.com commit -qm change"
	service := filepath.Join(repo, "services", "sqs")

	copyCRDs(t, service)
	run(1, "no CRDs to compare with", "git init -q && "+commit+" && git tag very-early && "+check)
	const archive = "git archive -o test/testdata/released-crds.tar.gz HEAD -- ':(glob)services/*/helm/crds/*'"
	run(0, "released-crds.tar.gz.\nservices/sqs, since ", "mkdir -p test/testdata && "+archive+" && "+check)
	renameQueueField(t, service)
	run(1, removedField, check)
	run(1, removedField, "mkdir export && cp -R scripts services test export && export/"+check)
	run(0, "No breaking changes.", "rm -r export && git checkout -q services && "+check)
	run(0, "since v0.9.0:\nNo breaking changes.", "git tag v0.9.0 && git tag v0.8.0 && "+check)
	renameQueueField(t, service)
	run(1, removedField, "git tag v0.10.0-rc.1 && "+check)
	run(0, "since v0.10.0:\nNo breaking changes.", commit+" && git tag v0.10.0 && "+check)
	run(1, "The service was removed.", "rm -r services/sqs && "+check)
}
