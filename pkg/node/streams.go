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
	w, err := p.find(namespace, name)
	if err != nil {
		return nil, err
	}
	// The reader is counted before it looks at the pod, so the instance cannot go between the two.
	w.logReaders.Add(1)
	records, err := w.openLog(ctx, request)
	if err != nil {
		w.logReaders.Add(-1)
		return nil, err
	}
	output, input := io.Pipe()
	go func() {
		defer w.logReaders.Add(-1)
		defer records.Close()
		input.CloseWithError(view.Render(input, records))
	}()
	return output, nil
}

func (w *worker) openLog(ctx context.Context, request agentclient.LogRequest) (io.ReadCloser, error) {
	pod, agent, err := w.reach()
	if err != nil {
		return nil, err
	} else if agent == nil {
		return w.archivedLog(ctx, pod, request)
	}
	records, err := agent.Logs(ctx, request)
	if errors.As(err, new(agentclient.RefusedError)) {
		err = UnavailableError{err}
	}
	return records, err
}

// Exec runs a command on the pod's machine, and returns its exit code.
func (p *Provider) Exec(ctx context.Context, namespace, name string, session agentclient.Session) (int, error) {
	w, err := p.find(namespace, name)
	if err != nil {
		return 0, err
	}
	_, agent, err := w.reach()
	if err != nil {
		return 0, err
	} else if agent == nil {
		return 0, UnavailableError{errors.New("the pod has ended")}
	}
	return agent.Exec(ctx, session)
}

func (p *Provider) find(namespace, name string) (*worker, error) {
	if cached, found, _ := p.pods.GetStore().GetByKey(namespace + "/" + name); found {
		if w := p.worker(cached.(*corev1.Pod).UID); w != nil {
			return w, nil
		}
	}
	return nil, UnavailableError{fmt.Errorf("pod %s/%s is not on this node", namespace, name)}
}

// reach returns no agent for a pod that has ended.
func (w *worker) reach() (*corev1.Pod, *agentclient.Client, error) {
	pod, agent := w.current()
	switch {
	case finished(pod):
		return pod, nil, nil
	case agent == nil || condition(pod, conditionAgentKey) == nil:
		return nil, nil, UnavailableError{fmt.Errorf("pod %q is waiting to start: its agent has not answered yet", pod.Name)}
	}
	return pod, agent, nil
}
