package ackord

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/pkg/runtime/parts"
	sns "github.com/ackord/ackord/services/sns/pkg/resource"
	queues "github.com/ackord/ackord/services/sqs/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/world"
)

// reader may only get and list, and no Secret.
const reader = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: plan-reader}
rules:
  - {apiGroups: [sqs.services.k8s.aws], resources: [queues], verbs: [list]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: plan-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: plan-reader}
subjects: [{kind: User, name: reader}]
`

// The test sets the process's environment, so it runs alone.
func TestPlanInARealClusterAsAReader(t *testing.T) {
	s := suite.Prepare(t, "sqs")
	s.Controller.Flags["resource-tags"] = "costs=$5"
	s.Start()
	folder := t.TempDir()
	write := func(name, text string) string {
		s.Must(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		return filepath.Join(folder, name)
	}
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": "", "AWS_SESSION_TOKEN": "", "AWS_REGION": "", "AWS_DEFAULT_REGION": "",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_ENDPOINT_URL": s.AWS.URL, "AWS_PROFILE": "review",
		"AWS_CONFIG_FILE":             write("config", "[profile review]\nregion = us-west-2\n"),
		"AWS_SHARED_CREDENTIALS_FILE": write("credentials", "[review]\naws_access_key_id = review\naws_secret_access_key = dummy\n"),
		"KUBECONFIG":                  s.World.Kubeconfig,
	} {
		t.Setenv(name, value)
	}
	run := func(manifests string, args ...string) suite.Output {
		var stdout, stderr strings.Builder
		env := cli.Environment{
			Services: []parts.Service{queues.Service(), sns.Service()}, Program: "kubectl-ackord",
			In: strings.NewReader(manifests), Out: &stdout, Err: &stderr,
		}
		code := cli.Run(t.Context(), env, append([]string{"plan", "-f", "-", "-n", s.Namespace, "--as", "reader"}, args...))
		return suite.Output{Stdout: stdout.String(), Stderr: stderr.String(), Code: code}
	}
	want(t, run("", "--help"), 0, "kubectl ackord plan -f")
	want(t, run(queue("a", ""), "--cluster-id", "any"), 1, `User "reader" cannot list resource "queues"`)

	chart, err := world.ServiceDir("sqs")
	s.Must(err)
	deployment, err := s.World.Helm(t.Context(), "template", "ack", chart+"/helm", "--namespace", s.Namespace,
		"--show-only", "templates/deployment.yaml", "--set", "image.repository=any,aws.region=us-west-2,clusterID="+world.ClusterID,
		"--set-json", `resourceTags=["costs=$5"]`)
	s.Must(err)
	// The world's own Deployment has other flags than the controller that runs.
	_, err = s.World.Kubectl(t.Context(), "delete", "deployments", "--all", "--namespace", world.SystemNamespace)
	s.Must(err)
	s.Kubectl("apply", "-f", write("setup.yaml", deployment+"\n---\n"+reader))

	for name, apply := range map[string][]string{
		"client": {"apply"}, "server": {"apply", "--server-side"}, "helm": {"create", "--field-manager", "helm-controller"},
	} {
		manifest := queue(name, "visibilityTimeout: 60")
		s.Kubectl(append(apply, "-f", write("queue.yaml", manifest))...)
		s.Kubectl("patch", "queue", name, "--type", "merge", "-p", `{"spec": {"delaySeconds": 5}}`)
		s.Kubectl("wait", "queue/"+name, "--for", "jsonpath={.status.observedGeneration}=2", "--timeout", "90s")
		s.Kubectl("wait", "queue/"+name, "--for", "condition=Ready", "--timeout", "90s")

		// With any other cluster id or tags than the Deployment's, there would be changes.
		want(t, run(manifest), 0, "No changes")
		// What the manifest had is reset, and what was patched in by hand stays.
		out := run(queue(name, ""))
		want(t, out, 2, `spec.visibilityTimeout: "60" -> "30"`)
		wantNo(t, out, "delaySeconds")
	}
	// The reader has no right to the kinds of SNS, and the cluster has none of them.
	want(t, run(queue("client", ""), "--prune", "-l", "app=shop"), 2, "1 to update, 2 to delete")

	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Service: "sts"}, Effect: awsproxy.Fail(awsproxy.Error{Status: 403, Code: "ExpiredToken"}),
	})
	out := run(queue("a", "") + queue("b", ""))
	if want(t, out, 1, "Error: finding the AWS account"); strings.Count(out.Stdout+out.Stderr, "ExpiredToken") != 1 {
		t.Errorf("the cause is not told once:\n%s%s", out.Stdout, out.Stderr)
	}
}
