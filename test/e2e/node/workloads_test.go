//go:build linux

package node_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/pkg/node/profile"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/nodes"
	"github.com/ackord/ackord/test/harness/process"
)

func (s scene) pods() []corev1.Pod {
	var list corev1.PodList
	s.must(rig.Client.List(s.Context(), &list, client.InNamespace(s.namespace)))
	return list.Items
}

func (s scene) waitJob(name string) {
	s.Helper()
	s.eventually("the Job to complete", func() error {
		var job batchv1.Job
		if s.must(s.get(name, &job)); job.Status.Failed > 0 {
			s.Fatalf("the Job failed: %+v", s.pods()[0].Status)
		} else if job.Status.CompletionTime == nil {
			return fmt.Errorf("%+v", s.pods())
		}
		return nil
	})
}

func TestAJobRunsToCompletionAndKeepsItsLogs(t *testing.T) {
	t.Parallel()
	s, dir := newScene(t), t.TempDir()
	const password = "correct-horse"
	s.apply(fmt.Sprintf(`
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {COLOUR: green}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: build}
spec:
  backoffLimit: 0
  template:
    spec: {%s, restartPolicy: Never,
      volumes: [{name: work, emptyDir: {}}, {name: login, secret: {secretName: login}},
        {name: settings, configMap: {name: settings}}],
      initContainers: [{name: fetch, image: none, workingDir: %[2]s/work,
        command: [sh, -c, "echo source >file; echo fetched"],
        volumeMounts: [{name: work, mountPath: %[2]s/work}]}],
      containers: [{name: main, image: none, command: [sh, -c], workingDir: %[2]s,
        args: ['cat work/file; echo $(COLOUR) $PASSWORD $SPACE; cat login/password colour; echo; echo warning >&2'],
        envFrom: [{configMapRef: {name: settings}}],
        env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: login, key: password}}},
          {name: SPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}],
        volumeMounts: [{name: work, mountPath: %[2]s/work}, {name: login, mountPath: %[2]s/login},
          {name: settings, subPath: COLOUR, mountPath: %[2]s/colour}]}]}`, placed, dir))
	s.waitEvent(s.namespace, "CreateContainerConfigError", `secrets "login" not found`)
	s.waitInstances(0, 0)
	s.apply("{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: " + password + "}}")
	s.waitJob("build")
	s.waitInstances(0, 1)

	s.want("the logs", s.kubectl("logs", "job/build", "-c", "main"),
		"source\ngreen "+password+" "+s.namespace+"\n"+password+"green\nwarning\n")
	s.want("the init container's logs", s.kubectl("logs", "job/build", "-c", "fetch", "--tail=1"), "fetched\n")
	pod := s.pods()[0]
	if userData := rig.Machines.Of(pod.UID).UserData; userData == "" || strings.Contains(userData, password) {
		t.Errorf("the user data is %q", userData)
	}
	if writes := rig.Kube.Writes(kubeproxy.Match{Contains: password}); len(writes) > 0 {
		t.Errorf("the password is in %s", writes[0])
	}
	s.must(rig.Client.Delete(t.Context(), &pod))
	s.eventually("the kept logs to go", func() error {
		key := client.ObjectKey{Namespace: nodes.Name, Name: "logs-" + string(pod.UID)}
		if rig.Client.Get(t.Context(), key, &corev1.Secret{}) == nil {
			return errors.New("they are there")
		}
		return nil
	})
}

func TestTheManualsProfilesAndJobWork(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	page, err := os.ReadFile("../../../docs/node.md")
	s.must(err)
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	config, err := profile.Parse(blocks[0][1])
	s.must(err)
	_, err = config.Grant("builds", nil)
	s.must(err)
	s.apply(strings.NewReplacer("profile: linux", "profile: small", "  namespace: builds\n", "", "m7i.xlarge", "t3.large").
		Replace(blocks[1][1]))
	s.waitJob("hello")
	if logs := s.kubectl("logs", "job/hello"); !strings.HasPrefix(logs, "Hello from ") {
		t.Errorf("the logs are %q", logs)
	}
	all, _ := s.instances()
	s.want("the overridden type", string(all[0].InstanceType), "t3.large")
	s.want("IMDSv2", string(all[0].MetadataOptions.HttpTokens), "required")
	for _, disk := range []string{"Ebs.VolumeSize=100", "Ebs.Encrypted=true", "Ebs.DeleteOnTermination=true"} {
		if len(rig.Account.Calls(awsproxy.Match{Operation: "RunInstances", Contains: disk})) == 0 {
			t.Errorf("no launch has %s", disk)
		}
	}
}

func (s scene) deploy(replicas int, version, dir string) {
	s.apply(fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: %d
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {%s, containers: [{name: main, image: none, workingDir: %s, env: [{name: VERSION, value: %s}],
      command: [sh, -c, 'trap "echo stop >>$HOSTNAME; exit" TERM; echo start >>$HOSTNAME; echo $VERSION;
        tail -f /dev/null --pid $$$$ & wait'],
      ports: [{name: http, containerPort: 8080}], resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}},
      readinessProbe: {exec: {command: [sh, -c, "test -s $HOSTNAME"]}, periodSeconds: 2, timeoutSeconds: 30}}]}`,
		replicas, placed, dir, version))
}

func (s scene) waitRolledOut(replicas int) {
	s.Helper()
	s.eventually("the rollout", func() error {
		var d appsv1.Deployment
		s.must(s.get("web", &d))
		if d.Status.ObservedGeneration != d.Generation || int(d.Status.UpdatedReplicas) != replicas ||
			int(d.Status.ReadyReplicas) != replicas || len(s.pods()) != replicas {
			return fmt.Errorf("%+v, %+v", d.Status, s.pods())
		}
		return nil
	})
}

// killedAfter runs a step during which the provider is killed just after its first write to a resource.
func (s scene) killedAfter(resource string, step func()) {
	s.Helper()
	provider := rig.Provider()
	match := kubeproxy.Match{Resource: resource, Contains: s.namespace}
	defer rig.Kube.Add(kubeproxy.Rule{Match: match, Times: 1, After: provider.Kill}).Remove()
	step()
	s.eventually("a write to "+resource, func() error {
		if provider.Running() {
			return errors.New("there was none")
		}
		return nil
	})
	s.must(rig.StartProvider(s.Context()))
}

func TestADeploymentSurvivesAKillAtEachStep(t *testing.T) {
	s, dir := newScene(t), t.TempDir()
	s.killedAfter("instances", func() { s.deploy(1, "v1", dir) })
	s.waitRolledOut(1)
	s.waitInstances(1, 1)
	s.killedAfter("pods/status", func() { s.deploy(2, "v1", dir) })
	s.waitRolledOut(2)
	s.waitInstances(2, 2)
	s.killedAfter("instances", func() { s.deploy(2, "v2", dir) })
	s.waitRolledOut(2)
	s.waitInstances(2, 4)
	s.want("the logs", s.kubectl("logs", "deployment/web"), "v2\n")
	s.want("exec", s.kubectl("exec", "deployment/web", "--", "printenv", "VERSION"), "v2\n")

	s.killedAfter("instances", func() { s.kubectl("delete", "deployment", "web") })
	for _, pod := range s.pods() {
		s.waitGone(pod.Name)
	}
	if all, live := s.instances(); len(all) != 4 || live != 0 {
		t.Errorf("the pods have gone, and %d of %d instances are left", live, len(all))
	}
	lives, err := filepath.Glob(filepath.Join(dir, "*"))
	s.must(err)
	s.want("the processes", fmt.Sprint(len(lives)), "4")
	for _, path := range lives {
		life, err := os.ReadFile(path)
		s.must(err)
		s.want("a process's life", string(life), "start\nstop\n")
	}
}

func TestAJobSurvivesAKillAroundEachWrite(t *testing.T) {
	suite.Repeats(t, "TestADeploymentSurvivesAKillAtEachStep")
	for _, write := range []struct {
		resource, contains string
		skip               int
	}{
		{"instances", "userData", 0}, {"pods/status", "InstanceCreated", 0}, {"pods/status", "AgentTrusted", 0},
		{"pods/status", "ackord://", 0}, {"secrets", "", 0}, {"pods/status", "Succeeded", 0}, {"instances", "", 1},
	} {
		for _, when := range []string{"before", "after"} {
			t.Run(fmt.Sprint(when, " ", write), func(t *testing.T) {
				s, runs, provider := newScene(t), filepath.Join(t.TempDir(), "runs"), rig.Provider()
				rule := kubeproxy.Rule{
					Match: kubeproxy.Match{Resource: write.resource, Contains: write.contains}, Skip: write.skip, Times: 1,
					After: provider.Kill,
				}
				if when == "before" {
					rule.Before, rule.Drop, rule.After = provider.Kill, true, nil
				}
				defer rig.Kube.Add(rule).Remove()
				s.apply(fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: {template: {spec: {%s,
  restartPolicy: Never, containers: [{name: main, image: none, command: [sh, -c, "echo ran | tee -a %s"]}]}}}}`,
					placed, runs))
				s.eventually("the kill", func() error {
					if provider.Running() {
						return errors.New("the provider runs")
					}
					return nil
				})
				s.must(rig.StartProvider(t.Context()))
				s.waitJob("once")
				s.waitInstances(0, 1)
				ran, err := os.ReadFile(runs)
				s.must(err)
				s.want("the runs", string(ran), "ran\n")
				s.want("the logs", s.kubectl("logs", "job/once"), "ran\n")
				s.waitNoInstanceObject(s.pods()[0])
			})
		}
	}
}

func (s scene) waitNoInstanceObject(pod corev1.Pod) {
	s.Helper()
	s.kubectl("wait", "--for=delete", "--timeout=3m", "instances.ec2.services.k8s.aws/"+instance.Name(pod.UID))
}

func TestLogsAndExecServeKubectl(t *testing.T) {
	t.Parallel()
	s, dir := newScene(t), t.TempDir()
	s.start("shell", "", `terminationGracePeriodSeconds: 1, containers: [{name: main, image: none, workingDir: `+dir+`,
  command: [sh, -c, 'if test -e pipe; then printf "a\nb\n"; exec cat pipe; fi; mkfifo pipe; echo first; exit 3']}]`)
	pod := s.waitPod("shell", "restarted", func(pod *corev1.Pod) bool {
		return readiness(pod).Status == corev1.ConditionTrue && pod.Status.ContainerStatuses[0].RestartCount == 1
	})
	s.want("the exit code", fmt.Sprint(pod.Status.ContainerStatuses[0].LastTerminationState.Terminated.ExitCode), "3")
	s.want("--previous", s.kubectl("logs", "shell", "--previous"), "first\n")
	s.want("--tail=0", s.kubectl("logs", "shell", "--tail=0"), "")
	s.want("--limit-bytes", s.kubectl("logs", "shell", "--follow", "--limit-bytes=3"), "a\nb")

	shell := func(script string) string {
		output, err := rig.Shell(t.Context(), script, "NS="+s.namespace)
		s.must(err)
		return output
	}
	s.want("stdin and the exit code",
		shell(`head -c 3000000 /dev/zero | kubectl -n $NS exec -i shell -- sh -c 'wc -c; exit 7' 2>/dev/null || echo $?`),
		"3000000\n7\n")
	if _, err := s.try("exec", "shell", "--", "no-such-program"); err == nil || !strings.Contains(err.Error(), "PATH") {
		t.Errorf("a missing program gives %v", err)
	}
	s.want("a terminal", s.onTerminal("exec", "-it", "shell", "--", "sh", "-c", "test -t 0 && echo terminal"), "terminal")

	// The process ends only once its last line has been read, so that line cannot have waited for the end.
	s.want("--follow", shell(`kubectl -n $NS logs shell --follow --tail=1 |
  { read -r line; echo $line; echo live >`+dir+`/pipe; cat; }`), "b\nlive\n")
}

func TestALongLogReachesASlowReaderWholeAndIsKept(t *testing.T) {
	t.Parallel()
	s, dir := newScene(t), t.TempDir()
	s.start("build", "", `restartPolicy: Never, containers: [{name: main, image: none, workingDir: `+dir+`,
  command: [sh, -c, 'mkfifo go; echo begin; cat go; seq -f %0100g 80000']}]`)
	s.waitReady("build")
	lines, err := rig.Shell(t.Context(), `kubectl -n $NS logs build --follow | { read -r; : >$DIR/go
  kubectl -n $NS wait pod/build --for=jsonpath={.status.phase}=Succeeded --timeout=3m >&2; wc -l; }`,
		"NS="+s.namespace, "DIR="+dir)
	s.must(err)
	s.want("the lines that were followed", strings.TrimSpace(lines), "80000")
	s.waitInstances(0, 1)
	s.want("the lines that were kept", fmt.Sprint(strings.Count(s.kubectl("logs", "build"), "\n")), "80001")
}

func (s scene) onTerminal(args ...string) string {
	s.Helper()
	kubectl, err := process.FindTool("kubectl")
	s.must(err)
	cmd := exec.CommandContext(s.Context(), kubectl, append([]string{"--namespace", s.namespace}, args...)...)
	cmd.Env = []string{"KUBECONFIG=" + rig.Kubeconfig, "HOME=" + s.TempDir()}
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	s.must(err)
	defer terminal.Close()
	output, _ := io.ReadAll(terminal) // A terminal ends with an error.
	s.must(cmd.Wait())
	return strings.TrimSpace(string(output))
}
