//go:build linux

package node_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/nodes"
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

func TestEachVerbOfTheChartSaysWhatFailsWithoutIt(t *testing.T) {
	t.Parallel()
	chart, err := os.ReadFile("../../../charts/ackord-node/templates/rbac.yaml")
	if err != nil {
		t.Fatal(err)
	}
	lists := regexp.MustCompile(`verbs:(.*\n(?: {6}.*\n)*)`).FindAllStringSubmatch(string(chart), -1)
	if len(lists) == 0 {
		t.Fatal("the chart has no verbs")
	}
	explained := regexp.MustCompile(`^ *- [a-z]+ # .+\. Without it .+\.$`)
	for _, list := range lists {
		for line := range strings.SplitSeq(strings.Trim(list[1], "\n"), "\n") {
			if !explained.MatchString(line) {
				t.Errorf("not explained: %s", line)
			}
		}
	}
}

// checkRights runs after the tests: the chart's rights sufficed for them, and all of them together used each.
func checkRights(ctx context.Context, allRan bool) error {
	var faults []error
	for _, request := range rig.Kube.Forbidden() {
		// A namespace that is being deleted takes no Events, whatever the rights.
		if !strings.HasSuffix(request, "/events") {
			faults = append(faults, errors.New("the chart does not allow "+request))
		}
	}
	var roles rbacv1.RoleList
	var clusterRoles rbacv1.ClusterRoleList
	helms := client.MatchingLabels{"app.kubernetes.io/managed-by": "Helm"}
	if err := errors.Join(rig.Client.List(ctx, &roles, helms), rig.Client.List(ctx, &clusterRoles, helms)); err != nil {
		return err
	}
	for _, role := range clusterRoles.Items {
		roles.Items = append(roles.Items, rbacv1.Role{ObjectMeta: role.ObjectMeta, Rules: role.Rules})
	}
	checked := 0
	for _, role := range roles.Items {
		if !strings.HasPrefix(role.Name, nodes.Name+":") {
			continue
		}
		for _, rule := range role.Rules {
			for _, verb := range rule.Verbs {
				checked++
				right := kubeproxy.Right{Group: rule.APIGroups[0], Resource: rule.Resources[0], Verb: verb}
				if len(rule.APIGroups)+len(rule.Resources) > 2 || allRan && !rig.Kube.Used(right) {
					faults = append(faults, fmt.Errorf("%s grants %s on %s, which no test used", role.Name, verb, rule.Resources))
				}
			}
		}
	}
	if checked == 0 {
		return errors.New("the chart's roles were not found")
	}
	return errors.Join(faults...)
}
