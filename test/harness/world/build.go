package world

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/ackord/ackord/test/harness/process"
)

// Version is stamped into the controllers that the world builds.
const Version = "0.0.0-test"

var built = struct {
	sync.Mutex
	binaries map[string]string
}{binaries: map[string]string{}}

// Build builds a service's controller into bin/test/, once, and returns its path.
func Build(ctx context.Context, service string) (string, error) {
	built.Lock()
	defer built.Unlock()
	if built.binaries[service] == "" {
		binary, err := BuildProgram(ctx, service, "controller")
		if err != nil {
			return "", err
		}
		built.binaries[service] = binary
	}
	return built.binaries[service], nil
}

// UseBinary has Build return a binary that was built elsewhere.
func UseBinary(service, path string) {
	built.Lock()
	defer built.Unlock()
	built.binaries[service] = path
}

// BuildProgram builds one of the mains in a service's cmd/ into bin/test/, and returns its path.
func BuildProgram(ctx context.Context, service, program string) (string, error) {
	dir, err := ServiceDir(service)
	if err != nil {
		return "", err
	}
	root, err := process.RepoRoot()
	if err != nil {
		return "", err
	}
	if err := declareInputs(root, dir); err != nil {
		return "", err
	}

	binary := filepath.Join(root, "bin", "test", service+"-"+program)
	_, err = process.OncePerRun("build "+filepath.Join(dir, program), func() ([]byte, error) {
		return nil, compile(ctx, dir, program, binary)
	})
	if err != nil {
		return "", fmt.Errorf("building the %s of %s: %w", program, service, err)
	}
	return binary, nil
}

func compile(ctx context.Context, serviceDir, program, binary string) error {
	// Several runs may share the binary. The lock is on its source: `go test` would take a look
	// at bin/test/ for an input, and every build changes that folder.
	lock, err := lockFolder(filepath.Join(serviceDir, "cmd", program))
	if err != nil {
		return err
	}
	defer lock.Close()

	cmd := exec.CommandContext(ctx, "go", "build", "-o", binary,
		"-ldflags", "-s -w -X github.com/ackord/ackord/internal/version.Version="+Version, "./cmd/"+program)
	cmd.Dir = serviceDir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// declareInputs visits the controller's sources and chart. `go test` reuses a result until a file that the test
// looked at changes, and can't see what a child process reads.
func declareInputs(root, serviceDir string) error {
	var paths []string
	for _, name := range []string{"apis", "cmd", "helm", "internal", "pkg"} {
		paths = append(paths, filepath.Join(serviceDir, name))
	}
	for _, name := range []string{"go.mod", "internal", "pkg/apis", "pkg/names", "pkg/runtime"} {
		paths = append(paths, filepath.Join(root, name))
	}
	return visit(paths...)
}

func visit(paths ...string) error {
	for _, path := range paths {
		err := filepath.WalkDir(path, func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// lockFolder waits for a lock that lasts until the result is closed.
func lockFolder(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		file.Close()
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return file, nil
}
