package agent

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

// watchHealth runs the postStart hook and the probes until ctx ends, or until the process is to be ended.
func (c *container) watchHealth(ctx context.Context) (grace time.Duration, unhealthy bool) {
	ctx, cancel := context.WithCancel(ctx)
	var readiness sync.WaitGroup
	defer readiness.Wait()
	defer cancel()

	if c.PostStart != nil && c.noteFailure(ctx, "PostStart hook", c.act(ctx, *c.PostStart)) {
		return c.pod.grace, true
	}
	if c.Startup != nil {
		passed := false
		c.probe(ctx, "Startup probe", c.Startup, func(healthy bool) bool { passed = healthy; return false })
		if !passed {
			return c.Startup.GracePeriod, ctx.Err() == nil
		}
	}
	c.setWhileRunning(ctx, func() { c.status.Started, c.status.Ready = true, c.Readiness == nil })
	if c.Readiness != nil {
		readiness.Go(func() {
			c.probe(ctx, "Readiness probe", c.Readiness, func(healthy bool) bool {
				c.setWhileRunning(ctx, func() { c.status.Ready = healthy })
				return true
			})
		})
	}
	if c.Liveness == nil {
		<-ctx.Done()
		return 0, false
	}
	c.probe(ctx, "Liveness probe", c.Liveness, func(healthy bool) bool { return healthy })
	return c.Liveness.GracePeriod, ctx.Err() == nil
}

func (c *container) setWhileRunning(ctx context.Context, change func()) {
	c.pod.update(func() {
		if ctx.Err() == nil {
			change()
		}
	})
}

// probe calls verdict whenever a run of results reaches its threshold, for as long as that returns true.
func (c *container) probe(ctx context.Context, name string, probe *protocol.Probe, verdict func(healthy bool) bool) {
	c.pod.mu.Lock()
	wait := time.Until(c.status.Run.StartedAt.Add(probe.InitialDelay))
	c.pod.mu.Unlock()
	for successes, failures := 0, 0; sleep(ctx, wait); {
		next := time.Now().Add(probe.Period)
		attempt, cancel := context.WithTimeout(ctx, probe.Timeout)
		err := c.act(attempt, probe.Action)
		cancel()
		if c.noteFailure(ctx, name, err) {
			successes, failures = 0, failures+1
		} else {
			successes, failures = successes+1, 0
		}
		reached := successes == max(probe.SuccessThreshold, 1) || failures == max(probe.FailureThreshold, 1)
		if ctx.Err() != nil || reached && !verdict(err == nil) {
			return
		}
		wait = time.Until(next)
	}
}

// noteFailure reports whether err is a failure, and not just the end of ctx.
func (c *container) noteFailure(ctx context.Context, name string, err error) bool {
	if err == nil || ctx.Err() != nil {
		return false
	}
	c.pod.update(func() { c.status.Unhealthy = fmt.Sprintf("%s failed: %v", name, err) })
	return true
}

// act leaves a command's output out of its error, since that may hold a secret.
func (c *container) act(ctx context.Context, action protocol.Action) error {
	switch {
	case len(action.Exec) > 0:
		return c.runToEnd(ctx, action.Exec)
	case action.URL != "":
		return get(ctx, action)
	case action.TCPAddress != "":
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", action.TCPAddress)
		if err != nil {
			return err
		}
		return connection.Close()
	}
	sleep(ctx, action.Sleep)
	return nil
}

func (c *container) runToEnd(ctx context.Context, words []string) error {
	process, output, err := c.launchPiped(c.command(words))
	if err != nil {
		return err
	}
	go func() {
		defer output.Close()
		_, _ = io.Copy(io.Discard, output)
	}()
	defer context.AfterFunc(ctx, func() { _ = process.Signal(syscall.SIGKILL) })()
	code := process.Wait()
	if code != 0 && ctx.Err() == nil {
		return fmt.Errorf("exit code %d", code)
	}
	return ctx.Err()
}

func get(ctx context.Context, action protocol.Action) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, action.URL, nil)
	if err != nil {
		return err
	}
	for name, values := range action.Headers {
		request.Header[http.CanonicalHeaderKey(name)] = values
	}
	request.Host = request.Header.Get("Host")
	// As with the kubelet, a probe checks no certificate. A redirect counts as a success, and is not followed.
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	return nil
}
