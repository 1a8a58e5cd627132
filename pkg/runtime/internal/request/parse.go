package request

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/secrets"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Parser parses the objects of one kind.
type Parser struct {
	Service   parts.Service
	Kind      *parts.Kind
	Options   *options.Options
	ClusterID string
}

// Parse returns what an object asks for. With an error, the request holds what was parsed until then.
func (p Parser) Parse(
	ctx context.Context, cluster Cluster, object *unstructured.Unstructured, rec *record.Record,
) (*Request, error) {
	r := &Request{
		Settings: annotation.Parse(object, p.Service, p.Kind), Generation: object.GetGeneration(),
		Owner: tags.Owner(p.ClusterID, object.GetNamespace(), object.GetName()), Substitutions: rec.Substitutions,
	}
	r.Mark = tree.String(r.Owner + " " + string(object.GetUID())).Digest()
	r.Commands = p.Commands(object)
	r.Preview = r.Preview || p.Options.DryRun
	deleting := object.GetDeletionTimestamp() != nil
	if err := r.checkMode(deleting, rec); err != nil {
		return r, err
	}
	if deleting {
		var err error
		if r.Deletion, err = p.parseDeletion(ctx, cluster, object, r, rec); err == nil {
			r.Deletion.Since = object.GetDeletionTimestamp().Time
			_ = p.parseSpec(ctx, cluster, object, rec, r) // A fault in spec must not keep an object from being deleted.
		}
		return r, err
	}
	namespace, err := cluster.Namespace(ctx)
	if err != nil {
		return r, outcome.KubernetesError("reading the namespace", err)
	}
	shared := annotation.ParseNamespace(namespace, object, p.Service, p.Kind)
	if err := cmp.Or(unsupported(shared.Faults.Spec), p.checkFeatures(r, rec)); err != nil {
		return r, err
	}
	if err := p.parseSpec(ctx, cluster, object, rec, r); err != nil {
		return r, invalid(err)
	}
	_, policyFault := p.statedPolicy(r, shared)
	r.Advisories = slices.Compact(messages(policyFault, r.Faults.Deletion, shared.Faults.Deletion))
	return r, nil
}

// Commands returns those that messages offer for an object.
func (p Parser) Commands(object *unstructured.Unstructured) annotation.Commands {
	return annotation.Commands{
		Resource: p.Kind.Plural + "." + p.Service.Group(), Namespace: object.GetNamespace(), Name: object.GetName(),
	}
}

// checkMode stops a pass that must not go on, even to delete.
func (r *Request) checkMode(deleting bool, rec *record.Record) error {
	until := " until the annotation " + annotation.Paused + " is removed." + r.Commands.Remove("To go on", annotation.Paused)
	switch {
	case r.Faults.Mode != nil:
		return invalid(r.Faults.Mode)
	case !r.Paused:
	case !deleting:
		return outcome.Stop(outcome.Held, outcome.ReasonPaused, "AWS is neither read nor written%s", until)
	case rec.MayExist():
		return outcome.Stop(outcome.Held, outcome.ReasonPaused, "the deletion waits%s", until)
	default:
		// A refused create leaves the finalizer. A preview lets go if there is nothing to delete.
		r.Preview = true
	}
	return nil
}

// checkFeatures stops an object that needs a feature which the administrator has switched off.
func (p Parser) checkFeatures(r *Request, rec *record.Record) error {
	off := func(feature, name string) error {
		return unsupported(fmt.Errorf("%s needs the feature %s, which --feature-gates has switched off", name, feature))
	}
	switch {
	case p.Kind.ObserveOnly != "" && p.Options.IsOff(options.ReadOnlyResources):
		return off(options.ReadOnlyResources, "the kind "+p.Kind.Name+", which is only observed,")
	case r.ReadOnly && p.Options.IsOff(options.ReadOnlyResources):
		return off(options.ReadOnlyResources, annotation.ReadOnly)
	case !r.ReadOnly && r.Adoption.Policy != "" && !rec.MayExist() && p.Options.IsOff(options.ResourceAdoption):
		return off(options.ResourceAdoption, annotation.AdoptionPolicy)
	}
	return nil
}

func unsupported(err error) error {
	if err == nil {
		return nil
	}
	return outcome.Stop(outcome.Terminal, outcome.ReasonUnsupported, "%v", err)
}

// parseSpec fills in as much as it can, whatever the error.
func (p Parser) parseSpec(
	ctx context.Context, cluster Cluster, object *unstructured.Unstructured, rec *record.Record, r *Request,
) error {
	names := substituter{Parser: p, cluster: cluster, object: object, rec: rec, request: r}
	referenceFault := names.resolve(ctx)
	written := forAWS(r.Written)
	r.SecretFields = secrets.FieldsIn(p.Kind, written)

	builder := &specBuilder{Parser: p, cluster: cluster, request: r, namespace: object.GetNamespace(), rec: rec}
	stored, lost := storedDefaults(p.Kind, written, rec)
	r.Spec, r.specFault = builder.build(ctx, stored, lost)
	r.References.Waiting = append(r.References.Waiting, r.Spec.Secrets.Waiting...)
	r.References.Poll = r.References.Poll || r.Spec.Secrets.Poll
	// An unconfirmed create may have made the resource, so it is repeated with the same values.
	mayCreate := !r.ReadOnly && r.Adoption.Policy != annotation.Adopt && rec.Intent == nil && r.Deletion == nil
	if mayCreate && (p.Options.EnableDefaults || len(r.Spec.Defaulted) > 0) {
		r.forNew = &newSpec{builder: builder, names: names, written: written, likely: !rec.Bound && len(lost) == 0}
	}

	var tagsFault, adoptionFault error
	if rec.MayExist() {
		r.Adoption.Fields = nil // From now on, the record says which resource is meant.
	} else {
		adoptionFault = r.Faults.Adoption
	}
	r.DefaultTags = p.defaultTags(object, version.String())
	r.Tags, tagsFault = p.wantedTags(object, written, r.ReadOnly, rec)
	r.VersionTags, r.TagField = p.versionTags(object, r), p.tagField(object)
	return cmp.Or(referenceFault, r.Faults.Spec, adoptionFault, tagsFault)
}

// invalid leaves alone an error that says how it ends the pass.
func invalid(err error) error {
	if err == nil || outcome.IsStop(err) {
		return err
	}
	return outcome.Stop(outcome.Terminal, outcome.ReasonInvalidSpec, "%v", err)
}

func messages(errs ...error) []string {
	var texts []string
	for _, err := range errs {
		if err != nil {
			texts = append(texts, err.Error())
		}
	}
	return texts
}
