package world

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/ackord/ackord/internal/testports"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

// The settings that a controller has unless its Flags are changed.
const (
	ClusterID         = "test-cluster"
	ResyncPeriod      = time.Second
	ConsistencyWindow = 2 * time.Second
)

// Controller is a service's built controller, run as a child process with the rights that its chart gives.
type Controller struct {
	Service string
	// Flags, without their dashes, and Env take effect at the next Start.
	Flags, Env map[string]string
	// Args follow the flags, in order.
	Args []string
	// Kube records and faults the controller's writes to Kubernetes.
	Kube *kubeproxy.Proxy
	// LogFile holds the output of every run.
	LogFile string

	group      *process.Group
	binary     string
	kubeServer *httptest.Server

	mu sync.Mutex
	// running is nil before Start, and after Stop or Kill.
	running                       *process.Process
	healthAddress, metricsAddress string
}

// NewController builds a controller that will work in the account. It neither installs nor starts it.
func (w *World) NewController(ctx context.Context, service string, account *moto.Account) (*Controller, error) {
	rendered, err := w.chart(ctx, service)
	if err != nil {
		return nil, err
	}
	controller, err := w.newControllerAs(ctx, service, account, rendered.user)
	if kinds := limitedKinds[service]; err == nil && kinds != nil {
		controller.Flags["reconcile-resources"] = strings.Join(kinds, ",")
	}
	return controller, err
}

func (w *World) newControllerAs(ctx context.Context, service string, account *moto.Account, user *rest.Config) (*Controller, error) {
	binary, err := Build(ctx, service)
	if err != nil {
		return nil, err
	}
	proxy, err := proxyAs(user)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(w.group.Dir, service+"-")
	if err != nil {
		return nil, err
	}
	c := &Controller{
		Service: service, Kube: proxy, LogFile: filepath.Join(dir, "controller.log"),
		group: w.group, binary: binary, kubeServer: httptest.NewServer(proxy),
		Flags: map[string]string{
			"aws-region":                       moto.Region,
			"aws-endpoint-url":                 account.URL,
			"aws-identity-endpoint-url":        account.URL,
			"allow-unsafe-aws-endpoint-urls":   "true",
			"aws-endpoint-use-path-style":      "true",
			"cluster-id":                       ClusterID,
			"reconcile-default-resync-seconds": fmt.Sprint(ResyncPeriod.Seconds()),
			"aws-consistency-window":           ConsistencyWindow.String(),
			"export-targets":                   "configmaps,secrets,services,serviceaccounts",
			"terminal-retry-period":            "2s",
		},
		Env: map[string]string{
			"KUBECONFIG":                filepath.Join(dir, "kubeconfig"),
			"ACK_SYSTEM_NAMESPACE":      SystemNamespace,
			"AWS_ACCESS_KEY_ID":         service + "-controller",
			"AWS_SECRET_ACCESS_KEY":     "dummy",
			"AWS_EC2_METADATA_DISABLED": "true",
		},
	}
	if err := writeKubeconfig(c.Env["KUBECONFIG"], c.kubeServer.URL); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func proxyAs(user *rest.Config) (*kubeproxy.Proxy, error) {
	apiServer, err := url.Parse(user.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(user)
	if err != nil {
		return nil, err
	}
	return kubeproxy.New(apiServer, transport), nil
}

func writeKubeconfig(path, server string) error {
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"world": {Server: server}},
		Contexts:       map[string]*clientcmdapi.Context{"world": {Cluster: "world"}},
		CurrentContext: "world",
	}, path)
}

// Start starts the process and waits until it is ready.
func (c *Controller) Start(ctx context.Context) error {
	if err := c.Launch(); err != nil {
		return err
	}
	return c.WaitFor(ctx, "/readyz")
}

// Launch starts the process, and doesn't wait.
func (c *Controller) Launch() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil {
		return fmt.Errorf("the %s controller was started already", c.Service)
	}
	var err error
	if c.healthAddress, err = testports.Reserve(); err != nil {
		return err
	}
	if c.metricsAddress, err = testports.Reserve(); err != nil {
		return err
	}
	args := append(assignments("--", c.Flags), "--healthz-addr="+c.healthAddress, "--metrics-addr="+c.metricsAddress)
	c.running, err = c.group.Start(process.Command{Path: c.binary, Args: append(args, c.Args...), Env: assignments("", c.Env), LogFile: c.LogFile})
	return err
}

func assignments(prefix string, values map[string]string) []string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, prefix+name+"="+values[name])
	}
	return list
}

// WaitFor waits until "/healthz" or "/readyz" is OK.
func (c *Controller) WaitFor(ctx context.Context, path string) error {
	c.mu.Lock()
	running := c.running
	c.mu.Unlock()
	if running == nil {
		return errors.New("the " + c.Service + " controller is not running")
	}
	return running.WaitOK(ctx, c.HealthURL()+path)
}

// HealthURL is the base of /healthz and /readyz in the current run.
func (c *Controller) HealthURL() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return "http://" + c.healthAddress
}

// MetricsURL is the address of the metrics in the current run.
func (c *Controller) MetricsURL() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return "http://" + c.metricsAddress + "/metrics"
}

// Stop ends the process with SIGTERM, and fails unless it exits cleanly.
func (c *Controller) Stop() error {
	if running := c.release(); running != nil {
		return running.Stop()
	}
	return nil
}

// Kill ends the process with SIGKILL. A proxy's rule may call it.
func (c *Controller) Kill() {
	if running := c.release(); running != nil {
		running.Kill()
	}
}

// Freeze halts the process with SIGSTOP. A proxy's rule may call it.
func (c *Controller) Freeze() { c.ifRunning((*process.Process).Freeze) }

// Thaw lets a frozen process go on.
func (c *Controller) Thaw() { c.ifRunning((*process.Process).Thaw) }

func (c *Controller) ifRunning(do func(*process.Process)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil {
		do(c.running)
	}
}

func (c *Controller) release() *process.Process {
	c.mu.Lock()
	defer c.mu.Unlock()
	running := c.running
	c.running = nil
	return running
}

// Restart stops the process if it runs, and starts it.
func (c *Controller) Restart(ctx context.Context) error {
	if err := c.Stop(); err != nil {
		return err
	}
	return c.Start(ctx)
}

// Running reports whether the process was started, and has not ended or been told to.
func (c *Controller) Running() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.running != nil && c.running.Running()
}

// Crashed reports whether the process ended though nobody stopped or killed it.
func (c *Controller) Crashed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.running != nil && !c.running.Running()
}

// Logs returns the output of every run, or the reason why it can't.
func (c *Controller) Logs() string {
	text, err := os.ReadFile(c.LogFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Close kills the process and stops its proxy.
func (c *Controller) Close() {
	c.Kill()
	c.kubeServer.CloseClientConnections()
	c.kubeServer.Close()
}
