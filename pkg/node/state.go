package node

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/node/profile"
)

// The provider's Secret holds what must outlast a restart: the root of every pod's keys, and the last good profiles.
const (
	rootKeyName = "root-key"
	rootKeySize = 32
)

func (p *Provider) stateName() string { return p.Node + "-state" }

func (p *Provider) loadState(ctx context.Context) error {
	secrets := p.kube.CoreV1().Secrets(p.Namespace)
	state, err := secrets.Get(ctx, p.stateName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		key := make([]byte, rootKeySize)
		rand.Read(key)
		state, err = secrets.Create(ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: p.stateName()}, Data: map[string][]byte{rootKeyName: key},
		}, metav1.CreateOptions{})
	}
	if err != nil {
		return err
	}
	if p.rootKey = state.Data[rootKeyName]; len(p.rootKey) < rootKeySize {
		return fmt.Errorf("its %s has fewer than %d bytes", rootKeyName, rootKeySize)
	}
	p.profiles.saved = string(state.Data[profile.Key])
	p.profiles.good, _ = profile.Parse(p.profiles.saved) // At first there is none.
	return nil
}

// profiles follows the administrator's ConfigMap.
type profiles struct {
	*Provider

	mu sync.Mutex
	// readAt is when the latest read began.
	readAt       time.Time
	good         *profile.Config
	saved, fault string
}

// keepReading reports a bad edit even if no pod comes.
func (f *profiles) keepReading(ctx context.Context) {
	for live := true; live; live = sleep(ctx, 5*time.Second, nil) {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		if _, err := f.current(call); err != nil {
			slog.Warn("no pod can launch", "error", err)
		}
		cancel()
	}
}

// current returns the last good profiles as of now, so an edit applies to the very next pod.
// Callers who wait together share a read.
func (f *profiles) current(ctx context.Context) (*profile.Config, error) {
	asked := time.Now()
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.readAt.After(asked) {
		began := time.Now()
		if err := f.read(ctx); err != nil {
			return nil, fmt.Errorf("reading the launch profiles: %w", err)
		}
		f.readAt = began
	}
	if f.good == nil {
		// The fault is for the administrator: it may quote user data.
		return nil, fmt.Errorf("ConfigMap %s/%s has no valid profiles yet; see its Events", f.Namespace, f.ConfigMap)
	}
	return f.good, nil
}

func (f *profiles) read(ctx context.Context) error {
	about := corev1.ObjectReference{Kind: "ConfigMap", Namespace: f.Namespace, Name: f.ConfigMap}
	object, err := f.kube.CoreV1().ConfigMaps(f.Namespace).Get(ctx, f.ConfigMap, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		f.reportFault(ctx, about, err)
		return nil
	} else if err != nil {
		return err
	}
	about.UID = object.UID
	text, missing := profile.Text(object)
	config, err := profile.Parse(text)
	if err := cmp.Or(missing, err); err != nil {
		f.reportFault(ctx, about, err)
		return nil
	}
	if text != f.saved {
		patch, err := json.Marshal(map[string]map[string][]byte{"data": {profile.Key: []byte(text)}})
		if err == nil {
			_, err = f.kube.CoreV1().Secrets(f.Namespace).
				Patch(ctx, f.stateName(), types.MergePatchType, patch, metav1.PatchOptions{})
		}
		if apierrors.IsNotFound(err) {
			// Someone deleted the Secret. The running pods still need its key.
			_, err = f.kube.CoreV1().Secrets(f.Namespace).Create(ctx, &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Name: f.stateName()},
				Data:       map[string][]byte{rootKeyName: f.rootKey, profile.Key: []byte(text)},
			}, metav1.CreateOptions{})
		}
		if err != nil {
			return err
		}
	}
	if text != f.saved || f.fault != "" {
		f.event(ctx, about, corev1.EventTypeNormal, "ProfilesLoaded", "New pods get these profiles.")
	}
	f.good, f.saved, f.fault = config, text, ""
	f.metrics.profilesValid.Set(1)
	return nil
}

func (f *profiles) reportFault(ctx context.Context, about corev1.ObjectReference, err error) {
	f.metrics.profilesValid.Set(0)
	if f.fault != err.Error() {
		f.fault = err.Error()
		f.event(ctx, about, corev1.EventTypeWarning, "InvalidProfiles", "The last good profiles stay in use: "+f.fault)
	}
}
