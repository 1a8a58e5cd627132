package podspec

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

// InvalidError is a fault in the pod that waiting will not mend.
type InvalidError struct{ error }

func invalid(format string, args ...any) error { return InvalidError{fmt.Errorf(format, args...)} }

type resolver struct {
	core    typedcorev1.CoreV1Interface
	pod     *corev1.Pod
	address string
	// read holds each ConfigMap and Secret, so that all containers see one version.
	read map[source]map[string][]byte
}

// Resolve reads the ConfigMaps and Secrets of a pod that Check has passed, for a machine with the given address.
func Resolve(
	ctx context.Context, core typedcorev1.CoreV1Interface, pod *corev1.Pod, address string,
) (protocol.Pod, error) {
	r := resolver{core: core, pod: pod, address: address, read: map[source]map[string][]byte{}}
	out := protocol.Pod{RestartPolicy: string(pod.Spec.RestartPolicy), GracePeriod: GracePeriod(pod)}
	var containers []protocol.Container
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		resolved, err := r.container(ctx, c)
		if err != nil {
			return out, fmt.Errorf("container %q: %w", c.Name, err)
		}
		containers = append(containers, resolved)
	}
	inits := len(pod.Spec.InitContainers)
	out.InitContainers, out.Containers = containers[:inits], containers[inits:]
	for _, volume := range pod.Spec.Volumes {
		mounts := func(c protocol.Container) bool {
			return slices.ContainsFunc(c.Mounts, func(m protocol.Mount) bool { return m.Volume == volume.Name })
		}
		if slices.ContainsFunc(containers, mounts) {
			resolved, err := r.volume(ctx, volume)
			if err != nil {
				return out, fmt.Errorf("volume %q: %w", volume.Name, err)
			}
			out.Volumes = append(out.Volumes, resolved)
		}
	}
	return out, nil
}

// GracePeriod is that of the pod's deletion, or else of its spec.
func GracePeriod(pod *corev1.Pod) time.Duration {
	return seconds(*cmp.Or(pod.DeletionGracePeriodSeconds, pod.Spec.TerminationGracePeriodSeconds, new(int64(30))))
}

// seconds stops short of an overflow.
func seconds[N int32 | int64](n N) time.Duration {
	return time.Duration(min(int64(n), 1<<32)) * time.Second
}

func (r resolver) container(ctx context.Context, c corev1.Container) (protocol.Container, error) {
	env, err := r.environment(ctx, c)
	if err != nil {
		return protocol.Container{}, err
	}
	out := protocol.Container{
		Name: c.Name, Image: c.Image, WorkingDir: c.WorkingDir,
		Command: env.expandAll(c.Command), Args: env.expandAll(c.Args), Env: env.list(),
	}
	out.RunAsUser, out.RunAsGroup, out.RunAsNonRoot = runAs(r.pod, c)
	for _, mount := range c.VolumeMounts {
		leftOut := func(v corev1.Volume) bool { return v.Name == mount.Name && isDefaultToken(v) }
		if !slices.ContainsFunc(r.pod.Spec.Volumes, leftOut) {
			subPath := cmp.Or(mount.SubPath, env.expand(mount.SubPathExpr))
			out.Mounts = append(out.Mounts, protocol.Mount{Volume: mount.Name, SubPath: subPath, Path: mount.MountPath})
		}
	}
	a := actions{resolver: r, container: c, env: env}
	out.Startup, out.Liveness = a.probe(c.StartupProbe), a.probe(c.LivenessProbe)
	out.Readiness = a.probe(c.ReadinessProbe)
	if c.Lifecycle != nil {
		out.PostStart, out.PreStop = a.hook(c.Lifecycle.PostStart), a.hook(c.Lifecycle.PreStop)
	}
	return out, a.err
}

// runAs prefers the container's settings to the pod's.
func runAs(pod *corev1.Pod, c corev1.Container) (user, group *int64, nonRoot bool) {
	own := ptr.Deref(c.SecurityContext, corev1.SecurityContext{})
	shared := ptr.Deref(pod.Spec.SecurityContext, corev1.PodSecurityContext{})
	return cmp.Or(own.RunAsUser, shared.RunAsUser), cmp.Or(own.RunAsGroup, shared.RunAsGroup),
		ptr.Deref(cmp.Or(own.RunAsNonRoot, shared.RunAsNonRoot), false)
}

// actions resolves one container's probes and hooks, and keeps the last error.
type actions struct {
	resolver
	container corev1.Container
	env       environment
	err       error
}

func (a *actions) probe(p *corev1.Probe) *protocol.Probe {
	if p == nil {
		return nil
	}
	out := &protocol.Probe{
		Action:       *a.hook(&corev1.LifecycleHandler{Exec: p.Exec, HTTPGet: p.HTTPGet, TCPSocket: p.TCPSocket}),
		InitialDelay: seconds(p.InitialDelaySeconds), Period: seconds(p.PeriodSeconds), Timeout: seconds(p.TimeoutSeconds),
		SuccessThreshold: int(p.SuccessThreshold), FailureThreshold: int(p.FailureThreshold),
		GracePeriod: GracePeriod(a.pod),
	}
	out.Exec = a.env.expandAll(out.Exec)
	if p.TerminationGracePeriodSeconds != nil {
		out.GracePeriod = seconds(*p.TerminationGracePeriodSeconds)
	}
	return out
}

func (a *actions) hook(h *corev1.LifecycleHandler) *protocol.Action {
	switch {
	case h == nil:
		return nil
	case h.Exec != nil:
		return &protocol.Action{Exec: h.Exec.Command}
	case h.TCPSocket != nil:
		return &protocol.Action{TCPAddress: a.hostPort(h.TCPSocket.Host, h.TCPSocket.Port)}
	case h.HTTPGet != nil:
		get, headers := h.HTTPGet, map[string][]string{}
		for _, header := range get.HTTPHeaders {
			headers[header.Name] = append(headers[header.Name], header.Value)
		}
		base := strings.ToLower(cmp.Or(string(get.Scheme), "http")) + "://" + a.hostPort(get.Host, get.Port)
		return &protocol.Action{URL: base + "/" + strings.TrimPrefix(get.Path, "/"), Headers: headers}
	}
	return &protocol.Action{Sleep: seconds(ptr.Deref(h.Sleep, corev1.SleepAction{}).Seconds)}
}

func (a *actions) hostPort(host string, port intstr.IntOrString) string {
	number := port.IntValue()
	for _, named := range a.container.Ports {
		if port.Type == intstr.String && named.Name == port.StrVal {
			number = int(named.ContainerPort)
		}
	}
	if number == 0 {
		a.err = invalid("there is no port named %q", port.StrVal)
	}
	return net.JoinHostPort(cmp.Or(host, a.address), fmt.Sprint(number))
}
