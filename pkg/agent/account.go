package agent

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"runtime"
	"strconv"
	"syscall"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

// account is whom a container's processes run as.
type account struct {
	name, home string
	uid        uint32
	// credential is nil for the agent's own user and group.
	credential *syscall.Credential
}

// accountFor gives the profile's user if there is one, which the pod cannot change.
func accountFor(c protocol.Container, profileUser string) (account, error) {
	uid, gid := int64(os.Getuid()), int64(os.Getgid())
	var known *user.User
	var groups []string
	var err error
	if profileUser != "" {
		if known, err = user.Lookup(profileUser); err != nil {
			return account{}, fmt.Errorf("the profile's user: %w", err)
		}
		uid, gid = number(known.Uid), number(known.Gid)
		if c.RunAsUser != nil && *c.RunAsUser != uid || c.RunAsGroup != nil && *c.RunAsGroup != gid {
			return account{}, fmt.Errorf("runAsUser or runAsGroup is not that of the profile's user %s", profileUser)
		}
	} else {
		if c.RunAsUser != nil {
			uid = *c.RunAsUser
		}
		if known, err = user.LookupId(fmt.Sprint(uid)); err != nil {
			// A number needs no entry in the machine's list of users.
			known = &user.User{Uid: fmt.Sprint(uid), Gid: fmt.Sprint(uid), Username: fmt.Sprint(uid), HomeDir: "/"}
		}
		if c.RunAsGroup != nil {
			gid = *c.RunAsGroup
		} else if uid != int64(os.Getuid()) {
			gid = number(known.Gid)
		}
	}
	if err == nil {
		groups, _ = known.GroupIds() // Without them, the process has only fewer rights.
	}
	a := account{name: known.Username, home: known.HomeDir, uid: uint32(uid)}
	switch {
	case c.RunAsNonRoot && uid == 0:
		return a, errors.New("runAsNonRoot is set, and neither runAsUser nor the profile names another user")
	case uid == int64(os.Getuid()) && gid == int64(os.Getgid()):
		return a, nil
	case os.Getuid() != 0:
		return a, fmt.Errorf("the agent is not root, so it cannot run a process as %d:%d", uid, gid)
	}
	a.credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	// macOS takes no more than 16.
	for i, group := range groups {
		if i < 16 || runtime.GOOS != "darwin" {
			a.credential.Groups = append(a.credential.Groups, uint32(number(group)))
		}
	}
	return a, nil
}

// number reads an id that the system gave, which is always decimal on Linux and macOS.
func number(id string) int64 {
	n, _ := strconv.ParseInt(id, 10, 64)
	return n
}

// own gives a file to the account. A nil account is the agent's.
func (a *account) own(path string) error {
	if a == nil || a.credential == nil {
		return nil
	}
	return os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// pipe returns one that the account's processes can open again, as /dev/stdout.
func (a *account) pipe() (r, w *os.File, err error) {
	if r, w, err = os.Pipe(); err == nil && a.credential != nil {
		_ = w.Chown(int(a.credential.Uid), int(a.credential.Gid)) // macOS refuses, and has no need.
	}
	return r, w, err
}
