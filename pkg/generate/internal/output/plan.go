package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// plan works out what Write has to do, and changes nothing.
func plan(root *os.Root, request Request) (Summary, error) {
	var summary Summary
	var errs []error
	files := request.All()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, once := request.Once[name]; once {
			if _, err := root.Lstat(name); err == nil {
				continue
			}
		}
		current, exists, err := readReplaceable(root, name)
		_, edited := request.Edited[name]
		switch {
		case err != nil:
			errs = append(errs, err)
		case exists && !edited && !isGenerated(current):
			errs = append(errs, fmt.Errorf("refusing to overwrite %s: it lacks the comment %q, so it is taken as hand-written; move it away", name, Marker))
		case exists && bytes.Equal(current, files[name]):
			summary.Unchanged = append(summary.Unchanged, name)
		default:
			summary.Written = append(summary.Written, name)
		}
	}
	for _, dir := range request.Owned {
		stale, err := staleFiles(root, dir, files)
		errs = append(errs, err)
		summary.Removed = append(summary.Removed, stale...)
	}
	slices.Sort(summary.Removed)
	summary.Removed = slices.Compact(summary.Removed)
	return summary, errors.Join(errs...)
}

// readReplaceable returns the regular file at name, if anything is there.
func readReplaceable(root *os.Root, name string) (content []byte, exists bool, err error) {
	if exists, err := folderExists(root, path.Dir(name)); !exists {
		return nil, false, err
	}
	info, err := root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	if !info.Mode().IsRegular() {
		return nil, true, fmt.Errorf("refusing to replace %s: it is not a regular file", name)
	}
	content, err = root.ReadFile(name)
	return content, true, err
}

// folderExists refuses symbolic links, even within the output folder: under a
// second name, a current file would look stale.
func folderExists(root *os.Root, dir string) (bool, error) {
	if dir == "." {
		return true, nil
	}
	if exists, err := folderExists(root, path.Dir(dir)); !exists {
		return false, err
	}
	info, err := root.Lstat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, err
	case !info.IsDir():
		return false, fmt.Errorf("%s is a file or a symbolic link, where a folder is needed", dir)
	}
	return true, nil
}

func staleFiles(root *os.Root, dir string, files Files) ([]string, error) {
	if exists, err := folderExists(root, dir); !exists {
		return nil, err
	}
	var stale []string
	err := fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if _, current := files[name]; err != nil || current || !entry.Type().IsRegular() {
			return err
		}
		content, err := root.ReadFile(name)
		if err == nil && isGenerated(content) {
			stale = append(stale, name)
		}
		return err
	})
	return stale, err
}
