// Package protocol holds what ackord-node and ackord-agent say to each other, and how they recognise each other.
// It is JSON over HTTP/2. It has no Kubernetes types, which keeps the agent small.
package protocol

import (
	"io/fs"
	"time"
)

// The agent's paths.
const (
	// PathPod takes a Pod. Only the first is run.
	PathPod = "/v1/pod"
	// PathStatus gives a Status. While its version is the parameter "after", it waits for up to StatusHold.
	PathStatus = "/v1/status"
	// PathStop stops the pod, and kills what is left after the parameter "grace".
	PathStop = "/v1/stop"
	// PathLogs gives a container's records, as package logs writes them.
	PathLogs = "/v1/logs"
	// PathExec takes an Exec and then Frames, and gives Frames.
	PathExec = "/v1/exec"
)

// StatusHold is the longest that the agent waits for news.
const StatusHold = 3 * time.Second

// The restart policies and the phases, spelt as in Kubernetes.
const (
	RestartAlways    = "Always"
	RestartOnFailure = "OnFailure"

	Pending   = "Pending"
	Running   = "Running"
	Succeeded = "Succeeded"
	Failed    = "Failed"
)

// Pod is a pod with every reference resolved.
type Pod struct {
	RestartPolicy  string
	GracePeriod    time.Duration
	InitContainers []Container
	Containers     []Container
	Volumes        []Volume
}

// Container is one process to keep.
type Container struct {
	Name, Image, WorkingDir string
	Command, Args           []string
	// Env holds NAME=value.
	Env    []string
	Mounts []Mount

	RunAsUser, RunAsGroup *int64
	RunAsNonRoot          bool

	Startup, Liveness, Readiness *Probe
	PostStart, PreStop           *Action
}

// Volume is a folder and the files that it starts with.
type Volume struct {
	Name  string
	Files []File
	// Writable is set for an emptyDir.
	Writable bool
}

// File has a path that is relative to its volume.
type File struct {
	Path string
	Mode fs.FileMode
	Data []byte
}

// Mount shows a volume, or its SubPath, at Path.
type Mount struct{ Volume, SubPath, Path string }

// Action is what a probe or a lifecycle hook does: the first of these that is set.
type Action struct {
	Exec       []string
	URL        string
	Headers    map[string][]string
	TCPAddress string
	Sleep      time.Duration
}

// Probe repeats an action.
type Probe struct {
	Action
	InitialDelay, Period, Timeout      time.Duration
	SuccessThreshold, FailureThreshold int
	// GracePeriod is for a process that the probe ends.
	GracePeriod time.Duration
}

// Status is all that the agent knows. Phase is empty until it has a pod.
type Status struct {
	Version                int
	Phase, Reason, Message string
	Containers             map[string]ContainerStatus
}

// Finished reports whether nothing runs or will run again.
func (s Status) Finished() bool { return s.Phase == Succeeded || s.Phase == Failed }

// ContainerStatus is reported from a container's first run on.
type ContainerStatus struct {
	Run      Run
	Previous *Run
	Restarts int32
	// BackOff is the wait for the next run, if Run has ended and there will be one.
	BackOff        time.Duration
	Started, Ready bool
	// Unhealthy says how a probe or a hook last failed.
	Unhealthy string
}

// Run is one life of a container's process. FinishedAt is zero while it lasts.
type Run struct {
	StartedAt, FinishedAt time.Time
	ExitCode              int32
	Reason, Message       string
}

// Exec asks for a further process beside a container's.
type Exec struct {
	Container  string
	Command    []string
	Stdin, TTY bool
}

// Frame is a piece of an exec's streams. The last one from the agent has ExitCode.
type Frame struct {
	Stdin, Stdout, Stderr []byte `json:",omitempty"`
	EndOfStdin            bool   `json:",omitempty"`
	Width, Height         uint16 `json:",omitempty"`
	ExitCode              *int   `json:",omitempty"`
}
