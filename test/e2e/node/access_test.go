//go:build linux

package node_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/nodes"
	"github.com/ackord/ackord/test/harness/world"
)

func TestAPodGetsNothingThatItsProfileDoesNotGrant(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.start("intruder", "node.ackord.dev/profile: private", "nodeName: ackord-node, "+sleeps)
	s.start("greedy", "node.ackord.dev/instanceType: p5.48xlarge", sleeps)
	s.start("admin", "node.ackord.dev/instanceProfile: admin", sleeps)
	s.start("image", "", "containers: [{name: main, image: nginx}], volumes: [{name: root, hostPath: {path: /}}]")
	s.waitFailed("intruder", "ProfileRefused", `no profile "private" that namespace`)
	s.waitFailed("greedy", "ProfileRefused", `"p5.48xlarge" is not allowed`)
	s.waitFailed("admin", "ProfileRefused", `"admin" is not allowed`)
	s.waitFailed("image", "Unsupported", `volume "root"`)
	s.waitInstances(0, 0)

	s.apply("{apiVersion: v1, kind: Pod, metadata: {name: ordinary}, spec: {" + sleeps + "}}")
	s.waitPod("ordinary", "kept off by the taint", func(pod *corev1.Pod) bool {
		return len(pod.Status.Conditions) > 0 && strings.Contains(pod.Status.Conditions[0].Message, "untolerated taint")
	})
}

func TestEditsApplyAtOnceAndTheLastGoodProfilesOutlastARestart(t *testing.T) {
	s := newScene(t)
	defer func() { s.must(rig.SetProfiles(t.Context(), profiles)) }()
	s.must(rig.SetProfiles(t.Context(), strings.Replace(profiles, "t3.micro", "t3.small", 1)))
	s.start("edited", "", sleeps)
	s.waitReady("edited")

	s.must(rig.SetProfiles(t.Context(), strings.Replace(profiles, "instanceType:", "instanceTipe:", 1)))
	s.waitEvent(nodes.Name, "InvalidProfiles", "instanceTipe")
	s.whileDown(func() { s.start("kept", "", sleeps) })
	s.waitReady("kept")
	s.waitInstances(2, 2)
	all, _ := s.instances()
	s.want("the types", fmt.Sprintf("%s %s", all[0].InstanceType, all[1].InstanceType), "t3.small t3.small")

	s.start("refused", "node.ackord.dev/profile: none", sleeps)
	s.waitEvent(s.namespace, "ProfileRefused", "")
	_, metrics := s.fetch(&rest.Config{}, "http://"+rig.MetricsAddress+"/metrics", "")
	if !strings.Contains(metrics, "\nackord_node_profiles_valid 0\n") {
		t.Error("the metrics do not show the bad ConfigMap")
	}
	page, err := os.ReadFile("../../../docs/node-operations.md")
	s.must(err)
	names := func(pattern, text string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return slices.Sorted(slices.Values(found))
	}
	s.want("the metrics in the manual", fmt.Sprint(names("(?m)^\\| `(ackord_node_\\w+)", string(page))),
		fmt.Sprint(names(`# TYPE (ackord_node_\w+)`, metrics)))
}

func (s scene) fetch(as *rest.Config, url, upgrade string) (int, string) {
	s.Helper()
	config := rest.CopyConfig(as)
	config.Insecure, config.CAData = true, nil // The node signs its own certificate.
	caller, err := rest.HTTPClientFor(config)
	s.must(err)
	request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, url, nil)
	s.must(err)
	if upgrade != "" {
		request.Header.Set("Upgrade", upgrade)
	}
	response, err := caller.Do(request)
	s.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, string(body)
}

func TestTheNodesEndpointAdmitsCallersAsAKubeletDoes(t *testing.T) {
	t.Parallel()
	s, base := newScene(t), "https://"+rig.KubeletAddress
	status := func(as *rest.Config, path, upgrade string) string {
		code, _ := s.fetch(as, base+path, upgrade)
		return fmt.Sprint(code)
	}
	stranger, err := rig.User("stranger")
	s.must(err)
	token := &rest.Config{BearerToken: strings.TrimSpace(s.kubectl("create", "token", "default"))}
	certificate, key, err := cert.GenerateSelfSignedCertKey("admin", nil, nil)
	s.must(err)
	selfSigned := &rest.Config{TLSClientConfig: rest.TLSClientConfig{CertData: certificate, KeyData: key}}
	s.want("nobody", status(&rest.Config{}, "/pods", ""), "401")
	s.want("a bad token", status(&rest.Config{BearerToken: "bad"}, "/pods", ""), "401")
	s.want("another authority's certificate", status(selfSigned, "/pods", ""), "401")
	s.want("a certificate with no rights", status(stranger, "/pods", ""), "403")
	s.want("a token with no rights", status(token, "/pods", ""), "403")

	s.apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: %[1]s}
rules: [{apiGroups: [""], resources: [nodes/proxy], resourceNames: [ackord-node], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}
subjects: [{kind: ServiceAccount, name: default, namespace: %[1]s}]`, s.namespace))
	s.eventually("the reader's rights", func() error {
		if got := status(token, "/pods", ""); got != "200" {
			return errors.New(got)
		}
		return nil
	})
	s.want("a reader's exec", status(token, "/exec/a/b/c?command=id&output=1", "websocket"), "403")
}

func TestTheAPIServerIsServedWhileTokensWaitToBeChecked(t *testing.T) {
	s, release := newScene(t), make(chan struct{})
	const most = 32
	rule := rig.Kube.Add(kubeproxy.Rule{Match: kubeproxy.Match{Resource: "tokenreviews"}, Before: func() { <-release }})
	defer rule.Remove()
	status := func() string {
		code, _ := s.fetch(&rest.Config{BearerToken: "expired"}, "https://"+rig.KubeletAddress+"/pods", "")
		return fmt.Sprint(code)
	}
	var callers sync.WaitGroup
	defer callers.Wait()
	defer close(release)
	for range most {
		callers.Go(func() { s.want("a caller that waited", status(), "401") })
	}
	s.eventually("the reviews", func() error {
		if rule.Hits() < most {
			return fmt.Errorf("there are %d", rule.Hits())
		}
		return nil
	})
	s.want("one caller more", status(), "429")
	s.must(reachNode(t.Context()))
}

func TestWithNoSignerTheNodeSignsItsOwnCertificate(t *testing.T) {
	s := scene{t, "default"}
	defer s.restartWith("--certificate-signer=")()
	for skip, want := range map[string]string{"false": "unknown authority", "true": "was not kept"} {
		// The API server drops its first connection of each kind, as in reachNode.
		s.eventually(want, func() error {
			_, err := s.try("logs", "refused", "--insecure-skip-tls-verify-backend="+skip)
			if err == nil || !strings.Contains(err.Error(), want) {
				return fmt.Errorf("kubectl logs gives %w", err)
			}
			return nil
		})
	}
}

func TestMaxPodsAlsoHoldsPodsThatNameTheNode(t *testing.T) {
	s := newScene(t)
	var others []string
	s.eventually("earlier tests' instances to end", func() error {
		others = strings.Fields(s.kubectl("get", "instances.ec2.services.k8s.aws", "--all-namespaces",
			"--output=jsonpath={range .items[*]}ending={.metadata.deletionTimestamp} {end}"))
		if slices.ContainsFunc(others, func(other string) bool { return other != "ending=" }) {
			return fmt.Errorf("%s", others)
		}
		return nil
	})
	s.whileDown(func() {
		rig.Flags = []string{fmt.Sprint("--max-pods=", len(others)+1)}
		for _, name := range []string{"a", "b", "c"} {
			s.start(name, "", "nodeName: ackord-node, "+sleeps)
		}
	})
	defer s.restartWith()
	s.waitHeld(2, "TooManyInstances", "maxPods")
	s.waitInstances(1, 1)
	for _, pod := range s.pods() {
		if waiting(&pod).Reason != "TooManyInstances" {
			s.must(rig.Client.Delete(t.Context(), &pod))
		}
	}
	s.waitInstances(1, 2)
	s.waitHeld(1, "TooManyInstances", "maxPods")
	s.kubectl("delete", "pods", "--all", "--timeout=3m")
}

// requesters starts the name of the namespace in which a refusal of the provider is expected.
const requesters = "requesters-"

func TestUnderTheRequestersPermissionsAProfileNamesTheRole(t *testing.T) {
	s := newSceneIn(t, requesters)
	dir, err := world.ServiceDir("ec2")
	s.must(err)
	chart, err := rig.Helm(t.Context(), "template", "ack-ec2", dir+"/helm", "--namespace", world.SystemNamespace,
		"--set", "image.repository=none,requesterPermissions.enabled=true,installScope=namespace,watchNamespace="+s.namespace,
		"--show-only", "templates/requester-permissions.yaml")
	s.must(err)
	s.apply(chart)
	role := rig.Account.RoleARN("builders")
	s.apply(fmt.Sprintf(`{apiVersion: services.k8s.aws/v1alpha1, kind: IAMRoleSelector, metadata: {name: builders},
  spec: {arn: %q, namespaceSelector: {names: [%s]}}}`, role, s.namespace))
	flags := maps.Clone(rig.Controller.Flags)
	defer func() {
		rig.Controller.Flags = flags
		s.must(rig.Controller.Restart(t.Context()))
	}()
	rig.Controller.Flags["watch-namespace"] = s.namespace
	rig.Controller.Flags["requester-policy"] = regexp.MustCompile(`policyName: "(.*)"`).FindStringSubmatch(chart)[1]
	s.must(rig.Controller.Restart(t.Context()))
	probe, err := world.ParseManifests("---\n{apiVersion: ec2.services.k8s.aws/v1alpha1, kind: Instance, spec: {}, " +
		"metadata: {name: probe, namespace: " + s.namespace + "}}")
	s.must(err)
	s.eventually("the policy", func() error {
		if err := rig.Client.Create(t.Context(), probe[0].DeepCopy(), client.DryRunAll); !apierrors.IsForbidden(err) {
			return fmt.Errorf("a create gives %w", err)
		}
		return nil
	})

	s.start("ungranted", "node.ackord.dev/profile: auditor", sleeps)
	s.start("granted", "node.ackord.dev/profile: builder", sleeps)
	s.waitHeld(1, "InstanceNotCreated", `you lack the verb "use" on the IAMRoleSelector auditors`)
	s.waitReady("granted")
	if len(rig.Account.Calls(awsproxy.Match{Operation: "AssumeRole", Contains: "builders"})) == 0 {
		t.Errorf("%s was not assumed", role)
	}
	s.kubectl("delete", "pods", "--all", "--timeout=3m")
	s.waitInstances(0, 1)
}
