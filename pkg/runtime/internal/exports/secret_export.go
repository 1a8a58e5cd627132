package exports

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// KeepSecret makes the export's Secret hold its current values. They stay when the owner goes: a Secret of the type
// kubernetes.io/tls cannot be without its keys, and whatever serves with them should run on.
func (p *Publisher) KeepSecret(
	ctx context.Context, export *parts.Export, fetch func() (map[string]string, error),
) error {
	to := target{kindSecret, cmp.Or(export.Namespace, p.Owner.GetNamespace()), export.Name}
	if !p.mayTouch(to) {
		return outcome.Stop(outcome.Terminal, outcome.ReasonUnsupported, "%v", switchedOffError{to})
	}
	s := &secret{}
	s.Namespace, s.Name = to.namespace, to.name
	err := p.Live.Get(ctx, client.ObjectKeyFromObject(s), &s.Secret)
	missing := apierrors.IsNotFound(err)
	if err != nil && !missing {
		return outcome.KubernetesError("reading the Secret "+to.name, err)
	}
	before, owners, values := s.DeepCopy(), keyOwners(s), map[string]string{}
	for _, key := range export.Keys {
		values[key], _ = s.get(key)
	}
	// A Secret that has the values already was written for this resource, perhaps by ACK.
	current := export.Current(values)
	if !current && !s.takes(export.Keys, p.ownerName(), owners) {
		return outcome.Stop(outcome.Terminal, reasonConflict, "the Secret %s holds other values, or is neither "+
			"Opaque nor kubernetes.io/tls; empty or delete it, or have its owner run: "+
			"kubectl annotate secret %[1]s -n %s --overwrite %s=overwrite", to.name, to.namespace, annotationAccept)
	}
	if !current {
		if values, err = fetch(); err != nil {
			return err
		}
	}
	for _, key := range export.Keys {
		s.set(key, values[key])
		owners = with(owners, key, p.ownerName())
	}
	text, _ := json.Marshal(owners) // Strings always encode.
	s.Annotations = with(s.Annotations, annotationKeys, string(text))
	switch {
	case missing:
		if slices.Contains(export.Keys, corev1.TLSCertKey) && slices.Contains(export.Keys, corev1.TLSPrivateKeyKey) {
			s.Type = corev1.SecretTypeTLS
		}
		err = p.Writer.Create(ctx, &s.Secret)
	case !equality.Semantic.DeepEqual(before, &s.Secret):
		err = p.Writer.Patch(ctx, &s.Secret, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	}
	return outcome.KubernetesError("writing the Secret "+to.name, err)
}

// takes reports whether the owner may write the keys. Unless the Secret accepts exports, all else in it must be empty.
func (s *secret) takes(keys []string, owner string, owners map[string]string) bool {
	if s.Type != "" && s.Type != corev1.SecretTypeOpaque && s.Type != corev1.SecretTypeTLS {
		return false
	}
	stated := strings.ToLower(annotation.Get(s, annotationAccept))
	ours := !slices.ContainsFunc(keys, func(key string) bool { return owners[key] != owner })
	if ours || stated == "overwrite" {
		return true
	}
	for key, value := range s.Data {
		if len(value) > 0 && (slices.Contains(keys, key) || owners[key] == "" && stated != "true") {
			return false
		}
	}
	return true
}
