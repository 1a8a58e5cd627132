package process

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// OncePerRun returns what work gives, and shares that among the packages of one `go test`. The key must name all that
// work depends on, and the caller must itself open the inputs that the test cache is to see.
// In any other program, work runs each time.
func OncePerRun(key string, work func() ([]byte, error)) ([]byte, error) {
	// The go command keeps each test binary in <its work folder>/<action>/, and removes them when it ends.
	program, err := os.Executable()
	folder := filepath.Dir(filepath.Dir(program))
	if err != nil || !strings.HasSuffix(program, ".test") || !strings.HasPrefix(filepath.Base(folder), "go-build") {
		return work()
	}
	return onceIn(folder, key, work)
}

func onceIn(folder, key string, work func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(folder, fmt.Sprintf("ackord-%x", sha256.Sum256([]byte(key))))
	lock, err := os.Create(path + ".lock")
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Name(), err)
	}
	if result, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	result, err := work()
	if err != nil {
		return nil, err
	}
	return result, os.WriteFile(path, result, 0o600)
}
