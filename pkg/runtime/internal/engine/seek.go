package engine

import (
	"context"
	"slices"
	"strings"

	awsarn "github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// seek reads the resource that the adoption fields and spec name together; nil if there is none.
// If specIsPartial, it completes r.identity. It fails rather than let the identity lead to one
// resource and a handle to another.
func (r *run) seek(ctx context.Context, specIsPartial bool) (*observation, error) {
	if err := r.checkARNIsHere(); err != nil {
		return nil, err
	}
	fields := r.job.Adoption.Fields
	for _, path := range r.kind.Identity {
		text, given := fields[path]
		switch set := r.identity.Get(path); {
		case !given || !inSpec(path) || set.Text() == text:
		case !set.Exists() && specIsPartial:
			r.identity = r.identity.With(path, tree.String(text))
		default:
			return nil, parts.Invalidf("%s gives %q for %s, so %s must be the same", AdoptionFieldsAnnotation, text, keyOf(path), path)
		}
	}
	if r.kind.Named() {
		return r.seekByName(ctx, specIsPartial)
	}
	return r.seekByID(ctx)
}

// checkARNIsHere refuses an ARN of another region or account. It would read as absent, and a twin would be created.
func (r *run) checkARNIsHere() error {
	given, err := awsarn.Parse(r.job.Adoption.Fields.handles().ARN)
	target := r.job.Target
	if err == nil && (given.Region != "" && given.Region != target.Region || given.AccountID != "" && given.AccountID != "aws" && given.AccountID != target.Account) {
		return parts.Invalidf("%s gives %s, and this object is managed in account %s and region %s", AdoptionFieldsAnnotation, given, target.Account, target.Region)
	}
	return nil
}

func (r *run) seekByID(ctx context.Context) (*observation, error) {
	given := r.job.Adoption.Fields.handles()
	if !given.fields.Exists() && given.ARN == "" {
		return r.locate(ctx)
	}
	arn := given.ARN
	if names := possibleNames(arn); len(names) > 0 && len(r.kind.Handles) == 1 && !r.hasHandles(given) {
		given.fields, given.ARN = given.fields.With(r.kind.Handles[0], tree.String(names[0])), ""
	}
	if !r.hasHandles(given) {
		return nil, r.unnamed()
	}
	o, err := r.readResource(ctx, given)
	if o == nil {
		return nil, err
	}
	return o, r.confirmARN(o, arn)
}

func (r *run) seekByName(ctx context.Context, specIsPartial bool) (*observation, error) {
	given := r.job.Adoption.Fields.handles()
	arn := given.ARN
	var byHandle *observation
	if len(r.kind.Handles) > 0 && r.hasHandles(given) {
		var err error
		if byHandle, err = r.readResource(ctx, given); err != nil {
			return nil, err
		}
		if byHandle == nil {
			return nil, r.confirmAbsent(ctx)
		}
		if err := r.confirmARN(byHandle, arn); err != nil {
			return nil, err
		}
		if arn = byHandle.ARN; specIsPartial {
			r.completeIdentity(byHandle)
		}
	}
	o, err := r.locateByName(ctx, arn)
	switch {
	case err != nil:
		return nil, err
	case byHandle != nil && (o == nil || !r.sameResource(byHandle, o)):
		return nil, r.disagreement()
	case o != nil:
		return o, r.confirmARN(o, arn)
	case arn != "" && !specIsPartial && !r.appearsIn(arn):
		// A create would follow, of something that the user did not mean.
		return nil, r.disagreement()
	}
	return nil, nil
}

// locateByName reads by the identity. A name that it lacks is taken from the ARN, if a read confirms it.
func (r *run) locateByName(ctx context.Context, arn string) (*observation, error) {
	known := r.identity
	lacking := slices.DeleteFunc(slices.Clone(r.kind.Identity), func(path tree.Path) bool {
		return known.Get(path).Exists() || len(r.kind.Identity) > 1 && !r.planner.Policies()[path].Required
	})
	if len(lacking) == 0 {
		return r.locateAfresh(ctx)
	}
	names := possibleNames(arn)
	if len(lacking) > 1 || len(names) == 0 {
		return nil, r.unnamed()
	}
	var failure error
	// Where an ARN ends in more than the name, the service takes the ARN itself for one.
	for _, name := range append(names, arn) {
		r.identity = known.With(lacking[0], tree.String(name))
		o, err := r.locateAfresh(ctx)
		if o != nil && name == arn {
			r.identity = known.With(lacking[0], o.get(lacking[0]))
			o, err = r.locateAfresh(ctx)
		}
		if o != nil && o.ARN == arn {
			return o, nil
		}
		// A wrong guess may be no valid name at all.
		if failure == nil && !isInvalid(err) && !awserr.Terminal(err) {
			failure = err
		}
	}
	r.identity = known
	return nil, failure
}

// locateAfresh is locate without the handles in status, which may be of another name.
func (r *run) locateAfresh(ctx context.Context) (*observation, error) {
	fresh := *r
	fresh.state = &State{}
	return fresh.locate(ctx)
}

// confirmAbsent checks that the identity leads nowhere, as the given handle does.
func (r *run) confirmAbsent(ctx context.Context) error {
	if r.lacksName() {
		return nil
	}
	o, err := r.locateAfresh(ctx)
	if o != nil {
		return r.disagreement()
	}
	return err
}

func (r *run) completeIdentity(o *observation) {
	for _, path := range r.kind.Identity {
		if inSpec(path) && !r.identity.Get(path).Exists() && !o.get(path).IsZero() {
			r.identity = r.identity.With(path, o.get(path))
		}
	}
}

// sameResource prefers the ARN, since a handle such as a URL may have several spellings.
func (r *run) sameResource(a, b *observation) bool {
	if a.ARN != "" && b.ARN != "" {
		return a.ARN == b.ARN
	}
	return !slices.ContainsFunc(r.kind.Handles, func(path tree.Path) bool { return !a.get(path).Equal(b.get(path)) })
}

func (r *run) appearsIn(arn string) bool {
	return !slices.ContainsFunc(r.kind.Identity, func(path tree.Path) bool { return !strings.Contains(arn, r.identity.Get(path).Text()) })
}

func (r *run) confirmARN(o *observation, arn string) error {
	if arn == "" || o.ARN == arn {
		return nil
	}
	return parts.Invalidf("%s gives the ARN %s, and the %s that was found in account %s has the ARN %q; %s",
		AdoptionFieldsAnnotation, arn, r.kind.Name, r.job.Target.Account, o.ARN, describeKeys(r.kind))
}

func (r *run) disagreement() error {
	return parts.Invalidf("%s does not lead to the same %s in account %s as the identity %s; correct it, or give %s",
		AdoptionFieldsAnnotation, r.kind.Name, r.job.Target.Account, tree.Object().WithField("spec", r.identity.Field("spec")).JSON(), listPaths(r.kind.Identity))
}

func (r *run) unnamed() error {
	return parts.Invalidf("%s must say which resource is meant; %s", AdoptionFieldsAnnotation, describeKeys(r.kind))
}

// missing reports that a resource which must exist does not.
func (r *run) missing(advice string) Outcome {
	if !r.kind.Named() && !r.state.MayExist() && len(r.job.Adoption.Fields) == 0 {
		return Failure(r.unnamed())
	}
	return Stop(Recoverable, ReasonNotFound, "there is no such %s in account %s and region %s; %s",
		r.kind.Name, r.job.Target.Account, r.job.Target.Region, advice)
}
