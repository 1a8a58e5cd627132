package exports

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Connect carries out the owner's spec.connection. spec has its substitutions expanded. status is the owner's
// newest status if its resource is Ready, and else absent: targets that the block still names then stay as they are.
// Only a Secret gets secretDetails.
func (p *Publisher) Connect(
	ctx context.Context, kind *parts.Kind, spec, status tree.Value, secretDetails map[string]string,
) Result {
	block, err := tree.Decode[core.Connection](spec.Field("connection"))
	switch {
	case err != nil:
		return result(outcome.ReasonInvalidSpec, "spec.connection: %v", err)
	case slices.Contains(spec.Field("connection").Strings(), plan.Unresolved):
		return result(reasonWaiting, "spec.connection waits for a substitution")
	case block.Service != "" && kind.Connection.Details["host"] == "":
		return result(outcome.ReasonInvalidSpec, "spec.connection.service: a %s has no host name", kind.Name)
	case block.ServiceAccount != "" && kind.Connection.ServiceAccountAnnotation == "":
		return result(outcome.ReasonInvalidSpec, "spec.connection.serviceAccount: a pod cannot act as a %s", kind.Name)
	}
	var details, withSecrets map[string]string
	if status.Exists() {
		details = detailsOf(kind, spec, status)
		withSecrets = maps.Clone(details)
		maps.Copy(withSecrets, secretDetails)
	}
	namespace, role := p.Owner.GetNamespace(), single(kind.Connection.ServiceAccountAnnotation, details["arn"])
	if err := p.checkNotReserved(target{kindConfigMap, namespace, block.ConfigMap}); err != nil {
		return result(outcome.ReasonInvalidSpec, "spec.connection.configMap: %v", err)
	}
	outputs := slices.DeleteFunc([]output{
		{target: target{kindConfigMap, namespace, block.ConfigMap}, values: details},
		{target: target{kindSecret, namespace, block.Secret}, values: withSecrets},
		{target: target{kindService, namespace, block.Service}, values: single(keyExternalName, details["host"])},
		{target: target{kindServiceAccount, namespace, block.ServiceAccount}, values: role},
	}, func(o output) bool { return o.name == "" })

	for _, o := range outputs {
		// The CRD cannot check a name that holds a substitution.
		if faults := validation.IsDNS1123Subdomain(o.name); len(faults) > 0 {
			return result(outcome.ReasonInvalidSpec, "spec.connection: %.100q cannot name a %s: %s", o.name, o.kind, faults[0])
		}
	}
	switch err := p.publish(ctx, outputs); {
	case err != nil:
		return failure(err)
	case len(outputs) == 0:
		return Result{}
	case !status.Exists():
		return result(reasonWaiting, "details are written while the resource is Ready")
	}
	if i := slices.IndexFunc(outputs, func(o output) bool { return len(o.values) == 0 }); i >= 0 {
		return result(reasonWaiting, "AWS reports no value for the %s yet", outputs[i].kind)
	}
	return result(outcome.ReasonSynced, "the connection details are in place")
}

// detailsOf leaves out the details that have no value.
func detailsOf(kind *parts.Kind, spec, status tree.Value) map[string]string {
	object := tree.Object().WithField("spec", spec).WithField("status", status)
	details := map[string]string{}
	for key, path := range with(with(kind.Connection.Details, "arn", parts.PathARN), "region", "status.ackResourceMetadata.region") {
		value := object.Get(path)
		if field, inSpec := strings.CutPrefix(string(path), "spec."); inSpec && !value.Exists() {
			value = status.Field("observed").Get(tree.Path(field))
		}
		if text := value.Text(); text != "" {
			details[key] = text
		}
	}
	return details
}

func single(key, value string) map[string]string {
	if value == "" {
		return nil
	}
	return map[string]string{key: value}
}
