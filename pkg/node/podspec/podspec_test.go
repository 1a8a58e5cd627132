package podspec

import (
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/node/profile"
)

func podWith(t *testing.T, container, spec string) *corev1.Pod {
	var pod corev1.Pod
	text := "{containers: [{name: main, " + container + "}], " + spec + "}"
	if err := yaml.UnmarshalStrict([]byte(text), &pod.Spec); err != nil {
		t.Fatal(err)
	}
	return &pod
}

func TestWhatCannotBeHonouredIsNamed(t *testing.T) {
	for _, c := range []struct{ container, spec, want string }{
		{"args: [a]", "", "no command"},
		{"securityContext: {privileged: true}", "", "privileged"},
		{"securityContext: {capabilities: {drop: [ALL]}}", "", "capabilities"},
		{"livenessProbe: {grpc: {port: 1}}", "", "gRPC"},
		{"", "securityContext: {seccompProfile: {type: RuntimeDefault}}", "seccompProfile"},
		{"", "initContainers: [{name: side, restartPolicy: Always}]", `"side" restartPolicy`},
		{"", "volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]", `volume "v"`},
		{"", "volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: t}}]}}]", "token"},
		{"volumeMounts: [{name: a, mountPath: /x}, {name: b, mountPath: /x/}]", "", "two volumes at /x"},
	} {
		err := Check(podWith(t, c.container, c.spec), profile.Profile{User: "builder"})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s gives %v, want %q", c.container, c.spec, err, c.want)
		}
	}
}

func TestRunAsNonRootNeedsAnotherUser(t *testing.T) {
	const nonRoot = "securityContext: {runAsNonRoot: true}"
	for _, c := range []struct {
		container, user string
		refused         bool
	}{
		{"", "", true}, {"securityContext: {runAsUser: 0}", "", true},
		{"", "builder", false}, {"securityContext: {runAsUser: 7}", "", false},
		{"securityContext: {runAsNonRoot: false}", "", false},
	} {
		err := Check(podWith(t, c.container, nonRoot), profile.Profile{User: c.user, RunsImages: true})
		if (err != nil) != c.refused {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func TestVariablesAndPortsAreResolved(t *testing.T) {
	pod := podWith(t, `command: ["$(B)", "$$(A)", "$(UNKNOWN)", "$A"], ports: [{name: web, containerPort: 80}],
  env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.podIP}}}, {name: B, value: "at $(A)"}],
  readinessProbe: {httpGet: {port: web, path: /up}}`, "")
	resolved, err := Resolve(t.Context(), nil, pod, "10.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	main := resolved.Containers[0]
	const want = "at 10.0.0.1|$(A)|$(UNKNOWN)|$A|http://10.0.0.1:80/up"
	if got := strings.Join(append(main.Command, main.Readiness.URL), "|"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	pod.Spec.Containers[0].Ports = nil
	if _, err := Resolve(t.Context(), nil, pod, ""); !errors.As(err, new(InvalidError)) {
		t.Errorf("an unknown port gives %v", err)
	}
}
