package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

const volumesFolder = "ackord-volumes"

// mount shows target, which is in a volume, at path.
type mount struct {
	path, target string
	owner        *account
	writable     bool
}

// mountVolumes writes the volumes in dir, and makes each mount a symbolic link. It runs before any process of the
// pod, so none can change a path under it. With confined, a link goes only where it gives its user no further rights.
func mountVolumes(dir string, volumes []protocol.Volume, containers []*container, confined bool) error {
	mounts, owners := map[string]mount{}, map[string]*account{}
	for _, c := range containers {
		for _, m := range c.Mounts {
			if !filepath.IsLocal(m.Volume) || !filepath.IsLocal(cmp.Or(m.SubPath, ".")) {
				return fmt.Errorf("the mount at %s leads out of its volume", m.Path)
			}
			path := filepath.Join("/", m.Path)
			writable := slices.ContainsFunc(volumes, func(v protocol.Volume) bool { return v.Name == m.Volume && v.Writable })
			mounts[path] = mount{path, filepath.Join(dir, m.Volume, m.SubPath), &c.account, writable}
			owners[m.Volume] = &c.account
		}
	}
	if err := makeFolders(dir, nil); err != nil {
		return err
	}
	for _, volume := range volumes {
		if err := writeVolume(filepath.Join(dir, volume.Name), volume, owners[volume.Name]); err != nil {
			return fmt.Errorf("volume %q: %w", volume.Name, err)
		}
	}
	// In this order, a mount comes before those inside it.
	for _, path := range slices.Sorted(maps.Keys(mounts)) {
		if err := mounts[path].link(confined); err != nil {
			return fmt.Errorf("mountPath %s: %w", path, err)
		}
	}
	return nil
}

// makeWorkingDir does as container runtimes do. If it cannot, the container's start says that the folder is missing.
func (c *container) makeWorkingDir(confined bool) {
	dir := filepath.Clean(c.WorkingDir)
	if filepath.IsAbs(dir) && (!confined || checkPlace(filepath.Dir(dir), &c.account) == nil) {
		_ = makeFolders(dir, &c.account)
	}
}

func writeVolume(dir string, volume protocol.Volume, owner *account) error {
	if err := makeFolders(dir, owner); err != nil {
		return err
	}
	if volume.Writable {
		return os.Chmod(dir, 0o777)
	}
	for _, file := range volume.Files {
		if !filepath.IsLocal(file.Path) {
			return fmt.Errorf("the path %q leads out of the volume", file.Path)
		}
		path := filepath.Join(dir, file.Path)
		err := errors.Join(makeFolders(filepath.Dir(path), owner), os.WriteFile(path, file.Data, 0o600))
		if err = cmp.Or(err, os.Chmod(path, file.Mode.Perm()), owner.own(path)); err != nil {
			return err
		}
	}
	return nil
}

func (m mount) link(confined bool) error {
	// A subPath that does not exist yet is a folder, as with the kubelet.
	if err := makeFolders(m.target, m.owner); err != nil {
		return err
	}
	// The machine is the pod's alone, so a folder such as /tmp serves as an emptyDir. The link then leads to it.
	const scratch = fs.ModeDir | fs.ModeSticky | fs.ModePerm
	if info, err := os.Stat(m.path); err == nil && info.Mode() == scratch && m.writable && syscall.Rmdir(m.target) == nil {
		return os.Symlink(m.path, m.target)
	}
	if confined {
		if err := checkPlace(filepath.Dir(m.path), m.owner); err != nil {
			return err
		}
	}
	if err := makeFolders(filepath.Dir(m.path), m.owner); err != nil {
		return err
	}
	if info, err := os.Lstat(m.path); err == nil {
		// What may be replaced is an empty folder, or a link that an earlier pod left in the image.
		earlier, _ := os.Readlink(m.path)
		replaceable := info.IsDir() || strings.Contains(earlier, "/"+volumesFolder+"/")
		if !replaceable || confined && info.IsDir() && !m.owner.owns(info) || os.Remove(m.path) != nil {
			return errors.New("the machine has files there, which a volume cannot hide; choose another path")
		}
	}
	return os.Symlink(m.target, m.path)
}

// checkPlace refuses a folder such as /etc/cron.d, where a file would give the user root's rights.
func checkPlace(dir string, owner *account) error {
	info, err := os.Stat(dir)
	switch {
	case dir == "/":
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return checkPlace(filepath.Dir(dir), owner)
	case err != nil:
		return err
	case owner.uid == 0 || owner.owns(info) || info.Mode().Perm()&0o002 != 0:
		return nil
	}
	return fmt.Errorf("the profile's user %s may not write in %s", owner.name, dir)
}

func (a *account) owns(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Uid == a.uid
}

// makeFolders is os.MkdirAll with an owner for what it makes, and whatever the umask is.
func makeFolders(dir string, owner *account) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolders(filepath.Dir(dir), owner); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return cmp.Or(os.Chmod(dir, 0o755), owner.own(dir))
}
