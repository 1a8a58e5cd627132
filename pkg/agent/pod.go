package agent

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/protocol"
)

// pod runs the one pod that an agent ever has.
type pod struct {
	dir, user string
	launcher  launch.Launcher
	// stopping ends when the pod is asked to stop, and graceOver when what is left is to be killed.
	stopping, graceOver context.Context
	beginStop, endGrace context.CancelFunc
	running             sync.WaitGroup

	// mu also guards each container's status and logs.
	mu         sync.Mutex
	status     protocol.Status
	grace      time.Duration
	containers map[string]*container
	changed    chan struct{}
}

func newPod(dir, user string, launcher launch.Launcher) *pod {
	p := &pod{dir: dir, user: user, launcher: launcher, changed: make(chan struct{}), status: protocol.Status{Version: 1}}
	p.stopping, p.beginStop = context.WithCancel(context.Background())
	p.graceOver, p.endGrace = context.WithCancel(context.Background())
	if _, err := os.Stat(p.startedMark()); err == nil {
		p.failUnstarted("AgentRestarted", "The agent or its machine restarted, and the pod's processes were lost.")
	}
	return p
}

// startedMark keeps a restarted agent from running a pod twice.
func (p *pod) startedMark() string { return filepath.Join(p.dir, "started") }

// update makes a change under the lock, and tells those who wait for one.
func (p *pod) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.status.Version++
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *pod) snapshot() (protocol.Status, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := p.status
	status.Containers = map[string]protocol.ContainerStatus{}
	for name, c := range p.containers {
		if !c.status.Run.StartedAt.IsZero() {
			status.Containers[name] = c.status
		}
	}
	return status, p.changed
}

func (p *pod) failUnstarted(reason, message string) {
	p.update(func() {
		if p.status.Phase == "" {
			p.status.Phase, p.status.Reason, p.status.Message = protocol.Failed, reason, message
		}
	})
}

// start does nothing if the pod was started or stopped before.
func (p *pod) start(spec protocol.Pod) {
	p.update(func() {
		if p.status.Phase != "" {
			return
		}
		p.status.Phase, p.grace = protocol.Pending, spec.GracePeriod
		p.running.Go(func() {
			phase, reason, message := p.run(spec)
			log.Printf("the pod has ended: %s %s", phase, message)
			p.update(func() { p.status.Phase, p.status.Reason, p.status.Message = phase, reason, message })
		})
	})
}

func (p *pod) run(spec protocol.Pod) (phase, reason, message string) {
	containers, err := p.prepare(spec)
	if err != nil {
		return protocol.Failed, "Unsupported", "The agent cannot run the pod: " + err.Error()
	}
	initPolicy := spec.RestartPolicy
	if initPolicy == protocol.RestartAlways {
		initPolicy = protocol.RestartOnFailure
	}
	for _, c := range containers[:len(spec.InitContainers)] {
		if !c.supervise(initPolicy) {
			return protocol.Failed, "", fmt.Sprintf("Init container %q did not succeed.", c.Name)
		}
	}
	p.update(func() { p.status.Phase = protocol.Running })
	var all sync.WaitGroup
	var failed atomic.Bool
	for _, c := range containers[len(spec.InitContainers):] {
		all.Go(func() {
			if !c.supervise(spec.RestartPolicy) {
				failed.Store(true)
			}
		})
	}
	if all.Wait(); failed.Load() {
		return protocol.Failed, "", ""
	}
	return protocol.Succeeded, "", ""
}

// prepare returns the init containers and then the others, with their volumes in place.
func (p *pod) prepare(spec protocol.Pod) ([]*container, error) {
	if err := writeDurably(p.startedMark(), nil); err != nil {
		return nil, err
	}
	var containers []*container
	byName := map[string]*container{}
	for _, wanted := range slices.Concat(spec.InitContainers, spec.Containers) {
		account, err := accountFor(wanted, p.user)
		if err != nil {
			return nil, fmt.Errorf("container %q: %w", wanted.Name, err)
		}
		c := &container{Container: wanted, pod: p, account: account}
		containers, byName[c.Name] = append(containers, c), c
	}
	p.update(func() { p.containers = byName })
	confined := p.user != ""
	if err := mountVolumes(filepath.Join(p.dir, volumesFolder), spec.Volumes, containers, confined); err != nil {
		return nil, err
	}
	for _, c := range containers {
		c.makeWorkingDir(confined)
	}
	return containers, nil
}

// stop may be repeated. The earliest end of a grace period counts.
func (p *pod) stop(grace time.Duration) {
	if p.stopping.Err() == nil {
		p.beginStop()
		p.failUnstarted("", "The pod was stopped before it started.")
	}
	time.AfterFunc(grace, p.endGrace)
}

func (p *pod) shutDown() {
	p.mu.Lock()
	grace := p.grace
	p.mu.Unlock()
	p.stop(grace)
	p.running.Wait()
}
