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

// mountVolumes writes the volumes in dir, and makes each mount a symbolic link. It runs before any process of the
// pod, so none can change a path under it. With confined, a link goes only where it gives its user no further rights.
func mountVolumes(dir string, volumes []protocol.Volume, containers []*container, confined bool) error {
	targets, owners := map[string]string{}, map[string]*account{}
	volumeOwners := map[string]*account{}
	for _, c := range containers {
		for _, mount := range c.Mounts {
			if !filepath.IsLocal(mount.Volume) || !filepath.IsLocal(cmp.Or(mount.SubPath, ".")) {
				return fmt.Errorf("the mount at %s leads out of its volume", mount.Path)
			}
			path := filepath.Join("/", mount.Path)
			targets[path], owners[path] = filepath.Join(dir, mount.Volume, mount.SubPath), &c.account
			volumeOwners[mount.Volume] = &c.account
		}
	}
	if err := makeFolders(dir, nil); err != nil {
		return err
	}
	for _, volume := range volumes {
		if err := writeVolume(filepath.Join(dir, volume.Name), volume, volumeOwners[volume.Name]); err != nil {
			return fmt.Errorf("volume %q: %w", volume.Name, err)
		}
	}
	// In this order, a mount comes before those inside it.
	for _, path := range slices.Sorted(maps.Keys(targets)) {
		if err := link(path, targets[path], owners[path], confined); err != nil {
			return fmt.Errorf("mountPath %s: %w", path, err)
		}
	}
	return nil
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

func link(path, target string, owner *account, confined bool) error {
	if confined {
		if err := checkPlace(filepath.Dir(path), owner); err != nil {
			return err
		}
	}
	// A subPath that does not exist yet is a folder, as with the kubelet.
	if err := cmp.Or(makeFolders(target, owner), makeFolders(filepath.Dir(path), owner)); err != nil {
		return err
	}
	if info, err := os.Lstat(path); err == nil {
		// What may be replaced is an empty folder, or a link that an earlier pod left in the image.
		earlier, _ := os.Readlink(path)
		replaceable := info.IsDir() || strings.Contains(earlier, "/"+volumesFolder+"/")
		if !replaceable || confined && info.IsDir() && !owner.owns(info) || os.Remove(path) != nil {
			return errors.New("the machine has files there, which a volume cannot hide; choose another path")
		}
	}
	return os.Symlink(target, path)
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
