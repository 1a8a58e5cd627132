package plan

import (
	"slices"

	"github.com/ackord/ackord/pkg/runtime/internal/diff"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// guessFails reports whether a policy that names a canonical user needs sending though it compares as equal.
// It is trusted once it has been sent as it stands, and for as long as AWS shows what it first showed after that.
func (d *draft) guessFails(path tree.Path, differs bool, digests map[tree.Path]string) bool {
	desired, asRead := d.Desired.Get(path), path+"[read]"
	_, sent := d.Applied.Values[path]
	edited, first, shown := d.edited(path, desired), d.Applied.Values[asRead], diff.PolicyDigest(d.Observed.Get(path))
	digests[path] = desired.Digest()
	switch {
	case !differs && shown == diff.PolicyDigest(desired):
		return false
	case !differs && sent && !edited && (first == "" || first == shown):
		d.plan.Applied.Values[asRead] = shown
		return false
	}
	d.plan.Applied.Values[asRead], digests[asRead] = first, ""
	return !differs
}

// aliasIsNew reports whether a field has been edited to a key's alias that AWS has yet to be sent.
// No comparison shows that, since an alias matches any key.
func (d *draft) aliasIsNew(field tree.Path, digests map[tree.Path]string) bool {
	desired := d.Desired.Get(field)
	if d.policies[field].Compare != parts.CompareKey || d.immutable(field) || !diff.IsKeyAlias(desired.Text()) {
		return false
	}
	digests[field] = desired.Digest()
	_, known := d.Applied.Values[field]
	isNew := d.edited(field, desired)
	matched := d.Applied.Matched
	if !known && len(matched) > 0 && !slices.Contains(matched, d.mark(d.Input, field.Top())) {
		// The marks may be gone before AWS accepts the write.
		isNew, d.plan.Applied.Values[field] = true, record.Unsure
	}
	return isNew && diff.IsKeyARN(d.Observed.Get(field).Text())
}
