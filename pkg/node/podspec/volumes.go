package podspec

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ackord/ackord/pkg/agent/protocol"
)

type sourceKind int

const (
	secret sourceKind = iota
	configMap
	// configMapText leaves out binaryData, as variables do.
	configMapText
)

// source is a Secret or a ConfigMap. It is always in the pod's namespace.
type source struct {
	kind sourceKind
	name string
}

func (s source) String() string {
	if s.kind == secret {
		return fmt.Sprintf("Secret %q", s.name)
	}
	return fmt.Sprintf("ConfigMap %q", s.name)
}

func (r resolver) data(ctx context.Context, from source, optional *bool) (map[string][]byte, error) {
	if data, ok := r.read[from]; ok {
		return data, nil
	}
	data, err := r.get(ctx, from)
	if apierrors.IsNotFound(err) && ptr.Deref(optional, false) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	r.read[from] = data
	return data, nil
}

func (r resolver) get(ctx context.Context, from source) (map[string][]byte, error) {
	if from.kind == secret {
		object, err := r.core.Secrets(r.pod.Namespace).Get(ctx, from.name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		return object.Data, nil
	}
	object, err := r.core.ConfigMaps(r.pod.Namespace).Get(ctx, from.name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	data := map[string][]byte{}
	if from.kind == configMap {
		maps.Copy(data, object.BinaryData)
	}
	for key, text := range object.Data {
		data[key] = []byte(text)
	}
	return data, nil
}

func (r resolver) key(ctx context.Context, from source, key string, optional *bool) ([]byte, bool, error) {
	data, err := r.data(ctx, from, optional)
	value, found := data[key]
	if err == nil && !found && !ptr.Deref(optional, false) {
		err = fmt.Errorf("%s has no key %q", from, key)
	}
	return value, found, err
}

// asProjected gives every volume of files in one form, and nil for any other.
func asProjected(v corev1.Volume) *corev1.ProjectedVolumeSource {
	var one corev1.VolumeProjection
	var mode *int32
	switch {
	case v.ConfigMap != nil:
		mode, one.ConfigMap = v.ConfigMap.DefaultMode, &corev1.ConfigMapProjection{
			LocalObjectReference: v.ConfigMap.LocalObjectReference, Items: v.ConfigMap.Items, Optional: v.ConfigMap.Optional,
		}
	case v.Secret != nil:
		mode, one.Secret = v.Secret.DefaultMode, &corev1.SecretProjection{Items: v.Secret.Items, Optional: v.Secret.Optional}
		one.Secret.Name = v.Secret.SecretName
	case v.DownwardAPI != nil:
		mode, one.DownwardAPI = v.DownwardAPI.DefaultMode, &corev1.DownwardAPIProjection{Items: v.DownwardAPI.Items}
	default:
		return v.Projected
	}
	return &corev1.ProjectedVolumeSource{DefaultMode: mode, Sources: []corev1.VolumeProjection{one}}
}

func (r resolver) volume(ctx context.Context, volume corev1.Volume) (protocol.Volume, error) {
	out := protocol.Volume{Name: volume.Name, Writable: volume.EmptyDir != nil}
	projected := ptr.Deref(asProjected(volume), corev1.ProjectedVolumeSource{})
	add := func(path string, mode *int32, data []byte) {
		mode = cmp.Or(mode, projected.DefaultMode, new(corev1.ProjectedVolumeSourceDefaultMode))
		out.Files = append(out.Files, protocol.File{Path: path, Mode: fs.FileMode(*mode), Data: data})
	}
	for _, s := range projected.Sources {
		var err error
		switch {
		case s.ConfigMap != nil:
			err = r.addKeys(ctx, add, source{configMap, s.ConfigMap.Name}, s.ConfigMap.Items, s.ConfigMap.Optional)
		case s.Secret != nil:
			err = r.addKeys(ctx, add, source{secret, s.Secret.Name}, s.Secret.Items, s.Secret.Optional)
		case s.DownwardAPI != nil:
			for _, item := range s.DownwardAPI.Items {
				value, fieldErr := r.field(ptr.Deref(item.FieldRef, corev1.ObjectFieldSelector{}).FieldPath)
				add(item.Path, item.Mode, []byte(value))
				err = cmp.Or(err, fieldErr)
			}
		}
		if err != nil {
			return out, err
		}
	}
	return out, nil
}

func (r resolver) addKeys(
	ctx context.Context, add func(string, *int32, []byte), from source, items []corev1.KeyToPath, optional *bool,
) error {
	if len(items) == 0 {
		data, err := r.data(ctx, from, optional)
		for _, key := range slices.Sorted(maps.Keys(data)) {
			add(key, nil, data[key])
		}
		return err
	}
	for _, item := range items {
		value, found, err := r.key(ctx, from, item.Key, optional)
		if err != nil {
			return err
		} else if found {
			add(item.Path, item.Mode, value)
		}
	}
	return nil
}
