package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	header = "// " + Marker + "\n"
	folder = "(folder)"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tempTree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return dir
}

func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			tree[name] = folder
		case entry.Type().IsRegular():
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			tree[name] = string(content)
		default:
			tree[name], err = os.Readlink(filepath.Join(dir, name))
		}
		return err
	}))
	return tree
}

func wantTree(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t, dir)); diff != "" {
		t.Errorf("folder (-want +got):\n%s", diff)
	}
}

var (
	before = map[string]string{
		"pkg/same.go":         header,
		"pkg/changed.go":      header + "old",
		"pkg/gone/deep/a.go":  header,
		"pkg/hooked/sdk.go":   header,
		"pkg/hooked/hooks.go": "package hooked",
		"helm/values.yaml":    "# " + Marker,
	}
	wanted = Files{
		"pkg/same.go":     []byte(header),
		"pkg/changed.go":  []byte(header + "new"),
		"cmd/new/main.go": []byte(header),
	}
)

func TestWrite(t *testing.T) {
	dir := tempTree(t, before)
	must(t, os.Mkdir(filepath.Join(dir, "pkg/empty"), 0o755))
	must(t, os.Symlink("../helm", filepath.Join(dir, "pkg/link")))
	old, err := os.Stat(filepath.Join(dir, "pkg/same.go"))
	must(t, err)

	summary, err := Write(dir, wanted, []string{"pkg", "pkg/gone", "absent"})
	must(t, err)

	if diff := cmp.Diff(Summary{
		Written:   []string{"cmd/new/main.go", "pkg/changed.go"},
		Unchanged: []string{"pkg/same.go"},
		Removed:   []string{"pkg/gone/deep/a.go", "pkg/hooked/sdk.go"},
	}, summary); diff != "" {
		t.Error(diff)
	}
	wantTree(t, dir, map[string]string{
		"cmd": folder, "cmd/new": folder, "cmd/new/main.go": header,
		"helm": folder, "helm/values.yaml": "# " + Marker,
		"pkg": folder, "pkg/same.go": header, "pkg/changed.go": header + "new",
		"pkg/hooked": folder, "pkg/hooked/hooks.go": "package hooked",
		"pkg/empty": folder, "pkg/link": "../helm",
	})
	now, err := os.Stat(filepath.Join(dir, "pkg/same.go"))
	must(t, err)
	if !os.SameFile(old, now) || !old.ModTime().Equal(now.ModTime()) {
		t.Error("an unchanged file was rewritten")
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct{ file, content, owned, want string }{
		"hand-written":   {"pkg/hooked/hooks.go", header, ".", "refusing to overwrite pkg/hooked/hooks.go"},
		"no marker":      {"a.go", "package a", ".", "a.go lacks the comment"},
		"parent":         {"../a.go", header, ".", `"../a.go" is not a clean path`},
		"unclean":        {"pkg/../a.go", header, ".", "is not a clean path"},
		"owned parent":   {"a.go", header, "..", `".." is not a clean path`},
		"over a folder":  {"pkg", header, ".", "pkg: it is not a regular file"},
		"under a file":   {"pkg/same.go/a.go", header, ".", "where a folder is needed"},
		"over a link":    {"link", header, ".", "link: it is not a regular file"},
		"through a link": {"link/a.go", header, ".", "symbolic link"},
		"owned link":     {"a.go", header, "link", "symbolic link"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, outside := tempTree(t, before), tempTree(t, map[string]string{"b.go": header})
			must(t, os.Symlink(outside, filepath.Join(dir, "link")))
			want := snapshot(t, dir)
			_, err := Write(dir, Files{"0.go": []byte(header), c.file: []byte(c.content)}, []string{c.owned})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error = %v, want %q", err, c.want)
			}
			wantTree(t, dir, want)
			wantTree(t, outside, map[string]string{"b.go": header})
		})
	}
}

func TestFailureAtEveryStepRollsBack(t *testing.T) {
	errDisk := errors.New("disk failed")
	for _, sub := range []string{".", "not/there"} {
		for failAt := 1; ; failAt++ {
			dir := tempTree(t, before)
			want, calls := snapshot(t, dir), 0
			_, err := Request{Generated: wanted, Owned: []string{"."}}.write(filepath.Join(dir, sub), func(root *os.Root, from, to string) error {
				if calls++; calls == failAt {
					return errDisk
				}
				return root.Rename(from, to)
			})
			if err == nil && failAt > len(wanted) && calls < failAt {
				break
			}
			if !errors.Is(err, errDisk) {
				t.Fatalf("step %d: error = %v", failAt, err)
			}
			wantTree(t, dir, want)
		}
	}
}

func TestFileSystemErrorRollsBack(t *testing.T) {
	for _, bad := range []string{"z/" + strings.Repeat("x", 300), "a.go/b.go"} {
		dir := tempTree(t, before)
		want := snapshot(t, dir)
		if _, err := Write(dir, Files{"a.go": []byte(header), bad: []byte(header)}, []string{"."}); err == nil {
			t.Errorf("%s was written", bad)
		}
		wantTree(t, dir, want)
	}
}

func TestIsGenerated(t *testing.T) {
	for content, want := range map[string]bool{
		header:                                          true,
		"---\r\n# " + Marker + "\r\n":                   true,
		"{{/* " + Marker + " */}}\n":                    true,
		"{{- /* " + Marker + " */ -}}\n":                true,
		"{{/*\n" + Marker + "\n*/}}":                    true,
		`  "$comment": "` + Marker + `",`:               true,
		strings.Repeat("\n", 9) + header:                true,
		strings.Repeat("\n", 10) + header:               false,
		Marker:                                          false,
		`const m = "// ` + Marker + `"`:                 false,
		"// Unlike files marked " + Marker:              false,
		"// Code generated by stringer. DO NOT EDIT.\n": false,
		"": false,
	} {
		if got := isGenerated([]byte(content)); got != want {
			t.Errorf("isGenerated(%q) = %v", content, got)
		}
	}
}
