package suite

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ackord/ackord/test/harness/process"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// Commands returns the shell commands of a page in docs, word for word, from a heading such as "## Install" to the next
// that is not below it.
func (s *Scenario) Commands(page, heading string) string {
	s.T.Helper()
	root, err := process.RepoRoot()
	s.Must(err)
	text, err := os.ReadFile(filepath.Join(root, "docs", page))
	s.Must(err)
	_, section, _ := strings.Cut(string(text), "\n"+heading+"\n")
	for level, _, _ := strings.Cut(heading, " "); len(level) > 1; level = level[1:] {
		section, _, _ = strings.Cut(section, "\n"+level+" ")
	}
	var script strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(section, -1) {
		script.WriteString(block[1])
	}
	if script.Len() == 0 {
		s.T.Fatalf("%s has no commands under %q", page, heading)
	}
	return script.String()
}

// Runbook returns a function that runs steps of docs/runbook.md on the scenario's namespace, in a folder of their own.
func (s *Scenario) Runbook(env ...string) func(steps ...string) {
	env = append(env, "NAMESPACE="+s.Namespace, "FOLDER="+s.T.TempDir())
	return func(steps ...string) {
		s.T.Helper()
		for _, step := range steps {
			// A step that cannot succeed would wait for longer than the tests may run.
			script := longWait.ReplaceAllString(s.Commands("runbook.md", "### "+step), "--timeout=2m")
			_, err := s.World.Shell(s.T.Context(), `cd "$FOLDER"`+"\n"+script, env...)
			s.Must(err)
		}
	}
}

var longWait = regexp.MustCompile(`--timeout=\w+`)
