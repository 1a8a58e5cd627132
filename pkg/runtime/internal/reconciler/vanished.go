package reconciler

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
)

const (
	vanishedRetry    = 2 * time.Second
	vanishedPatience = 30 * time.Minute
)

// cleanUpAfter deletes what was created for an object that then vanished, and reports whether it is done.
// The API server carries out a delete that began before the finalizer was added, even after intent is stored.
func (r *reconciler) cleanUpAfter(ctx context.Context, name types.NamespacedName) bool {
	r.memoriesMutex.Lock()
	m := r.memories[name]
	r.memoriesMutex.Unlock()
	if m == nil || m.firstCreate == nil || !m.firstCreate.state.MayExist() {
		return true
	}
	p := m.firstCreate
	// The cache also lacks an object that has moved to another share.
	err := r.manager.GetAPIReader().Get(ctx, name, r.newObject())
	if err == nil {
		return true
	}
	outcome := kubernetesFailure("reading the object", err)
	if apierrors.IsNotFound(err) {
		outcome = p.finalize(ctx)
	}
	switch {
	case outcome.Phase == engine.Released:
		log.FromContext(ctx).Info("The object vanished during its create, and its deletion policy has been applied")
	case time.Since(p.began) < vanishedPatience:
		return false
	default:
		log.FromContext(ctx).Error(nil, "The object vanished during its create, and its resource is left in AWS", "cause", p.concludeSecrets(outcome))
	}
	return true
}
