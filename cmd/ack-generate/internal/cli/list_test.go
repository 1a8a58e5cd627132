package cli

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/ackord/ackord/pkg/generate"
)

func TestListNeedsNoGoCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	stdout, _, err := execute(t, "list")
	for _, want := range []string{
		`(?m)^sfn +states +shipped +AWS Step Functions$`, `(?m)^glue +glue +inferred `, `(?m)^s3tables +- +inferred`,
		`(?m)^documentdb +docdb +shipped `, `(?m)^docdb +docdb +inferred `,
	} {
		if err != nil || !regexp.MustCompile(want).MatchString(stdout) {
			t.Errorf("got %v and no line like %s", err, want)
		}
	}
	stdout, _, _ = execute(t, "list", "--json")
	var services []generate.KnownService
	if err := json.Unmarshal([]byte(stdout), &services); err != nil ||
		!slices.Contains(services, generate.KnownService{Name: "glue", Folder: "glue", Title: "AWS Glue"}) {
		t.Errorf("got %v and %.200s", err, stdout)
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"all sf":            "sfn\tAWS Step Functions\n:4\n",
		"inspect SF":        "sfn\tAWS Step Functions\n:4\n",
		"all sfn ":          ":4\n",
		"all sfn --config ": "yaml\nyml\n:8\n",
		"all sfn --output ": ":16\n",
	} {
		if stdout, _, err := execute(t, append([]string{cobra.ShellCompRequestCmd}, strings.Split(line, " ")...)...); err != nil || stdout != want {
			t.Errorf("%q: got %q, %v; want %q", line, stdout, err, want)
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for commands := []*cobra.Command{newRootCommand(shipped)}; len(commands) > 0; commands = commands[1:] {
		cmd := commands[0]
		commands = append(commands, cmd.Commands()...)
		stdout, _, err := execute(t, append(strings.Fields(cmd.CommandPath())[1:], "--help")...)
		if _, examples, _ := strings.Cut(stdout, "Examples:"); err != nil || !strings.Contains(examples, cmd.CommandPath()) {
			t.Errorf("%s --help: got %v and\n%s", cmd.CommandPath(), err, stdout)
		}
	}
}
