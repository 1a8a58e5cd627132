//go:build linux

// Package node_test runs ackord-node in a cluster with a scheduler, the EC2 controller, moto and real agents.
// Tests that stop the provider or edit its profiles run alone, and then the others together.
package node_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/nodes"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

const profiles = `
defaultProfile: small
profiles:
  small:
    namespaces: ["*"]
    imageID: ami-12c6146b
    instanceType: t3.micro
    subnetIDs: ["${subnet}"]
    blockDeviceMappings: [{deviceName: /dev/sda1, ebs: {volumeSize: 100, encrypted: true}}]
    overrides: {instanceType: [t3.*]}
  private: {namespaces: [payments], imageID: ami-12c6146b, instanceType: t3.micro, subnetIDs: ["${subnet}"]}
  mute: {namespaces: ["*"], imageID: ami-12c6146b, instanceType: t3.micro, subnetIDs: ["${subnet}"],
    tags: {no-agent: ""}}
  builder: &builder {namespaces: ["*"], imageID: ami-12c6146b, instanceType: t3.micro, subnetIDs: ["${subnet}"],
    roleSelector: builders}
  auditor: {<<: *builder, roleSelector: auditors}
`

var rig *nodes.Rig

func TestMain(m *testing.M) {
	world.LimitKinds("ec2", "Instance")
	flag.Parse()
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	ctx := context.Background()
	if rig, err = nodes.Start(ctx, "startTimeout=10m,namespaces={default},roleSelectors={builders}"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rig.Stop()) }()
	// As by default, the controller does not look at a Ready instance again while a test lasts.
	delete(rig.Controller.Flags, "reconcile-default-resync-seconds")
	if err := errors.Join(rig.SetProfiles(ctx, profiles), rig.Controller.Start(ctx), rig.StartProvider(ctx)); err != nil {
		return err
	}
	if err := reachNode(ctx); err != nil {
		return err
	}
	if m.Run() != 0 {
		return fmt.Errorf("the provider's log ends:\n%s", process.Tail(rig.LogFile, 40))
	}
	if !rig.Provider().Running() {
		return fmt.Errorf("the provider exited:\n%s", process.Tail(rig.LogFile, 40))
	}
	return checkRights(ctx, flag.Lookup("test.run").Value.String()+flag.Lookup("test.skip").Value.String() == "")
}

// reachNode has the API server call the node once. It then loads its real certificate, and drops that connection.
func reachNode(ctx context.Context) error {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "refused"},
		Spec:       corev1.PodSpec{NodeName: nodes.Name, Containers: []corev1.Container{{Name: "main", Image: "none"}}},
	}
	var last error
	err := wait.PollUntilContextTimeout(ctx, time.Second, 3*time.Minute, true, func(ctx context.Context) (bool, error) {
		if last = client.IgnoreAlreadyExists(rig.Client.Create(ctx, pod.DeepCopy())); last == nil {
			_, last = rig.Kubectl(ctx, "logs", pod.Name)
		}
		return last != nil && strings.Contains(last.Error(), "was not kept"), nil
	})
	if err != nil {
		return errors.Join(err, last)
	}
	return nil
}

// scene is one test's namespace.
type scene struct {
	*testing.T
	namespace string
}

// declareInputs builds again within a test, since the test cache does not see what TestMain opens.
var declareInputs = sync.OnceValue(func() error {
	_, _, err := nodes.Build(context.Background())
	return err
})

func newScene(t *testing.T) scene { return newSceneIn(t, "test-") }

func newSceneIn(t *testing.T, prefix string) scene {
	s := scene{T: t}
	s.must(declareInputs())
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: prefix}}
	s.must(rig.Client.Create(t.Context(), namespace))
	s.namespace = namespace.Name
	s.eventually("the default service account", func() error { return s.get("default", &corev1.ServiceAccount{}) })
	s.kubectl("create", "rolebinding", "launch", "--clusterrole", launchRole, "--user", providerUser)
	s.waitMayLaunch(true)
	return s
}

const (
	// launchRole is what the chart binds in each of its namespaces.
	launchRole   = nodes.Name + ":" + nodes.Name + ":launch"
	providerUser = "system:serviceaccount:" + nodes.Name + ":" + nodes.Name
)

func (s scene) waitMayLaunch(want bool) {
	s.Helper()
	s.eventually("the provider's rights to change", func() error {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: providerUser, ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: s.namespace, Verb: "create", Group: "ec2.services.k8s.aws", Resource: "instances",
			},
		}}
		if err := rig.Client.Create(s.Context(), review); err != nil || review.Status.Allowed == want {
			return err
		}
		return fmt.Errorf("it may launch: %t", review.Status.Allowed)
	})
}

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scene) eventually(what string, check func() error) {
	s.Helper()
	deadline := time.Now().Add(3 * time.Minute)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			s.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(300 * time.Millisecond)
	}
}

func (s scene) get(name string, object client.Object) error {
	return rig.Client.Get(s.Context(), client.ObjectKey{Namespace: s.namespace, Name: name}, object)
}

func (s scene) apply(manifests string) {
	s.Helper()
	objects, err := world.ParseManifests(manifests)
	s.must(err)
	for _, object := range objects {
		s.must(rig.Apply(s.Context(), s.namespace, object))
	}
}

func (s scene) kubectl(args ...string) string {
	s.Helper()
	output, err := s.try(args...)
	s.must(err)
	return output
}

func (s scene) try(args ...string) (string, error) {
	return rig.Kubectl(s.Context(), append([]string{"--namespace", s.namespace}, args...)...)
}

func (s scene) want(what, got, want string) {
	s.Helper()
	if got != want {
		s.Errorf("%s: got %q, want %q", what, got, want)
	}
}

const (
	placed = `nodeSelector: {node.ackord.dev/ec2: "true"}, tolerations: [{key: node.ackord.dev/ec2, operator: Exists}]`
	sleeps = `containers: [{name: main, image: none, command: [sleep, "3600"]}]`
)

// start makes a pod from the insides of its annotations and its spec.
func (s scene) start(name, annotations, spec string) {
	s.Helper()
	s.apply(fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s, %s}",
		name, annotations, placed, spec))
}

func (s scene) waitPod(name, what string, holds func(*corev1.Pod) bool) *corev1.Pod {
	s.Helper()
	var pod *corev1.Pod
	s.eventually("pod "+name+" to be "+what, func() error {
		pod = &corev1.Pod{}
		if err := s.get(name, pod); err != nil || holds(pod) {
			return err
		}
		if pod.Status.Phase == corev1.PodFailed {
			s.Fatalf("pod %s is not %s, and has failed: %+v", name, what, pod.Status)
		}
		return fmt.Errorf("%+v", pod.Status)
	})
	return pod
}

func readiness(pod *corev1.Pod) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady {
			return condition
		}
	}
	return corev1.PodCondition{}
}

func (s scene) waitReady(name string) *corev1.Pod {
	s.Helper()
	return s.waitPod(name, "ready", func(pod *corev1.Pod) bool { return readiness(pod).Status == corev1.ConditionTrue })
}

func (s scene) waitFailed(name, reason, message string) *corev1.Pod {
	s.Helper()
	pod := s.waitPod(name, "failed", func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed })
	if pod.Status.Reason != reason || !strings.Contains(pod.Status.Message, message) {
		s.Errorf("pod %s failed with %s: %s; want %s: %s", name, pod.Status.Reason, pod.Status.Message, reason, message)
	}
	return pod
}

// waitHeld waits until the given number of the namespace's pods wait for the reason.
func (s scene) waitHeld(count int, reason, message string) {
	s.Helper()
	s.eventually("pods that wait as "+reason, func() error {
		held := 0
		for _, pod := range s.pods() {
			if why := waiting(&pod); why.Reason == reason && strings.Contains(why.Message, message) {
				held++
			}
		}
		if held != count {
			return fmt.Errorf("there are %d: %+v", held, s.pods())
		}
		return nil
	})
}

func waiting(pod *corev1.Pod) corev1.ContainerStateWaiting {
	if containers := pod.Status.ContainerStatuses; len(containers) > 0 && containers[0].State.Waiting != nil {
		return *containers[0].State.Waiting
	}
	return corev1.ContainerStateWaiting{}
}

func (s scene) waitGone(name string) {
	s.Helper()
	s.eventually("pod "+name+" to go", func() error {
		var pod corev1.Pod
		if err := s.get(name, &pod); !apierrors.IsNotFound(err) {
			return fmt.Errorf("%+v: %w", pod.Status, err)
		}
		return nil
	})
}

func (s scene) waitEvent(namespace, reason, message string) {
	s.Helper()
	s.eventually("the Event "+reason, func() error {
		var events corev1.EventList
		s.must(rig.Client.List(s.Context(), &events, client.InNamespace(namespace), client.MatchingFields{"reason": reason}))
		for _, event := range events.Items {
			if strings.Contains(event.Message, message) {
				return nil
			}
		}
		return fmt.Errorf("none of %d has %q", len(events.Items), message)
	})
}

// instances returns those that AWS ever launched for the namespace, and how many are not terminated.
func (s scene) instances() (all []ec2types.Instance, live int) {
	s.Helper()
	out, err := rig.EC2.DescribeInstances(s.Context(), &ec2.DescribeInstancesInput{
		Filters: []ec2types.Filter{{Name: new("tag:services.k8s.aws:namespace"), Values: []string{s.namespace}}},
	})
	s.must(err)
	for _, reservation := range out.Reservations {
		for _, one := range reservation.Instances {
			if all = append(all, one); one.State.Name != "terminated" && one.State.Name != "shutting-down" {
				live++
			}
		}
	}
	return all, live
}

// waitInstances shows that none is left or doubled.
func (s scene) waitInstances(wantLive, wantEver int) {
	s.Helper()
	s.eventually(fmt.Sprintf("%d live instances of %d", wantLive, wantEver), func() error {
		all, live := s.instances()
		if len(all) > wantEver {
			s.Fatalf("AWS launched %d instances, want %d", len(all), wantEver)
		} else if live != wantLive || len(all) != wantEver {
			time.Sleep(700 * time.Millisecond) // moto is slow to list.
			return fmt.Errorf("%d of %d", live, len(all))
		}
		return nil
	})
}

// whileDown kills the provider, and starts it again after act.
func (s scene) whileDown(act func(), env ...string) {
	s.Helper()
	rig.Provider().Kill()
	defer func() { s.must(rig.StartProvider(s.Context(), env...)) }()
	act()
}

// restartWith gives the provider further flags until restore is called.
func (s scene) restartWith(flags ...string) (restore func()) {
	s.whileDown(func() { rig.Flags = flags })
	return func() { s.whileDown(func() { rig.Flags = nil }) }
}
