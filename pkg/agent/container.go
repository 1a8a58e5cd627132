package agent

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/logs"
	"github.com/ackord/ackord/pkg/agent/protocol"
)

const (
	firstBackOff   = time.Second
	longestBackOff = 5 * time.Minute
	logSegmentSize = 10 << 20
	// startErrorCode is what container runtimes report for a process that never ran.
	startErrorCode = 128
)

type container struct {
	protocol.Container
	pod     *pod
	account account

	// The pod's lock guards these.
	status           protocol.ContainerStatus
	log, previousLog *logs.File
}

// supervise runs the container as often as the policy asks, and reports whether its last run succeeded.
func (c *container) supervise(policy string) (succeeded bool) {
	for backOff := firstBackOff; c.pod.stopping.Err() == nil; backOff = min(2*backOff, longestBackOff) {
		run, unhealthy := c.runOnce()
		succeeded = run.ExitCode == 0
		again := c.pod.stopping.Err() == nil &&
			(policy == protocol.RestartAlways || policy == protocol.RestartOnFailure && (!succeeded || unhealthy))
		if run.FinishedAt.Sub(run.StartedAt) > 2*longestBackOff {
			backOff = firstBackOff
		}
		c.pod.update(func() {
			c.status.Run, c.status.Started, c.status.Ready = run, false, false
			if again {
				c.status.BackOff = backOff
			}
		})
		if !again {
			break
		}
		if !sleep(c.pod.stopping, backOff) {
			c.pod.update(func() { c.status.BackOff = 0 })
		}
	}
	return succeeded
}

// runOnce returns when the process and its children have ended. unhealthy is set if a probe or a hook ended it.
func (c *container) runOnce() (run protocol.Run, unhealthy bool) {
	run.StartedAt = time.Now()
	log := logs.NewFile(c.pod.dir, logSegmentSize)
	defer log.Finish()
	command := c.command(c.Command)
	command.Main, command.Args = true, c.Args
	process, output, err := c.launchPiped(command)
	c.noteStart(run, log)
	if err != nil {
		run.FinishedAt, run.ExitCode, run.Reason, run.Message = time.Now(), startErrorCode, "StartError", err.Error()
		return run, false
	}

	alive, exited := context.WithCancel(context.Background())
	go func() {
		defer exited()
		run.ExitCode = int32(process.Wait())
		_ = process.Signal(syscall.SIGKILL) // There may be no children left.
	}()
	ended := make(chan bool)
	go func() { ended <- c.endWhenDue(alive, process) }()
	drain(alive, output, log)
	<-alive.Done()
	run.FinishedAt, run.Reason = time.Now(), "Error"
	if run.ExitCode == 0 {
		run.Reason = "Completed"
	}
	return run, <-ended
}

func (c *container) noteStart(run protocol.Run, log *logs.File) {
	c.pod.update(func() {
		if c.previousLog != nil {
			c.previousLog.Discard()
		}
		if c.log != nil {
			c.status.Previous = new(c.status.Run)
			c.status.Restarts++
		}
		c.previousLog, c.log = c.log, log
		c.status.Run, c.status.BackOff = run, 0
	})
}

// endWhenDue watches the process's health, and ends it if that fails or the pod stops.
func (c *container) endWhenDue(alive context.Context, process launch.Process) (unhealthy bool) {
	watching, cancel := context.WithCancel(alive)
	defer cancel()
	defer context.AfterFunc(c.pod.stopping, cancel)()
	grace, unhealthy := c.watchHealth(watching)
	if alive.Err() != nil {
		return false
	}
	c.pod.update(func() { c.status.Ready = false })

	patience, giveUp := context.WithCancel(c.pod.graceOver)
	defer giveUp()
	defer context.AfterFunc(alive, giveUp)()
	if unhealthy {
		defer time.AfterFunc(grace, giveUp).Stop()
	}
	if c.PreStop != nil {
		c.noteFailure(patience, "PreStop hook", c.act(patience, *c.PreStop))
	}
	_ = process.Signal(syscall.SIGTERM) // It may just have exited.
	<-patience.Done()
	if alive.Err() == nil {
		_ = process.Signal(syscall.SIGKILL)
	}
	return unhealthy
}

// command passes on nothing of the agent's environment but PATH.
func (c *container) command(words []string) launch.Command {
	base := []string{
		"PATH=" + cmp.Or(os.Getenv("PATH"), "/usr/local/bin:/usr/bin:/bin"),
		"HOME=" + c.account.home, "USER=" + c.account.name,
	}
	return launch.Command{
		Container: c.Name, Image: c.Image, Command: words, Env: slices.Concat(base, c.Env),
		Dir: cmp.Or(c.WorkingDir, "/"), Credential: c.account.credential,
	}
}

// launchPiped starts a process whose stdout and stderr are one pipe, which keeps their order.
func (c *container) launchPiped(command launch.Command) (launch.Process, *os.File, error) {
	output, input, err := c.account.pipe()
	if err != nil {
		return nil, nil, err
	}
	defer input.Close()
	command.Stdout, command.Stderr = input, input
	process, err := c.pod.launcher.Launch(command)
	if err != nil {
		output.Close()
	}
	return process, output, err
}

// drain copies a process's output, and closes it. A daemon may hold the other end for ever, so once the process
// has exited, a second of silence or another MiB ends the copy.
func drain(alive context.Context, output *os.File, to io.Writer) {
	chunks, done := make(chan []byte), make(chan struct{})
	defer output.Close()
	defer close(done)
	go func() {
		defer close(chunks)
		for buffer := make([]byte, 32<<10); ; {
			n, err := output.Read(buffer)
			if err != nil {
				return
			}
			select {
			case chunks <- slices.Clone(buffer[:n]):
			case <-done:
				return
			}
		}
	}()
	exited, left := alive.Done(), 1<<20
	for left > 0 {
		var silence <-chan time.Time
		if exited == nil {
			silence = time.After(time.Second)
		}
		select {
		case chunk, open := <-chunks:
			if !open {
				return
			}
			_, _ = to.Write(chunk) // A full disk or a lost client must not block the process.
			if exited == nil {
				left -= len(chunk)
			}
		case <-exited:
			exited = nil
		case <-silence:
			return
		}
	}
}
