package agentclient

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

// Session is one kubectl exec. Each stream may be nil.
type Session struct {
	Container      string
	Command        []string
	TTY            bool
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// NextSize waits for the terminal's next size, or for the end of ctx.
	NextSize func(ctx context.Context) (width, height uint16)
}

// Exec runs a command beside a container, and returns its exit code.
func (c *Client) Exec(ctx context.Context, s Session) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	body, input := io.Pipe()
	defer body.Close()
	go s.sendInput(ctx, json.NewEncoder(input))
	reply, err := c.open(ctx, http.MethodPost, protocol.PathExec, nil, body)
	if err != nil {
		return 0, err
	}
	defer reply.Close()
	defer context.AfterFunc(ctx, func() { body.Close() })()
	bounded := &io.LimitedReader{R: reply}
	for frames := json.NewDecoder(bounded); ; {
		var frame protocol.Frame
		bounded.N = longestReply
		if err := frames.Decode(&frame); err != nil {
			return 0, fmt.Errorf("the agent's stream broke: %w", err)
		}
		switch {
		case frame.ExitCode != nil:
			return *frame.ExitCode, nil
		case len(frame.Stdout) > 0 && s.Stdout != nil:
			_, err = s.Stdout.Write(frame.Stdout)
		case len(frame.Stderr) > 0 && s.Stderr != nil:
			_, err = s.Stderr.Write(frame.Stderr)
		}
		if err != nil {
			return 0, err
		}
	}
}

// sendInput stops at any error, which the reply then shows.
func (s Session) sendInput(ctx context.Context, encoder *json.Encoder) {
	request := protocol.Exec{Container: s.Container, Command: s.Command, Stdin: s.Stdin != nil, TTY: s.TTY}
	if encoder.Encode(request) != nil {
		return
	}
	var sending sync.Mutex
	send := func(frame protocol.Frame) bool {
		sending.Lock()
		defer sending.Unlock()
		return ctx.Err() == nil && encoder.Encode(frame) == nil
	}
	go func() {
		for open := s.NextSize != nil; open; {
			width, height := s.NextSize(ctx)
			open = send(protocol.Frame{Width: width, Height: height})
		}
	}()
	for buffer := make([]byte, 32<<10); s.Stdin != nil; {
		n, err := s.Stdin.Read(buffer)
		if n > 0 && !send(protocol.Frame{Stdin: buffer[:n]}) {
			return
		}
		if err != nil {
			send(protocol.Frame{EndOfStdin: true})
			return
		}
	}
}
