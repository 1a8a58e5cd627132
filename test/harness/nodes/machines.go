package nodes

import (
	"context"
	"encoding/base64"
	"log"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"

	"github.com/ackord/ackord/pkg/node/instance"
	"github.com/ackord/ackord/test/harness/process"
)

// NoAgent is a tag for instances that start no agent.
const NoAgent = "no-agent"

// Machines stands in for EC2's hardware. It gives an Instance an agent, with its user data and on its address,
// from the time that it has one until the object has gone.
type Machines struct {
	rig          *Rig
	binary, port string
	cancel       context.CancelFunc
	watching     sync.WaitGroup

	mu    sync.Mutex
	byPod map[types.UID]Machine
}

// Machine is what has been seen of one pod's Instance.
type Machine struct {
	ID, UserData         string
	CreatedAt, RunningAt time.Time
	Agent                *process.Process
	// Command starts the agent.
	Command process.Command
}

func watchMachines(r *Rig, binary, port string) (*Machines, error) {
	m := &Machines{rig: r, binary: binary, port: port, byPod: map[types.UID]Machine{}}
	admin, err := r.User("machines", "system:masters")
	if err != nil {
		return nil, err
	}
	client, err := dynamic.NewForConfig(admin)
	if err != nil {
		return nil, err
	}
	all := client.Resource(instance.Resource)
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return all.List(ctx, options)
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return all.Watch(ctx, options)
			},
		},
		ObjectType: &unstructured.Unstructured{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc: m.changed, UpdateFunc: func(_, now any) { m.changed(now) }, DeleteFunc: m.gone,
		},
	})
	ctx, cancel := context.WithCancel(context.Background())
	m.cancel = cancel
	m.watching.Go(func() { informer.RunWithContext(ctx) })
	return m, nil
}

func (m *Machines) changed(item any) {
	object, now := item.(*unstructured.Unstructured), time.Now()
	uid, _ := instance.PodUID(object.GetName())
	report, machine := instance.Read(object), m.Of(uid)
	if machine.CreatedAt.IsZero() {
		machine.CreatedAt = now
	}
	if machine.RunningAt.IsZero() && report.State == "running" {
		machine.RunningAt = now
	}
	if machine.ID == "" && report.Address != "" {
		machine.ID = report.ID
		if err := m.boot(&machine, object, report.Address); err != nil {
			log.Printf("booting %s: %v", report.ID, err)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.byPod[uid] = machine
}

func (m *Machines) boot(machine *Machine, object *unstructured.Unstructured, address string) error {
	encoded, _, _ := unstructured.NestedString(object.Object, "spec", "userData")
	userData, err := base64.StdEncoding.DecodeString(encoded)
	machine.UserData = string(userData)
	if _, none, _ := unstructured.NestedString(object.Object, "spec", "tags", NoAgent); none || err != nil {
		return err
	}
	base := filepath.Join(m.rig.group.Dir, machine.ID)
	if err := os.WriteFile(base+".user-data", userData, 0o600); err != nil {
		return err
	}
	machine.Command = process.Command{Path: m.binary, LogFile: base + ".log", Args: []string{
		"--config", base + ".user-data", "--state-dir", base, "--listen", net.JoinHostPort(address, m.port),
	}}
	machine.Agent, err = m.rig.group.Start(machine.Command)
	return err
}

func (m *Machines) gone(item any) {
	if object, ok := item.(*unstructured.Unstructured); ok {
		uid, _ := instance.PodUID(object.GetName())
		if agent := m.Of(uid).Agent; agent != nil {
			agent.Kill()
		}
	}
}

// Of returns the machine of a pod, which is empty if it never had an Instance.
func (m *Machines) Of(pod types.UID) Machine {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.byPod[pod]
}

// Run starts a further process that ends with the rig, such as an agent that comes back.
func (m *Machines) Run(command process.Command) (*process.Process, error) {
	return m.rig.group.Start(command)
}

func (m *Machines) stop() {
	m.cancel()
	m.watching.Wait()
}
