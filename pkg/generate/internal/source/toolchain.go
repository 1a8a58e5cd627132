package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
)

// Go runs the go command in a module.
type Go struct {
	Dir string
	// Env adds to the environment.
	Env []string
	// Progress is told of each module that is downloaded.
	Progress io.Writer
}

// Run returns what the command prints, even if it fails.
func (g Go) Run(ctx context.Context, args ...string) ([]byte, error) {
	stderr := &downloadNotices{progress: cmp.Or(g.Progress, io.Discard)}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = g.Dir, stderr
	cmd.Env = append(cmd.Environ(), g.Env...)
	out, err := cmd.Output()
	if err = cmp.Or(ctx.Err(), err); err == nil {
		return out, nil
	}
	var answer struct{ Error string }
	_ = json.Unmarshal(out, &answer) // Only `go mod download -json` puts its error there.
	if detail := cmp.Or(answer.Error, strings.TrimSpace(stderr.others.String()+stderr.partial)); detail != "" {
		err = fmt.Errorf("%w: %s", err, detail)
	}
	return out, fmt.Errorf("go %s: %w", args[0], err)
}

// downloadNotices passes on the go command's notices of downloads, and keeps its other lines.
type downloadNotices struct {
	progress io.Writer
	others   bytes.Buffer
	partial  string
}

func (d *downloadNotices) Write(p []byte) (int, error) {
	text := d.partial + string(p)
	d.partial = ""
	for line := range strings.Lines(text) {
		if !strings.HasSuffix(line, "\n") {
			d.partial = line
		} else if module, ok := strings.CutPrefix(line, "go: downloading "); ok {
			fmt.Fprint(d.progress, "Downloading ", module)
		} else {
			d.others.WriteString(line)
		}
	}
	return len(p), nil
}

// moduleInfo is what the go command says of a module.
type moduleInfo struct {
	Dir, GoMod string
	Versions   []string
}

// describe runs a go command that describes one module in JSON.
func (g Go) describe(ctx context.Context, args ...string) (moduleInfo, error) {
	var info moduleInfo
	out, err := g.Run(ctx, args...)
	if err == nil {
		err = json.Unmarshal(out, &info)
	}
	return info, err
}

// ErrNotPinned says that go.mod lacks a module that is needed.
var ErrNotPinned = errors.New("does not pin")

// dependencyDir returns the folder of a module that go.mod pins, and downloads it if need be.
func (m *goModule) dependencyDir(ctx context.Context, modulePath string) (string, error) {
	if !m.pins(modulePath) {
		return "", fmt.Errorf("%s %w %s; run `go get %[3]s`", filepath.Join(m.root, "go.mod"), ErrNotPinned, modulePath)
	}
	tool := Go{Dir: m.root}
	info, err := tool.describe(ctx, "list", "-m", "-json", modulePath)
	if err != nil || info.Dir != "" {
		return info.Dir, err
	}
	fmt.Fprintln(cmp.Or(m.progress, io.Discard), "Downloading", modulePath, m.version(modulePath))
	if info, err = tool.describe(ctx, "mod", "download", "-json", modulePath); err == nil && info.Dir == "" {
		err = fmt.Errorf("go mod download gave no folder for %s", modulePath)
	}
	return info.Dir, err
}
