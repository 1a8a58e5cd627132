// Package launch is the part of ackord-agent that users can replace: how a process is started.
package launch

import (
	"os"
	"syscall"
)

// Launcher starts every process of a pod: containers, exec probes, lifecycle hooks and kubectl exec.
// It is called from several goroutines.
type Launcher interface {
	// Launch returns once the process has started. An error is shown to the pod's owner as a StartError.
	Launch(Command) (Process, error)
}

// Process is a process that has started.
type Process interface {
	// Wait is called once. It returns the exit code, which is 128 plus the number of a signal that was fatal.
	Wait() int
	// Signal sends SIGTERM, or SIGKILL. SIGKILL must end the process's children too, and may come after Wait.
	Signal(syscall.Signal) error
}

// Command is a process to start.
type Command struct {
	// Container and Image are those of the pod's spec.
	Container, Image string
	// Main is set for the container's own process, and not for a probe, a hook or kubectl exec.
	Main bool
	// Command and Args are the container's, with variables expanded. Other processes have only Command.
	Command, Args []string
	// Env holds NAME=value. Of two with one name, the later counts.
	Env []string
	Dir string
	// Credential is nil for the agent's own user.
	Credential *syscall.Credential
	// Stdin may be nil. The agent closes these files when Launch returns, so duplicate any that you keep.
	Stdin, Stdout, Stderr *os.File
	// TTY is set if the three are a terminal.
	TTY bool
}
