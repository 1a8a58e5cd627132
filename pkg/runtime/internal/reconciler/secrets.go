package reconciler

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func (s *Set) newSecretWatcher() (*secrets.Watcher[refs.Key], error) {
	client, err := metadata.NewForConfigAndClient(s.manager.GetConfig(), s.manager.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	watcher := secrets.NewWatcher(client, len(s.Options.WatchNamespaces) == 0, s.wake)
	return watcher, s.manager.Add(watcher)
}

// inheritSecrets keeps the first sight of a resource that we did not create from resetting its
// passwords. A create starts a new record, so this has no effect on one.
func (p *pass) inheritSecrets() {
	own := p.state.Ownership
	if own.Intent == nil && own.CreatedAt == nil && (!own.Bound || own.Version == 0) {
		p.state.Record.Applied = secrets.Inherit(p.kind, tree.Of(p.object), p.state.Record.Applied)
	}
}

// resolveSecrets reads the Secrets that a job names. One that is missing is waited for like a reference.
func (p *pass) resolveSecrets(ctx context.Context, job *engine.Job) error {
	p.secretWatcher.Forget(p.self())
	result, err := secrets.Resolver{
		Kind: p.kind, Namespace: p.object.GetNamespace(), CrossNamespace: p.Options.EnableCrossNamespace, Off: !p.Options.SecretFields,
		Get: func(ctx context.Context, name types.NamespacedName) (*corev1.Secret, error) {
			p.secretWatcher.Use(p.self(), name)
			secret := &corev1.Secret{}
			return secret, p.manager.GetAPIReader().Get(ctx, name, secret)
		},
	}.Resolve(ctx, job.Desired)
	job.Desired, job.Held, job.Secrets, p.secretValues = result.Desired, append(job.Held, result.Held...), result.Values, result.Values
	p.references.Desired, p.references.Poll = result.Desired, p.references.Poll || result.Poll
	p.references.Waiting = append(p.references.Waiting, result.Waiting...)
	p.state.Record.Applied = p.memory.secrets.CarryOver(result, p.state.Record.Applied)
	return err
}

// concludeSecrets returns an outcome's message without the values that AWS may have quoted.
func (p *pass) concludeSecrets(outcome engine.Outcome) string {
	if outcome.Reason == engine.ReasonAdopting {
		// An adoption starts the record afresh.
		p.state.Record.Applied = secrets.Inherit(p.kind, tree.Of(p.object), p.state.Record.Applied)
	}
	// These hold none of AWS's words, and hiding one of ours would spell out a weak password.
	if outcome.Phase != engine.Synced && outcome.Phase != engine.Held && outcome.Reason != engine.ReasonWaitingForReference {
		return p.secretValues.Hide(outcome.Message)
	}
	return outcome.Message
}
