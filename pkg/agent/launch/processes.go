package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Processes is the default Launcher. It runs each command on the machine, in a session of its own, and ignores Image.
type Processes struct{}

// Launch implements Launcher.
func (Processes) Launch(c Command) (Process, error) {
	if len(c.Command) == 0 {
		return nil, errors.New("the container has no command, and this agent runs no images")
	}
	path, err := lookPath(c)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(c.Dir); c.Dir != "" && err != nil {
		return nil, fmt.Errorf("the working directory: %w", err)
	}
	cmd := &exec.Cmd{
		Path: path, Args: slices.Concat(c.Command, c.Args), Env: c.Env, Dir: c.Dir, Stdout: c.Stdout, Stderr: c.Stderr,
		SysProcAttr: &syscall.SysProcAttr{Setsid: true, Setctty: c.TTY, Credential: c.Credential},
	}
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	dieWithAgent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return process{cmd}, nil
}

// lookPath searches the command's PATH, where exec.LookPath would search the agent's.
func lookPath(c Command) (string, error) {
	name, folders := c.Command[0], ""
	if strings.Contains(name, "/") {
		return name, nil
	}
	for _, variable := range c.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			folders = value
		}
	}
	for _, folder := range filepath.SplitList(folders) {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(folder) {
			return path, nil
		}
	}
	return "", fmt.Errorf("%q is not in the container's PATH", name)
}

type process struct{ cmd *exec.Cmd }

func (p process) Wait() int {
	_ = p.cmd.Wait() // The state says how it ended.
	if p.cmd.ProcessState == nil {
		return 128
	}
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p process) Signal(signal syscall.Signal) error {
	if signal == syscall.SIGKILL {
		return syscall.Kill(-p.cmd.Process.Pid, signal)
	}
	return p.cmd.Process.Signal(signal)
}
