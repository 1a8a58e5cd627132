package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"sync"
	"syscall"

	"github.com/creack/pty"

	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/protocol"
)

func (p *pod) serveExec(w http.ResponseWriter, r *http.Request) {
	frames := json.NewDecoder(r.Body)
	var request protocol.Exec
	if err := frames.Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	process, ends, err := p.launchExec(request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	defer ends.close()
	spare := context.AfterFunc(r.Context(), func() { _ = process.Signal(syscall.SIGKILL) })
	go ends.feed(frames, request.TTY)

	var sending sync.Mutex
	encoder := json.NewEncoder(flusher{w})
	send := func(frame protocol.Frame) {
		sending.Lock()
		defer sending.Unlock()
		_ = encoder.Encode(frame) // If the client has gone, the process is killed.
	}
	send(protocol.Frame{})
	alive, exited := context.WithCancel(context.Background())
	var output sync.WaitGroup
	output.Go(func() { drain(alive, ends.stdout, sink(func(data []byte) { send(protocol.Frame{Stdout: data}) })) })
	if ends.stderr != nil {
		output.Go(func() { drain(alive, ends.stderr, sink(func(data []byte) { send(protocol.Frame{Stderr: data}) })) })
	}
	code := process.Wait()
	spare()
	exited()
	output.Wait()
	send(protocol.Frame{ExitCode: &code})
}

// launchExec returns the process and the agent's ends of its streams.
func (p *pod) launchExec(request protocol.Exec) (launch.Process, streams, error) {
	p.mu.Lock()
	c := p.containers[request.Container]
	running := c != nil && c.log != nil && c.status.Run.FinishedAt.IsZero()
	p.mu.Unlock()
	if !running {
		return nil, streams{}, fmt.Errorf("container %q is not running", request.Container)
	}
	ours, theirs, err := openStreams(request, &c.account)
	defer theirs.close()
	var process launch.Process
	if err == nil {
		command := c.command(request.Command)
		command.Stdin, command.Stdout, command.Stderr = theirs.stdin, theirs.stdout, theirs.stderr
		if command.TTY = request.TTY; command.TTY {
			command.Env = append([]string{"TERM=xterm"}, command.Env...)
		}
		process, err = p.launcher.Launch(command)
	}
	if err != nil {
		ours.close()
	}
	return process, ours, err
}

// streams are one side's ends. Any may be nil.
type streams struct{ stdin, stdout, stderr *os.File }

func openStreams(request protocol.Exec, user *account) (ours, theirs streams, err error) {
	if request.TTY {
		master, terminal, err := pty.Open()
		if err == nil {
			err = user.own(terminal.Name())
		}
		return streams{stdin: master, stdout: master}, streams{terminal, terminal, terminal}, err
	}
	if ours.stdout, theirs.stdout, err = user.pipe(); err == nil {
		ours.stderr, theirs.stderr, err = user.pipe()
	}
	if err == nil && request.Stdin {
		theirs.stdin, ours.stdin, err = user.pipe()
	}
	return ours, theirs, err
}

func (s streams) close() {
	s.stdin.Close()
	s.stdout.Close()
	s.stderr.Close()
}

// feed ignores errors: a process need not read its input.
func (s streams) feed(frames *json.Decoder, tty bool) {
	for {
		var frame protocol.Frame
		if frames.Decode(&frame) != nil {
			return
		}
		switch {
		case len(frame.Stdin) > 0:
			_, _ = s.stdin.Write(frame.Stdin)
		case frame.EndOfStdin && tty:
			_, _ = s.stdin.WriteString("\x04")
		case frame.EndOfStdin:
			s.stdin.Close()
		case frame.Width > 0 && tty:
			_ = pty.Setsize(s.stdin, &pty.Winsize{Cols: frame.Width, Rows: frame.Height})
		}
	}
}

type sink func([]byte)

func (s sink) Write(data []byte) (int, error) {
	s(data)
	return len(data), nil
}
