package world

import (
	"context"
	"fmt"
	"os"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/test/harness/process"
)

// controllerManager is a kube-controller-manager that starts when it is needed. It watches every kind, which few
// tests are worth.
type controllerManager struct {
	once sync.Once
	err  error

	stopWatching func()
	watching     sync.WaitGroup
}

func (m *controllerManager) stop() {
	if m.stopWatching != nil {
		m.stopWatching()
	}
	m.watching.Wait()
}

// CollectGarbage starts kube-controller-manager, once. A test needs to call it only for owner references and
// foreground deletions.
func (w *World) CollectGarbage() error {
	w.manager.once.Do(func() {
		// A second --controllers adds to the first.
		args := []string{"--controllers=namespace-controller,garbage-collector-controller"}
		if w.forPods {
			args = append(args, w.podFlags()...)
		}
		path, err := process.FindTool("kube-controller-manager")
		if err == nil {
			_, err = w.group.Start(process.Command{Path: path, Args: append(args,
				"--kubeconfig="+w.Kubeconfig,
				// As in a real cluster, they are no administrators, and admission sees each by its own name.
				"--use-service-account-credentials",
				"--leader-elect=false",
				"--secure-port=0",
			)})
		}
		w.manager.err = err
	})
	return w.manager.err
}

// awaitNamespaceDeletion starts kube-controller-manager as soon as a namespace needs it.
func (w *World) awaitNamespaceDeletion(admin client.WithWatch) error {
	deleted, err := admin.Watch(context.Background(), &corev1.NamespaceList{},
		client.MatchingFields{"status.phase": string(corev1.NamespaceTerminating)})
	if err != nil {
		return fmt.Errorf("watching namespaces: %w", err)
	}
	stopped := make(chan struct{})
	w.manager.stopWatching = sync.OnceFunc(func() { close(stopped) })
	w.manager.watching.Go(func() {
		defer deleted.Stop()
		select {
		case <-stopped:
		case <-deleted.ResultChan(): // A watch that has ended starts it too, to be safe.
			if err := w.CollectGarbage(); err != nil {
				fmt.Fprintln(os.Stderr, "starting kube-controller-manager:", err)
			}
		}
	})
	return nil
}
