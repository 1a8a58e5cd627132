// Package podspec turns a Kubernetes pod into what the agent runs, and refuses what that cannot honour.
package podspec

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ackord/ackord/pkg/node/profile"
)

// findings are the things in a pod that would otherwise be ignored.
type findings []string

func (f *findings) refuse(found bool, format string, args ...any) {
	if found {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

// Check names all that the pod asks for and cannot have. It needs no instance, so a refusal costs nothing.
func Check(pod *corev1.Pod, p profile.Profile) error {
	var f findings
	spec, security := pod.Spec, ptr.Deref(pod.Spec.SecurityContext, corev1.PodSecurityContext{})
	f.refuse(len(spec.HostAliases) > 0, "hostAliases")
	f.refuse(spec.DNSConfig != nil, "dnsConfig")
	f.refuse(spec.RuntimeClassName != nil, "runtimeClassName")
	f.refuse(len(spec.ResourceClaims) > 0, "resourceClaims")
	f.refuse(!ptr.Deref(spec.HostUsers, true), "hostUsers: false")
	f.refuse(spec.OS != nil && spec.OS.Name == corev1.Windows, "os: windows")
	f.refuse(len(security.Sysctls) > 0, "securityContext.sysctls")
	f.refuse(security.FSGroup != nil, "securityContext.fsGroup")
	f.refuse(len(security.SupplementalGroups) > 0, "securityContext.supplementalGroups")
	f.refuse(ptr.Deref(security.SupplementalGroupsPolicy, "") == corev1.SupplementalGroupsPolicyStrict,
		"securityContext.supplementalGroupsPolicy")
	f.confinement("securityContext", security.SELinuxOptions, security.SeccompProfile, security.AppArmorProfile)
	for _, volume := range spec.Volumes {
		f.volume(volume)
	}
	mounted := map[string]string{}
	for _, c := range slices.Concat(spec.InitContainers, spec.Containers) {
		f.container(c, p)
		user, _, nonRoot := runAs(pod, c)
		f.refuse(nonRoot && ptr.Deref(user, 0) == 0 && p.User == "",
			"container %q runAsNonRoot, as neither runAsUser nor the profile names another user", c.Name)
		for _, mount := range c.VolumeMounts {
			at, source := path.Join("/", mount.MountPath), path.Join(mount.Name, mount.SubPath, mount.SubPathExpr)
			f.refuse(mounted[at] != "" && mounted[at] != source, "two volumes at %s, as containers share one file system", at)
			mounted[at] = source
		}
	}
	if len(f) > 0 {
		return fmt.Errorf("this node cannot honour: %s", strings.Join(f, "; "))
	}
	return nil
}

func (f *findings) container(c corev1.Container, p profile.Profile) {
	in := fmt.Sprintf("container %q", c.Name)
	f.refuse(len(c.Command) == 0 && !p.RunsImages, "%s with no command, as no image is pulled", in)
	f.refuse(c.RestartPolicy != nil, "%s restartPolicy", in)
	f.refuse(c.Stdin || c.TTY, "%s stdin or tty", in)
	f.refuse(len(c.VolumeDevices) > 0, "%s volumeDevices", in)
	f.refuse(c.Lifecycle != nil && c.Lifecycle.StopSignal != nil, "%s lifecycle.stopSignal", in)
	for _, port := range c.Ports {
		f.refuse(port.HostPort != 0 && port.HostPort != port.ContainerPort, "%s hostPort %d", in, port.HostPort)
	}
	for _, probe := range []*corev1.Probe{c.StartupProbe, c.LivenessProbe, c.ReadinessProbe} {
		f.refuse(probe != nil && probe.GRPC != nil, "%s gRPC probe", in)
	}
	for _, variable := range c.Env {
		from := variable.ValueFrom
		f.refuse(from != nil && from.FieldRef == nil && from.ConfigMapKeyRef == nil && from.SecretKeyRef == nil,
			"%s variable %s, which is from no fieldRef, ConfigMap or Secret", in, variable.Name)
	}

	security, in := ptr.Deref(c.SecurityContext, corev1.SecurityContext{}), in+" securityContext"
	capabilities := ptr.Deref(security.Capabilities, corev1.Capabilities{})
	f.refuse(len(capabilities.Add)+len(capabilities.Drop) > 0, "%s.capabilities", in)
	f.refuse(ptr.Deref(security.Privileged, false) && p.User != "", "%s.privileged, as the profile names a user", in)
	f.refuse(ptr.Deref(security.ReadOnlyRootFilesystem, false), "%s.readOnlyRootFilesystem", in)
	f.refuse(!ptr.Deref(security.AllowPrivilegeEscalation, true), "%s.allowPrivilegeEscalation: false", in)
	f.confinement(in, security.SELinuxOptions, security.SeccompProfile, security.AppArmorProfile)
}

func (f *findings) confinement(
	in string, seLinux *corev1.SELinuxOptions, seccomp *corev1.SeccompProfile, appArmor *corev1.AppArmorProfile,
) {
	f.refuse(seLinux != nil && *seLinux != corev1.SELinuxOptions{}, "%s.seLinuxOptions", in)
	f.refuse(seccomp != nil && seccomp.Type != corev1.SeccompProfileTypeUnconfined, "%s.seccompProfile", in)
	f.refuse(appArmor != nil && appArmor.Type != corev1.AppArmorProfileTypeUnconfined, "%s.appArmorProfile", in)
}

func (f *findings) volume(volume corev1.Volume) {
	if isDefaultToken(volume) {
		return
	}
	if volume.EmptyDir != nil {
		f.refuse(volume.EmptyDir.Medium != "" || volume.EmptyDir.SizeLimit != nil,
			"volume %q with a medium or a sizeLimit", volume.Name)
		return
	}
	projected := asProjected(volume)
	if projected == nil {
		f.refuse(true, "volume %q, which is no configMap, secret, downwardAPI, projected or emptyDir", volume.Name)
		return
	}
	for _, source := range projected.Sources {
		f.refuse(source.ConfigMap == nil && source.Secret == nil && source.DownwardAPI == nil,
			"volume %q with a token or a certificate", volume.Name)
		for _, item := range ptr.Deref(source.DownwardAPI, corev1.DownwardAPIProjection{}).Items {
			f.refuse(item.FieldRef == nil, "volume %q with a resourceFieldRef", volume.Name)
		}
	}
}

// isDefaultToken finds the volume that admission adds to every pod. It is left out: to fill it, the provider would
// need the right to act as every service account.
func isDefaultToken(volume corev1.Volume) bool {
	return strings.HasPrefix(volume.Name, "kube-api-access-") && volume.Projected != nil
}

// HasLimits reports whether the pod has resource limits, which only the size of its machine enforces.
func HasLimits(pod *corev1.Pod) bool {
	limited := func(c corev1.Container) bool { return len(c.Resources.Limits) > 0 }
	return pod.Spec.Resources != nil && len(pod.Spec.Resources.Limits) > 0 ||
		slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), limited)
}
