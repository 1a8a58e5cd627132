package node

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/agent/logs"
	"github.com/ackord/ackord/pkg/node/agentclient"
	"github.com/ackord/ackord/pkg/node/instance"
)

// A finished pod's instance is terminated at once, so the end of its logs is kept in a Secret of the provider's.
const (
	archivePrefix = "logs-"
	// archiveSize is shared by a pod's containers, and fits in a Secret even if nothing compresses.
	archiveSize = 896 << 10
	// archiveSlack is room for the line which says that output was left out, or for what gzip adds.
	archiveSlack = 1 << 10
	// bestCompression is the most that is tried for: each size that does not fit is followed by a quarter of it.
	bestCompression = 16
	// archivePatience is how long a failure to keep the logs, or a slow reader of them, may keep the instance.
	archivePatience = 30 * time.Second
	// archivesAtOnce bounds the memory when many pods finish together, since each archive takes about 6 MiB.
	archivesAtOnce = 16
)

func (w *worker) keepLogs(ctx context.Context, pod *corev1.Pod, agent *agentclient.Client) error {
	// A deleted pod is about to go, unless a finalizer holds it, as a Job's does only for a moment.
	if pod.DeletionTimestamp != nil {
		w.endSeenAt = cmp.Or(w.endSeenAt, time.Now())
		return nil
	}
	if err := w.archiving.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.archiving.Release(1)
	w.endSeenAt = cmp.Or(w.endSeenAt, time.Now())
	err := w.archive(ctx, pod, agent)
	if err != nil && time.Since(w.endSeenAt) > archivePatience {
		w.tell(ctx, pod, corev1.EventTypeWarning, "LogsNotKept", err.Error())
		return nil
	}
	return err
}

func (w *worker) archive(ctx context.Context, pod *corev1.Pod, agent *agentclient.Client) error {
	secret := &corev1.Secret{Data: map[string][]byte{}, Immutable: new(true), ObjectMeta: metav1.ObjectMeta{
		Name: archivePrefix + string(pod.UID), Labels: map[string]string{instance.NodeLabel: w.Node},
		Annotations: map[string]string{instance.PodAnnotation: pod.Namespace + "/" + pod.Name},
	}}
	containers := containersOf(pod)
	for _, c := range containers {
		packed, err := packLog(ctx, agent, c.Name, archiveSize/len(containers))
		if err == nil {
			secret.Data[c.Name] = packed
		} else if !errors.As(err, new(agentclient.RefusedError)) { // Which says that the container never ran.
			return err
		}
	}
	if len(secret.Data) == 0 {
		return nil
	}
	_, err := w.kube.CoreV1().Secrets(w.Namespace).Create(ctx, secret, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// packLog returns as much of the log's end as fits in room when it is compressed.
func packLog(ctx context.Context, agent *agentclient.Client, container string, room int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 4*agentclient.Timeout)
	defer cancel()
	for size := bestCompression * room; ; size /= 4 {
		records, err := agent.Logs(ctx, agentclient.LogRequest{Container: container, Lines: -1, Bytes: size})
		if err != nil {
			return nil, err
		}
		packed, err := compress(io.LimitReader(records, int64(size+archiveSlack)), room+2*archiveSlack)
		records.Close()
		if !errors.Is(err, errTooLong) || size <= room {
			return packed, err
		}
	}
}

var errTooLong = errors.New("the log does not fit in a Secret")

func compress(text io.Reader, room int) (_ []byte, err error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	for err == nil && packed.Len() <= room {
		_, err = io.CopyN(packer, text, 64<<10)
	}
	if errors.Is(err, io.EOF) {
		err = packer.Close()
	}
	if packed.Len() > room {
		return nil, errTooLong
	}
	return packed.Bytes(), err
}

func (p *Provider) archivedLog(ctx context.Context, pod *corev1.Pod, r agentclient.LogRequest) (io.ReadCloser, error) {
	secret, err := p.kube.CoreV1().Secrets(p.Namespace).Get(ctx, archivePrefix+string(pod.UID), metav1.GetOptions{})
	if ignoreNotFound(err) != nil {
		return nil, err
	}
	if err != nil || secret.Data[r.Container] == nil || r.Previous {
		return nil, UnavailableError{fmt.Errorf("the pod has ended, and that log of container %q was not kept", r.Container)}
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(secret.Data[r.Container]))
	if err != nil {
		return nil, err
	}
	records, err := io.ReadAll(io.LimitReader(unpacker, (bestCompression+1)*archiveSize))
	return io.NopCloser(bytes.NewReader(logs.LastLines(records, r.Lines))), err
}

func (p *Provider) sweepLogs(ctx context.Context) error {
	secrets := p.metadata.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(p.Namespace)
	list, err := secrets.List(ctx, metav1.ListOptions{LabelSelector: p.ownLabel()})
	if err != nil {
		return err
	}
	for _, secret := range list.Items {
		if uid, ours := strings.CutPrefix(secret.Name, archivePrefix); ours && p.worker(types.UID(uid)) == nil {
			err = errors.Join(err, ignoreNotFound(secrets.Delete(ctx, secret.Name, metav1.DeleteOptions{})))
		}
	}
	return err
}
