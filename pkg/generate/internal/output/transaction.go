package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

type renameFunc func(root *os.Root, from, to string) error

// A transaction records how to undo each change. Old files are moved into a
// scratch folder rather than copied, so restoring them needs no free space and
// keeps their modes and times.
type transaction struct {
	rename  renameFunc
	root    *os.Root
	scratch string
	removed []string
	undo    []func() error
}

func (tx *transaction) run(dir string, request Request) (Summary, error) {
	if err := tx.open(dir); err != nil {
		return Summary{}, err
	}
	summary, err := plan(tx.root, request)
	if err != nil || len(summary.Written)+len(summary.Removed) == 0 {
		return summary, err
	}
	// The leading dot hides the folder from the go command.
	tx.scratch = ".ack-generate-" + rand.Text()
	if err := tx.makeFolders(tx.scratch); err != nil {
		return Summary{}, err
	}
	// Stale files go first: where the file system ignores case, one may be the
	// same file as a new one.
	for _, name := range summary.Removed {
		if err := tx.move(name, tx.scratchName()); err != nil {
			return Summary{}, err
		}
	}
	tx.removed = summary.Removed
	files := request.All()
	for _, name := range summary.Written {
		if err := tx.install(name, files[name]); err != nil {
			return Summary{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	return summary, nil
}

func (tx *transaction) open(dir string) (err error) {
	if dir == "" {
		return errors.New("the output folder has no name")
	}
	if err := tx.makeOutputFolder(filepath.Clean(dir)); err != nil {
		return err
	}
	tx.root, err = os.OpenRoot(filepath.Clean(dir))
	return err
}

func (tx *transaction) makeOutputFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := tx.makeOutputFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	return tx.madeFolder(os.Mkdir(dir, 0o755), func() error { return os.Remove(dir) })
}

func (tx *transaction) makeFolders(dir string) error {
	if dir == "." {
		return nil
	}
	if err := tx.makeFolders(path.Dir(dir)); err != nil {
		return err
	}
	return tx.madeFolder(tx.root.Mkdir(dir, 0o755), func() error { return tx.root.Remove(dir) })
}

func (tx *transaction) madeFolder(mkdirErr error, remove func() error) error {
	if errors.Is(mkdirErr, fs.ErrExist) {
		return nil
	}
	if mkdirErr == nil {
		tx.undo = append(tx.undo, remove)
	}
	return mkdirErr
}

func (tx *transaction) install(name string, content []byte) error {
	staged := tx.scratchName()
	tx.undo = append(tx.undo, func() error { return tx.root.RemoveAll(staged) })
	if err := tx.root.WriteFile(staged, content, 0o644); err != nil {
		return err
	}
	if err := tx.makeFolders(path.Dir(name)); err != nil {
		return err
	}
	if err := tx.move(name, tx.scratchName()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return tx.move(staged, name)
}

func (tx *transaction) move(from, to string) error {
	if err := tx.rename(tx.root, from, to); err != nil {
		return err
	}
	tx.undo = append(tx.undo, func() error { return tx.rename(tx.root, to, from) })
	return nil
}

func (tx *transaction) scratchName() string {
	return path.Join(tx.scratch, strconv.Itoa(len(tx.undo)))
}

func (tx *transaction) rollBack() error {
	var errs []error
	for _, undo := range slices.Backward(tx.undo) {
		errs = append(errs, undo())
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("the output folder could not be fully restored: %w", err)
	}
	return nil
}

func (tx *transaction) commit() error {
	if tx.scratch == "" {
		return nil
	}
	for _, name := range tx.removed {
		// Remove fails on the first folder that still holds something.
		for dir := path.Dir(name); dir != "." && tx.root.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return tx.root.RemoveAll(tx.scratch)
}

func (tx *transaction) close() {
	if tx.root != nil {
		_ = tx.root.Close() // a folder handle buffers nothing
	}
}
