package cluster

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/opa"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// maxDenial bounds what a policy can put in a condition.
const maxDenial = 2048

// Policy implements engine.Cluster.
func (o *Object) Policy() gate.Policy {
	if o.Options.OPAURL == "" {
		return nil
	}
	return o.askOPA
}

func (o *Object) askOPA(ctx context.Context, proposal *gate.Proposal) error {
	// The cache may lack a label that was added to protect the namespace.
	namespace, err := o.LiveNamespace(ctx)
	if err != nil {
		return outcome.KubernetesError("reading the namespace for the policy", err)
	}
	object, target := o.Latest(), o.target
	decision, err := opa.Client{URL: o.Options.OPAURL, Timeout: o.Options.OPATimeout}.Decide(ctx, &opa.Input{
		Action: string(proposal.Action), Preview: o.request.Preview, Namespace: policyMetadata(namespace),
		Object: opa.Object{
			APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Metadata: policyMetadata(object),
			Spec: plan.New(o.Kind.Kind).Show("spec", o.request.Written.Field("spec")),
		},
		Account: opa.Account{ID: target.Account, Region: target.Region, Partition: target.Partition, Role: o.role.Role.ARN},
		ARN:     proposal.ARN, Desired: proposal.Desired, Observed: proposal.Observed,
		Tags: proposal.Tags, ObservedTags: proposal.ObservedTags, Changes: append([]plan.Change{}, proposal.Changes...),
	})
	switch {
	case errors.Is(err, opa.ErrUndefined):
		return outcome.Stop(outcome.Terminal, outcome.ReasonPolicyUndefined,
			"the controller may not %s the resource, since %v", proposal.Action, err)
	case err != nil:
		return outcome.Stop(outcome.Recoverable, outcome.ReasonPolicyUnavailable,
			"asking Open Policy Agent whether to %s the resource: %v", proposal.Action, err)
	case !decision.Allow:
		reasons := cmp.Or(report.Cut(strings.Join(decision.Reasons, "; "), maxDenial), "it gives no reason")
		return outcome.Stop(outcome.Terminal, outcome.ReasonPolicyDenied,
			"the policy does not let the controller %s the resource: %s", proposal.Action, reasons)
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
