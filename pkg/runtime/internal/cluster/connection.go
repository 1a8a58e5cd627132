package cluster

import (
	"context"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
	"github.com/ackord/ackord/pkg/runtime/internal/exports"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/report"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func (o *Object) publisher() *exports.Publisher {
	return &exports.Publisher{
		Live: o.Live, Writer: o.Client, Owner: o.Latest(),
		Targets: o.Options.ExportTargets, SystemNamespace: o.Options.SystemNamespace,
	}
}

// Export implements engine.Exporter.
func (o *Object) Export(ctx context.Context, export *parts.Export, fetch func() (map[string]string, error)) error {
	if export.Namespace != "" && export.Namespace != o.Latest().GetNamespace() && !o.Options.EnableCrossNamespace {
		return parts.Invalidf("the export names the namespace %q; exports stay in their own unless "+
			"--enable-cross-namespace is set", export.Namespace)
	}
	return o.publisher().KeepSecret(ctx, export, fetch)
}

// publishConnection carries out spec.connection before the outcome is stored, so that whoever has waited
// for Ready finds the details. It changes the outcome only to keep an object whose details cannot go.
func (o *Object) publishConnection(ctx context.Context, ending outcome.Outcome) outcome.Outcome {
	failure := func(doing string, err error) outcome.Outcome {
		failed := outcome.Of(outcome.KubernetesError(doing, err))
		failed.Events = ending.Events
		return failed
	}
	publishes := ending.Phase == outcome.Synced && tree.Of(o.Latest()).Get("spec.connection").Exists()
	if publishes && o.request.ReadOnly {
		// An observer has no finalizer otherwise, and its details would outlive it.
		if err := o.store.SaveAnnotations(ctx, o.Record); err != nil {
			return failure("preparing to publish the connection details", err)
		}
	}
	publisher := o.publisher()
	switch {
	case ending.Phase == outcome.Released:
		if err := publisher.Withdraw(ctx, o.Kind.Kind.Plural); err != nil {
			ending = failure("removing the connection details", err)
		}
	case !o.deleting():
		var status tree.Value
		if publishes {
			status = o.Record.Write().Status
		}
		spec := substitution.Expanded(o.Kind.Kind, tree.Of(o.Latest()), o.Record.Substitutions).Field("spec")
		published := publisher.Connect(ctx, o.Kind.Kind, spec, status, o.Ending.SecretDetails)
		if published.Failed() && published.Message != report.Stored(o.Latest()).Find(core.ConditionConnectionPublished).Message {
			ending.Events = append(ending.Events, outcome.Warning(published.Reason, "%s", published.Message))
		}
		o.Ending.Connection = published
	}
	if publisher.Owner != o.Latest() {
		o.store.Wrote(publisher.Owner)
	}
	return ending
}
