package reconciler

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/engine"
	"github.com/ackord/ackord/pkg/runtime/internal/opa"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	reasonPolicyDenied      = "PolicyDenied"
	reasonPolicyUndefined   = "PolicyUndefined"
	reasonPolicyUnavailable = "PolicyUnavailable"

	// maxDenial bounds what a policy can put in a condition.
	maxDenial = 2048
)

// gate returns nil unless the operator has named a policy.
func (p *pass) gate() engine.Gate {
	if p.Options.OPAURL == "" {
		return nil
	}
	return p.askOPA
}

func (p *pass) askOPA(ctx context.Context, target engine.Target, proposal *engine.Proposal) *engine.Outcome {
	// The cache may lack a label that was added to protect the namespace.
	namespace := newNamespace()
	if err := p.manager.GetAPIReader().Get(ctx, client.ObjectKey{Name: p.object.GetNamespace()}, namespace); err != nil {
		return new(kubernetesFailure("reading the namespace for the policy", err))
	}
	decision, err := opa.Client{URL: p.Options.OPAURL, Timeout: p.Options.OPATimeout}.Decide(ctx, &opa.Input{
		Action: proposal.Action, Preview: p.previewing(), Namespace: policyMetadata(namespace),
		Object: opa.Object{
			APIVersion: p.object.GetAPIVersion(), Kind: p.kind.Name, Metadata: policyMetadata(p.object), Spec: p.engine.Show(tree.Of(p.object).Field("spec")),
		},
		Account: opa.Account{ID: target.Account, Region: target.Region, Partition: target.Partition, Role: p.choice.Role.ARN},
		ARN:     proposal.ARN, Desired: proposal.Desired, Observed: proposal.Observed, Tags: proposal.Tags, ObservedTags: proposal.ObservedTags,
		Changes: append([]plan.Change{}, proposal.Changes...),
	})
	switch {
	case errors.Is(err, opa.ErrUndefined):
		return new(engine.Stop(engine.Terminal, reasonPolicyUndefined, "the controller may not %s the resource, since %v", proposal.Action, err))
	case err != nil:
		return new(engine.Stop(engine.Recoverable, reasonPolicyUnavailable, "asking Open Policy Agent whether to %s the resource: %v", proposal.Action, err))
	case !decision.Allow:
		reasons := cmp.Or(cut(strings.Join(decision.Reasons, "; "), maxDenial), "it gives no reason")
		return new(engine.Stop(engine.Terminal, reasonPolicyDenied, "the policy does not let the controller %s the resource: %s", proposal.Action, reasons))
	}
	return nil
}

// policyMetadata leaves out the copies of the manifest that kubectl and other tools keep in
// annotations, which hold its sensitive fields.
func policyMetadata(object metav1.Object) opa.Metadata {
	annotations := maps.Clone(object.GetAnnotations())
	for name, text := range annotations {
		annotations[name] = parts.MaskPasswords(text)
		if value, err := tree.Parse(text); err == nil && value.Field("spec").Exists() {
			delete(annotations, name)
		}
	}
	return opa.Metadata{Name: object.GetName(), Namespace: object.GetNamespace(), Labels: object.GetLabels(), Annotations: annotations}
}
