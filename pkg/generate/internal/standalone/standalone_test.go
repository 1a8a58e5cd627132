package standalone

import (
	"bytes"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/ackord/ackord/pkg/generate/internal/output"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyADownloadedTagIsARelease(t *testing.T) {
	const sum = "h1:abc="
	tag := debug.Module{Path: RuntimePath, Version: "v1.2.3", Sum: sum}
	replaced := tag
	replaced.Replace = &debug.Module{Path: "../ackord"}
	for name, c := range map[string]struct {
		info debug.BuildInfo
		want bool
	}{
		"installed at a tag":       {debug.BuildInfo{Main: tag}, true},
		"a tool of another module": {debug.BuildInfo{Deps: []*debug.Module{&tag}}, true},
		"replaced":                 {debug.BuildInfo{Deps: []*debug.Module{&replaced}}, false},
		"a checkout at a tag":      {debug.BuildInfo{Main: debug.Module{Path: RuntimePath, Version: "v1.2.3"}}, false},
		"installed at a commit":    {debug.BuildInfo{Main: debug.Module{Path: RuntimePath, Version: "v0.0.0-20260101000000-0123456789ab", Sum: sum}}, false},
	} {
		if got := releaseIn(&c.info) != nil; got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestWhichRuntimeAModuleGets(t *testing.T) {
	const (
		onCopy = "require " + RuntimePath + " v0.0.0\nreplace " + RuntimePath + " => ./" + copyFolder + "\n"
		onTag  = "require " + RuntimePath + " v1.2.3\n"
		onFork = "require " + RuntimePath + " v1.0.0\nreplace " + RuntimePath + " => ../fork\n"
	)
	release := &debug.Module{Version: "v1.2.3", Sum: "h1:abc="}
	for _, c := range []struct {
		before, after string
		release       *debug.Module
	}{{"", onCopy, nil}, {onTag, onCopy, nil}, {"", onTag, release}, {onCopy, onTag, release}, {onFork, onFork, nil}, {onFork, onFork, release}} {
		file, err := modfile.Parse("go.mod", []byte(c.before), nil)
		must(t, err)
		request := output.Request{Generated: output.Files{}, Once: output.Files{}}
		sums, err := addRuntime(file, &request, c.release)
		must(t, err)
		file.Cleanup()
		got := strings.ReplaceAll(string(modfile.Format(file.Syntax)), "\n\n", "\n")
		if got != c.after || (len(request.Generated) > 0) != (c.after == onCopy) || (len(sums) > 0) != (c.after == onTag) {
			t.Errorf("from %q: got %q with %d files and the sums %q, want %q", c.before, got, len(request.Generated), sums, c.after)
		}
	}
}

func TestArgumentsSurviveTheMakefile(t *testing.T) {
	const awkward = `my models/it's $(HOME) #1; "x" \*.json`
	files, err := buildFiles("toys", []string{awkward})
	must(t, err)
	cmd := exec.CommandContext(t.Context(), "make", "--silent", "--no-print-directory", "--file=-", "generate", "ACK_GENERATE=printf %s")
	cmd.Dir, cmd.Stdin = t.TempDir(), bytes.NewReader(files["Makefile"])
	if got, err := cmd.Output(); err != nil || string(got) != awkward {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := buildFiles("toys", []string{"two\nlines"}); err == nil {
		t.Error("a line break was accepted")
	}
}

func TestTextStaysInItsComment(t *testing.T) {
	if got, want := comment("a\nkinds: {}\u2028b\rc"), "# a\n# kinds: {} b c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
