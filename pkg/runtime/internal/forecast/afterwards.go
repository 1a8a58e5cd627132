package forecast

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/gate"
	"github.com/ackord/ackord/pkg/runtime/internal/identity"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/request"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// unknownMark starts the text that stands for a value which AWS has yet to choose.
const unknownMark = "(known after apply: "

var ready = tree.MustParse(`[{"type": "ACK.ResourceSynced", "status": "True"}]`)

// IsUnknown reports whether a value is, or holds, one that is known only after applying.
func IsUnknown(value tree.Value) bool { return strings.Contains(value.Text(), unknownMark) }

// project works out each subject's state afterwards, from the dry runs so far.
func (f *forecast) project() {
	read := map[refs.Key][]tree.Path{}
	for _, s := range f.subjects {
		for _, link := range s.links() {
			read[link.Key] = append(read[link.Key], link.From)
		}
	}
	f.afterwards = map[refs.Key]tree.Value{}
	for key, s := range f.subjects {
		f.afterwards[key] = s.afterwards(read[key]...)
	}
}

// afterwards returns the object as Ready, even if its dry run failed, so that one fault does not hide the rest of
// the plan. Of a resource that is yet to be made, the given paths are marked as unknown unless spec has them.
func (s *subject) afterwards(read ...tree.Path) tree.Value {
	object := tree.Of(s.object)
	if s.deleted() {
		return object
	}
	if s.result.Record != nil {
		object = object.WithField("status", s.result.Record.Write().Status)
	}
	proposal := s.result.Withheld
	isNew := !object.Get("status.ackResourceMetadata").Exists()
	switch {
	case proposal == nil:
	case proposal.Action == gate.Create:
		// What status says of a resource that has vanished holds no longer.
		isNew, object = true, object.Without("status").With("status.substitutions", object.Get("status.substitutions"))
	case proposal.Action == gate.Adopt:
		isNew, object = false, object.With("status.observed", proposal.Observed).With(parts.PathARN, tree.String(proposal.ARN))
		for _, name := range proposal.Status.Keys() {
			object = object.With(tree.Path("status").Child(name), proposal.Status.Field(name))
		}
	}
	if target := s.result.Target; target.Account != "" && (isNew || proposal != nil) {
		object = object.With("status.ackResourceMetadata.ownerAccountID", tree.String(target.Account)).
			With("status.ackResourceMetadata.region", tree.String(target.Region)).
			With("status.ackResourceMetadata.partition", tree.String(target.Partition))
	}
	for _, path := range read {
		if field, err := substitution.ParseFieldPath(string(path)); err == nil && isNew && !field.Read(object).Exists() {
			unknown := fmt.Sprintf("%s%s %s %s)", unknownMark, s.key.Kind, s.key.Name, path.Name())
			object = field.Supply(object, tree.String(unknown))
		}
	}
	return object.Without("status.observedGeneration").With("status.conditions", ready)
}

func (f *forecast) lookup(ctx context.Context, key refs.Key, plural string) refs.Target {
	if object, planned := f.afterwards[key]; planned {
		return refs.Target{Object: object}
	}
	return f.Lookup(ctx, key, plural)
}

// basisOf changes whenever a value does that a subject takes from another.
func (f *forecast) basisOf(s *subject) string {
	var values []tree.Value
	for _, link := range s.links() {
		values = append(values, tree.String(refs.ValueAt(f.afterwards[link.Key], link.From).Text()))
	}
	return tree.List(values...).JSON()
}

// links goes by the last dry run's substitutions, since one may be part of a reference's name.
func (s *subject) links() []refs.Link { return refs.Named(s.kind, s.afterwards()) }

// cannotExist reports whether the resource would belong to, or be named by, one that is yet to be made.
// AWS would take a search for it for a malformed request.
func (s *subject) cannotExist(asked *request.Request, rec *record.Record) bool {
	fields := slices.Concat(s.kind.Identity, identity.NamingFields(s.kind))
	for _, field := range s.kind.Fields {
		if field.Immutable && !s.kind.Named() {
			fields = append(fields, field.Path)
		}
	}
	return !rec.MayExist() && slices.ContainsFunc(fields, func(path tree.Path) bool { return IsUnknown(asked.Spec.Desired.Get(path)) })
}
