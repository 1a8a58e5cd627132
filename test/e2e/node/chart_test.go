//go:build linux

package node_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/nodes"
	"github.com/ackord/ackord/test/harness/world"
)

func render(t *testing.T, args ...string) (string, error) {
	fixed := []string{"template", "other", "../../../charts/ackord-node", "--set", "image.repository=none"}
	return rig.Helm(t.Context(), append(fixed, args...)...)
}

func TestTheChartReachesOnlyTheNamedNamespaces(t *testing.T) {
	t.Parallel()
	s := scene{T: t}
	if _, err := render(t); err == nil || !strings.Contains(err.Error(), "Set namespaces") {
		t.Errorf("no namespaces gives %v", err)
	}
	text, err := render(t, "--set", "namespaces={builds,team-a}")
	s.must(err)
	objects, err := world.ParseManifests(text)
	s.must(err)
	var bindings []string
	for _, object := range objects {
		if strings.HasSuffix(object.GetKind(), "Binding") && strings.HasSuffix(object.GetName(), ":launch") {
			bindings = append(bindings, object.GetKind()+" "+object.GetNamespace())
		}
	}
	s.want("the right to launch", fmt.Sprint(bindings), "[RoleBinding builds RoleBinding team-a]")
	if strings.Contains(text, "certificates.k8s.io") {
		t.Error("a provider that has no signer may approve certificates")
	}
}

func TestOnEKSTheChartUsesItsSignerAndLeavesALostWorkerEarly(t *testing.T) {
	t.Parallel()
	text, err := render(t, "--set", "namespaces={builds}", "--kube-version", "v1.33.4-eks-e386d34")
	scene{T: t}.must(err)
	for _, want := range []string{
		"--certificate-signer=beta.eks.amazonaws.com/app-serving\n", `resourceNames: ["beta.eks.amazonaws.com/app-serving"]`,
		`"node.kubernetes.io/unreachable","operator":"Exists","tolerationSeconds":30}`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the chart lacks %s", want)
		}
	}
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

// withdrawn starts the name of a namespace in which the provider loses its rights.
const withdrawn = "withdrawn-"

func TestNoInstanceIsLeftInANamespaceThatWasWithdrawn(t *testing.T) {
	t.Parallel()
	s := newSceneIn(t, withdrawn)
	s.start("worker", "", sleeps)
	s.waitReady("worker")
	s.kubectl("delete", "rolebinding", "launch")
	s.waitMayLaunch(false)
	s.kubectl("delete", "pod", "worker", "--wait=false")
	s.waitGone("worker")
	s.waitInstances(0, 1)
}

func TestTheRightsInTheWholeClusterReachNoData(t *testing.T) {
	t.Parallel()
	var role rbacv1.ClusterRole
	scene{T: t}.must(rig.Client.Get(t.Context(), client.ObjectKey{Name: nodes.Name + ":" + nodes.Name}, &role))
	for _, rule := range role.Rules {
		for _, data := range []string{"secrets", "configmaps", "*"} {
			if slices.Contains(rule.Resources, data) {
				t.Errorf("the provider may %s %s in every namespace", rule.Verbs, data)
			}
		}
	}
}

// checkRights runs after the tests: the chart's rights sufficed for them, and all of them together used each.
func checkRights(ctx context.Context, allRan bool) error {
	var faults []error
	for _, request := range rig.Kube.Forbidden() {
		// A namespace that is being deleted takes no Events, whatever the rights.
		meant := strings.Contains(request, "/namespaces/"+requesters) || strings.Contains(request, "/namespaces/"+withdrawn)
		if !meant && !strings.HasSuffix(request, "/events") {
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
				// Admission asks for these two, in the approval of each certificate and in the test of requesters.
				used := rig.Kube.Used(right) || verb == "approve" || verb == "use"
				if len(rule.APIGroups)+len(rule.Resources) > 2 || allRan && !used {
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
