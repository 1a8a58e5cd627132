package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// dependencyDir returns the folder of a module that go.mod pins, and downloads it if need be.
func (m *goModule) dependencyDir(ctx context.Context, modulePath string) (string, error) {
	if !m.pins(modulePath) {
		return "", fmt.Errorf("%s does not pin %s; run `go get %[2]s`", filepath.Join(m.root, "go.mod"), modulePath)
	}
	dir, err := m.askGo(ctx, "list", "-m", "-json", modulePath)
	if err != nil || dir != "" {
		return dir, err
	}
	if dir, err = m.askGo(ctx, "mod", "download", "-json", modulePath); err == nil && dir == "" {
		err = fmt.Errorf("go mod download gave no folder for %s", modulePath)
	}
	return dir, err
}

// askGo runs a go command that describes one module, and returns the module's folder.
func (m *goModule) askGo(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = m.root, &stderr
	out, runErr := cmd.Output()
	var answer struct{ Dir, Error string }
	decodeErr := json.Unmarshal(out, &answer)
	if err := cmp.Or(ctx.Err(), runErr, decodeErr); err != nil {
		if detail := cmp.Or(answer.Error, strings.TrimSpace(stderr.String())); detail != "" {
			err = fmt.Errorf("%w: %s", err, detail)
		}
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return answer.Dir, nil
}
