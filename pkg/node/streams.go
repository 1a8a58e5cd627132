package node

import (
	"context"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"

	"github.com/ackord/ackord/pkg/agent/logs"
	"github.com/ackord/ackord/pkg/node/agentclient"
)

// UnavailableError says that a pod has no such log or process, as yet or any more.
type UnavailableError struct{ error }

// Logs returns what kubectl logs shows.
func (p *Provider) Logs(
	ctx context.Context, namespace, name string, request agentclient.LogRequest, view logs.View,
) (io.ReadCloser, error) {
	var records io.ReadCloser
	pod, agent, err := p.find(namespace, name)
	if err != nil {
		return nil, err
	} else if agent == nil {
		records, err = p.archivedLog(ctx, pod, request)
	} else if records, err = agent.Logs(ctx, request); errors.As(err, new(agentclient.RefusedError)) {
		err = UnavailableError{err}
	}
	if err != nil {
		return nil, err
	}
	output, input := io.Pipe()
	go func() {
		defer records.Close()
		input.CloseWithError(view.Render(input, records))
	}()
	return output, nil
}

// Exec runs a command on the pod's machine, and returns its exit code.
func (p *Provider) Exec(ctx context.Context, namespace, name string, session agentclient.Session) (int, error) {
	_, agent, err := p.find(namespace, name)
	if err != nil {
		return 0, err
	} else if agent == nil {
		return 0, UnavailableError{errors.New("the pod has ended")}
	}
	return agent.Exec(ctx, session)
}

// find returns no agent for a pod that has ended.
func (p *Provider) find(namespace, name string) (*corev1.Pod, *agentclient.Client, error) {
	var w *worker
	if cached, found, _ := p.pods.GetStore().GetByKey(namespace + "/" + name); found {
		w = p.worker(cached.(*corev1.Pod).UID)
	}
	if w == nil {
		return nil, nil, UnavailableError{fmt.Errorf("pod %s/%s is not on this node", namespace, name)}
	}
	pod, agent := w.current()
	switch {
	case finished(pod):
		return pod, nil, nil
	case agent == nil || condition(pod, conditionAgentKey) == nil:
		return nil, nil, UnavailableError{fmt.Errorf("pod %q is waiting to start: its agent has not answered yet", name)}
	}
	return pod, agent, nil
}
