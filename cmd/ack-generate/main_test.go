package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// asProgram is set in the environment of a test binary that is to be ack-generate, which saves linking one.
const asProgram = "BE_ACK_GENERATE"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func program(t *testing.T) string {
	t.Helper()
	name, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return name
}

func ackGenerate(t *testing.T, args ...string) (output string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program(t), args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func TestTheProgramHasTheShippedServices(t *testing.T) {
	t.Parallel()
	list, _ := ackGenerate(t, "list")
	for _, service := range []string{"sfn +states", "documentdb +docdb"} {
		if !regexp.MustCompile(`(?m)^` + service + ` +shipped `).MatchString(list) {
			t.Errorf("no %s is shipped in:\n%.500s", service, list)
		}
	}
	dir := t.TempDir()
	if out, status := ackGenerate(t, "controller", "sqs", "--output", dir); status != 0 {
		t.Fatal(out)
	}
	want, wantErr := os.ReadFile(filepath.Join(shippedSQS, "generator.yaml"))
	got, err := os.ReadFile(filepath.Join(dir, "generator.yaml"))
	if err != nil || wantErr != nil || !bytes.Equal(got, want) {
		t.Errorf("got %v, %v and the config\n%s", err, wantErr, got)
	}
}

func TestInspectExplainsAKind(t *testing.T) {
	t.Parallel()
	stdout, status := ackGenerate(t, "inspect", "SQS")
	for _, want := range []string{"(sqs.services.k8s.aws)\nKinds: 1. Left out: 0.", "\nQueue\n  identity ", "DeleteQueue", "(generator.yaml says so)"} {
		if status != 0 || !strings.Contains(stdout, want) {
			t.Fatalf("got %d and no %q in:\n%s", status, want, stdout)
		}
	}
}
