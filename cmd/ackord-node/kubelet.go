package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/virtual-kubelet/virtual-kubelet/errdefs"
	"github.com/virtual-kubelet/virtual-kubelet/node/api"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/exec"

	"github.com/ackord/ackord/pkg/agent/logs"
	"github.com/ackord/ackord/pkg/node"
	"github.com/ackord/ackord/pkg/node/agentclient"
	"github.com/ackord/ackord/pkg/node/kubeauth"
)

// tailGiven tells --tail=0 from no --tail, which virtual-kubelet's options do not.
type tailGiven struct{}

func kubeletAPI(provider *node.Provider, client kubernetes.Interface, o options) http.Handler {
	s := streams{provider}
	routes := api.PodHandler(api.PodHandlerConfig{
		GetContainerLogs: s.logs, RunInContainer: s.exec, StreamIdleTimeout: 4 * time.Hour,
		GetPodsFromKubernetes: func(context.Context) ([]*corev1.Pod, error) { return provider.Pods(), nil },
	}, false)
	guard := &kubeauth.Guard{Client: client, Node: o.Node, ClientCAFile: o.clientCAFile}
	return guard.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tailGiven{}, r.URL.Query().Has("tailLines"))))
	}))
}

type streams struct{ provider *node.Provider }

func (s streams) logs(
	ctx context.Context, namespace, pod, container string, o api.ContainerLogOpts,
) (io.ReadCloser, error) {
	request := agentclient.LogRequest{Container: container, Previous: o.Previous, Follow: o.Follow, Lines: -1}
	if ctx.Value(tailGiven{}) == true {
		request.Lines = o.Tail
	}
	view := logs.View{Since: o.SinceTime, Timestamps: o.Timestamps, LimitBytes: o.LimitBytes}
	if o.SinceSeconds > 0 {
		view.Since = time.Now().Add(-time.Duration(o.SinceSeconds) * time.Second)
	}
	output, err := s.provider.Logs(ctx, namespace, pod, request, view)
	if errors.As(err, new(node.UnavailableError)) {
		err = errdefs.AsInvalidInput(err) // kubectl shows the message of a 400, and not that of a 404.
	}
	return output, err
}

func (s streams) exec(ctx context.Context, namespace, pod, container string, command []string, to api.AttachIO) error {
	session := agentclient.Session{
		Container: container, Command: command, TTY: to.TTY(), Stdin: to.Stdin(), Stdout: to.Stdout(), Stderr: to.Stderr(),
	}
	if to.TTY() {
		session.NextSize = func(ctx context.Context) (width, height uint16) {
			select {
			case size := <-to.Resize():
				// Once the client's stream has closed, virtual-kubelet sends zeros without end.
				if size.Width > 0 {
					return size.Width, size.Height
				}
				<-ctx.Done()
			case <-ctx.Done():
			}
			return 0, 0
		}
	}
	code, err := s.provider.Exec(ctx, namespace, pod, session)
	if err == nil && code != 0 {
		return exec.CodeExitError{Err: fmt.Errorf("exit code %d", code), Code: code}
	}
	return err
}
