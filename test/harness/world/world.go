// Package world runs a real Kubernetes control plane, a mock AWS and the built controllers, all on loopback.
package world

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ackord/ackord/internal/testports"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

// World is a cluster and a mock AWS, with no service installed.
type World struct {
	// Client and Kubeconfig are the cluster administrator's.
	Client     client.Client
	Kubeconfig string
	Moto       *moto.Server

	group   *process.Group
	cluster *envtest.Environment
	manager controllerManager
	// forPods is set in a world that StartForPods made.
	forPods bool

	// installs counts the services whose CRDs are in.
	installs atomic.Int32

	mu     sync.Mutex
	crds   map[string]bool
	charts map[string]*chart
}

// Start starts etcd, kube-apiserver, kube-controller-manager and moto, with the fakes before it.
func Start(ctx context.Context, fakes ...*fake.Service) (*World, error) {
	w, err := start(false, func(group *process.Group) (*moto.Server, error) { return moto.Start(ctx, group, fakes...) })
	if err != nil {
		return nil, err
	}
	if err := w.CollectGarbage(); err != nil {
		return nil, errors.Join(err, w.Stop())
	}
	return w, nil
}

// StartOn is Start with a mock AWS that the caller keeps. It leaves kube-controller-manager until CollectGarbage is
// called or a namespace is deleted.
func StartOn(aws *moto.Server) (*World, error) {
	return start(false, func(*process.Group) (*moto.Server, error) { return aws, nil })
}

func start(forPods bool, startAWS func(*process.Group) (*moto.Server, error)) (*World, error) {
	log.SetLogger(logr.Discard())
	group, err := process.NewGroup()
	if err != nil {
		return nil, err
	}
	w := &World{group: group, forPods: forPods, crds: map[string]bool{}, charts: map[string]*chart{}}

	var starting errgroup.Group
	starting.Go(w.startCluster)
	starting.Go(func() (err error) {
		w.Moto, err = startAWS(group)
		return err
	})
	if err := starting.Wait(); err != nil {
		return nil, errors.Join(err, w.Stop())
	}
	return w, nil
}

// Stop ends every process of the world and removes its files.
func (w *World) Stop() error {
	w.manager.stop()
	w.group.Kill() // The API server waits for its clients' watches.
	var err error
	if w.cluster != nil {
		err = w.cluster.Stop()
	}
	return errors.Join(err, w.group.Close())
}

func (w *World) startCluster() error {
	if err := w.startAPIServer(); err != nil {
		return err
	}
	w.Kubeconfig = filepath.Join(w.group.Dir, "kubeconfig")
	if err := os.WriteFile(w.Kubeconfig, w.cluster.KubeConfig, 0o600); err != nil {
		return err
	}
	admin, err := client.NewWithWatch(w.cluster.Config, client.Options{})
	if err != nil {
		return err
	}
	w.Client = admin
	return w.awaitNamespaceDeletion(admin)
}

// Starting the API server is the largest cost of most test packages, and it grows with each API that is served.
var (
	unusedAPIs = []string{
		"autoscaling/v1", "autoscaling/v2", "certificates.k8s.io/v1", "flowcontrol.apiserver.k8s.io/v1",
		"node.k8s.io/v1", "resource.k8s.io/v1", "storage.k8s.io/v1",
	}
	// unusedAdmission would wait for those APIs.
	unusedAdmission = []string{
		"DefaultStorageClass", "PersistentVolumeClaimResize", "RuntimeClass", "StorageObjectInUseProtection",
	}
)

func (w *World) startAPIServer() error {
	plane, err := testports.ControlPlane()
	if err != nil {
		return err
	}
	etcd, apiServer := plane.Etcd, plane.APIServer
	if etcd.Path, etcd.DataDir, err = w.prepareTool("etcd"); err != nil {
		return err
	}
	if apiServer.Path, apiServer.CertDir, err = w.prepareTool("kube-apiserver"); err != nil {
		return err
	}
	// Without an address to advertise, the API server needs a default route to pick one.
	apiServer.Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	apiServer.Configure().Set("enable-priority-and-fairness", "false")
	if !w.forPods {
		apiServer.Configure().Set("runtime-config", strings.Join(unusedAPIs, "=false,")+"=false").
			Append("disable-admission-plugins", unusedAdmission...)
	} else if err := w.configureForPods(apiServer); err != nil {
		return err
	}

	logFile, err := os.Create(filepath.Join(w.group.Dir, "control-plane.log"))
	if err != nil {
		return err
	}
	defer logFile.Close()
	etcd.Err, apiServer.Err = logFile, logFile

	cluster := &envtest.Environment{
		ControlPlane:             plane,
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 3 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	if _, err := cluster.Start(); err != nil {
		return fmt.Errorf("starting the control plane: %w:\n%s", err, process.Tail(logFile.Name(), 20))
	}
	w.cluster = cluster
	return nil
}

// prepareTool returns the path by which envtest runs a program, and a folder for its data.
func (w *World) prepareTool(name string) (path, dataDir string, err error) {
	if path, err = process.FindTool(name); err != nil {
		return "", "", err
	}
	if path, err = w.group.Tether(path); err != nil {
		return "", "", err
	}
	dataDir = path + ".data"
	return path, dataDir, os.Mkdir(dataDir, 0o700)
}

// Kubectl runs kubectl as the administrator, and returns what it prints.
func (w *World) Kubectl(ctx context.Context, args ...string) (string, error) {
	return w.run(ctx, "kubectl", args...)
}

func (w *World) run(ctx context.Context, tool string, args ...string) (string, error) {
	path, err := process.FindTool(tool)
	if err != nil {
		return "", err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, path, args...)
	// kubectl would take the kinds of a category from what it cached before the last CRDs came.
	cache := filepath.Join(w.group.Dir, fmt.Sprint("kubectl-cache-", w.installs.Load()))
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.group.Dir, "KUBECONFIG=" + w.Kubeconfig, "KUBECACHEDIR=" + cache,
		"GOGC=400",
	}
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", tool, strings.Join(args, " "), err, stderr.String())
	}
	return string(output), nil
}
