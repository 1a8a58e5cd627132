// Package nodes runs ackord-node as its chart would, with the EC2 controller, and a real agent for each instance.
// The instances' subnet is within 127.0.0.0/8, all of which only Linux serves.
package nodes

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/internal/testports"
	"github.com/ackord/ackord/pkg/node/profile"
	"github.com/ackord/ackord/services/ec2/fakeec2"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

// Name is that of the release, its namespace and the node.
const Name = "ackord-node"

// Rig is a cluster with one virtual node.
type Rig struct {
	*world.World
	Account    *moto.Account
	EC2        *ec2.Client
	Controller *world.Controller
	Machines   *Machines
	// Kube records and faults the provider's requests, which have the chart's rights.
	Kube *kubeproxy.Proxy
	// Flags follow the chart's, from the next Launch on.
	Flags []string
	// Subnet is the one whose addresses are on loopback.
	Subnet                                  string
	KubeletAddress, MetricsAddress, LogFile string

	group      *process.Group
	kubeServer *httptest.Server
	command    process.Command

	mu       sync.Mutex
	provider *process.Process
}

// Build builds the programs that a rig runs, and opens their sources for the test cache to see.
func Build(ctx context.Context) (provider, agent string, err error) {
	if provider, err = world.BuildCommand(ctx, "ackord-node", "pkg/node", "pkg/agent", "charts"); err != nil {
		return "", "", err
	}
	if agent, err = world.BuildCommand(ctx, "ackord-agent", "pkg/agent"); err != nil {
		return "", "", err
	}
	_, err = world.BuildProgram(ctx, "ec2", "controller")
	return provider, agent, err
}

// Start returns a rig whose EC2 controller and provider are not started yet. values are Helm's --set.
func Start(ctx context.Context, values string) (_ *Rig, err error) {
	provider, agent, err := Build(ctx)
	if err != nil {
		return nil, err
	}
	r := &Rig{command: process.Command{Path: provider}}
	if r.group, err = process.NewGroup(); err != nil {
		return nil, err
	}
	if r.World, err = world.StartForPods(ctx, fakeec2.Service); err != nil {
		return nil, errors.Join(err, r.group.Close())
	}
	r.Account = r.Moto.NewAccount()
	r.EC2 = ec2.NewFromConfig(r.Account.Config)
	if err := r.install(ctx, agent, values); err != nil {
		return nil, errors.Join(err, r.Stop())
	}
	return r, nil
}

func (r *Rig) install(ctx context.Context, agent, values string) (err error) {
	if err := r.Install(ctx, "ec2"); err != nil {
		return err
	}
	if r.Controller, err = r.NewController(ctx, "ec2", r.Account); err != nil {
		return err
	}
	vpc, err := r.EC2.CreateVpc(ctx, &ec2.CreateVpcInput{CidrBlock: new("127.77.0.0/16")})
	if err != nil {
		return err
	}
	subnet, err := r.EC2.CreateSubnet(ctx, &ec2.CreateSubnetInput{VpcId: vpc.Vpc.VpcId, CidrBlock: new("127.77.0.0/16")})
	if err != nil {
		return err
	}
	r.Subnet = *subnet.Subnet.SubnetId

	var agentAddress string
	for _, address := range []*string{&agentAddress, &r.KubeletAddress, &r.MetricsAddress} {
		if *address, err = testports.Reserve(); err != nil {
			return err
		}
	}
	_, agentPort, _ := net.SplitHostPort(agentAddress)
	root, err := process.RepoRoot()
	if err != nil {
		return err
	}
	if _, err := r.Helm(ctx, "install", Name, filepath.Join(root, "charts", Name), "--namespace", Name,
		"--create-namespace", "--set", "image.repository="+world.Image+",agentPort="+agentPort,
		"--set", "certificateSigner=kubernetes.io/kubelet-serving,"+values); err != nil {
		return err
	}
	var deployment appsv1.Deployment
	if err := r.Client.Get(ctx, client.ObjectKey{Namespace: Name, Name: Name}, &deployment); err != nil {
		return err
	}
	pod, kubeconfig := deployment.Spec.Template.Spec, filepath.Join(r.group.Dir, "kubeconfig")
	user := "system:serviceaccount:" + Name + ":" + pod.ServiceAccountName
	if r.Kube, r.kubeServer, err = r.ProxyAs(user, kubeconfig); err != nil {
		return err
	}
	r.LogFile = filepath.Join(r.group.Dir, "provider.log")
	r.command.Args = append(pod.Containers[0].Args, "--listen="+r.KubeletAddress, "--metrics-addr="+r.MetricsAddress)
	r.command.Env, r.command.LogFile = []string{"KUBECONFIG=" + kubeconfig, "POD_IP=127.0.0.1"}, r.LogFile
	r.Machines, err = watchMachines(r, agent, agentPort)
	return err
}

// SetProfiles writes the administrator's ConfigMap. ${subnet} stands for Subnet.
func (r *Rig) SetProfiles(ctx context.Context, text string) error {
	object := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: Name, Name: Name + "-profiles"},
		Data:       map[string]string{profile.Key: strings.ReplaceAll(text, "${subnet}", r.Subnet)},
	}
	if err := r.Client.Update(ctx, object); !apierrors.IsNotFound(err) {
		return err
	}
	return r.Client.Create(ctx, object)
}

// Launch starts the provider with further variables, and doesn't wait.
func (r *Rig) Launch(env ...string) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.provider != nil && r.provider.Running() {
		return errors.New("the provider is running already")
	}
	command := r.command
	command.Args, command.Env = slices.Concat(command.Args, r.Flags), slices.Concat(command.Env, env)
	r.provider, err = r.group.Start(command)
	return err
}

// Provider returns the latest process.
func (r *Rig) Provider() *process.Process {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.provider
}

// StartProvider is Launch, and waits until the node is registered.
func (r *Rig) StartProvider(ctx context.Context, env ...string) error {
	if err := r.Launch(env...); err != nil {
		return err
	}
	return r.Provider().WaitOK(ctx, fmt.Sprintf("http://%s/readyz", r.MetricsAddress))
}

// Stop ends every process.
func (r *Rig) Stop() error {
	if r.Machines != nil {
		r.Machines.stop()
	}
	err := r.group.Close()
	if r.Controller != nil {
		r.Controller.Close()
	}
	if r.kubeServer != nil {
		r.kubeServer.CloseClientConnections()
		r.kubeServer.Close()
	}
	r.Account.Close()
	return errors.Join(err, r.World.Stop())
}
