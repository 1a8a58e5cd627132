package importer

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/ackord/ackord/pkg/names"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// longestName is what a label and a Service's name can hold too.
	longestName  = 63
	digestLength = 6
)

// slot is a name within a kind and namespace.
type slot struct {
	kind *parts.Kind
	name string
}

// name gives each manifest of one namespace a name that no other object has, or applying it would overwrite that.
// Where resources would share one, each gets a digest of its identity, so that the order of a list decides nothing.
func (r *run) name(ctx context.Context, manifests []*Manifest) error {
	taken, wanted := map[slot]bool{}, map[slot]int{}
	listed := map[*parts.Kind]bool{}
	for _, m := range manifests {
		if kind := m.item.Kind; !listed[kind.Kind] {
			stored, err := r.objects.in(ctx, kind, m.Namespace)
			if listed[kind.Kind] = true; err != nil {
				return err
			}
			for _, o := range stored {
				taken[slot{kind.Kind, o.GetName()}] = true
			}
		}
		if m.Name == "" {
			m.Name = slug(strings.Join(r.words(ctx, m.item, true), "-"))
		}
		wanted[slot{m.item.Kind.Kind, m.Name}]++
	}
	for _, m := range manifests {
		base, at := m.Name, slot{m.item.Kind.Kind, m.Name}
		tooLong := m.FormerOwner == "" && len(base) > longestName || len(base) > 253
		digest := tree.String(m.item.Existing.Resource().String())
		for unusable := base == "" || tooLong || taken[at] || wanted[at] > 1; unusable; {
			digest = tree.String(digest.Digest())
			at.name = withDigest(base, m.item.Kind.Name, digest.Text())
			unusable = taken[at] || wanted[at] > 0
		}
		m.Name, taken[at] = at.name, true
	}
	return nil
}

func withDigest(base, kind, digest string) string {
	if base == "" {
		base = slug(kind)
	}
	return strings.TrimRight(base[:min(len(base), longestName-1-digestLength)], "-.") + "-" + digest[:digestLength]
}

var (
	unfit = regexp.MustCompile(`[^a-z0-9]+`)
	uuid  = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

func slug(text string) string {
	return strings.Trim(unfit.ReplaceAllString(strings.ToLower(text), "-"), "-")
}

// words returns what people call a resource, after what they call its parent.
func (r *run) words(ctx context.Context, item *survey.Item, withParent bool) []string {
	var words []string
	parent, _ := survey.ParentOf(item.Kind)
	if item.Kind.List.Parent != "" && withParent {
		value := item.Existing.Value(parent.Field).Text()
		for _, candidate := range r.survey.Of(ctx, parent.Kind).Items {
			if candidate.Existing != nil && candidate.Existing.Value(parent.From).Text() == value {
				words = r.words(ctx, candidate, false)
			}
		}
	}
	if label := labelOf(item); label != "" {
		return append(words, label)
	}
	account := item.Existing.Resource().Account
	for _, path := range item.Kind.Identity {
		switch value := item.Existing.Value(path).Text(); {
		case path == item.Kind.List.Parent, value == account:
		case path.Within("status") && uuid.MatchString(value):
			words = append(words, item.Kind.Name, value[:8])
		default:
			words = append(words, shortForm(parts.MaskPasswords(value)))
		}
	}
	return words
}

// labelOf returns the name of a resource whose id AWS picks; empty if it has none.
func labelOf(item *survey.Item) string {
	if item.Kind.Named() {
		return ""
	}
	candidates := []string{item.Existing.ObservedTags["Name"]}
	ownName := tree.Path("spec." + names.JSON(item.Kind.Name) + "Name")
	for _, path := range slices.Concat([]tree.Path{"spec.name", ownName}, item.Kind.FoundBy) {
		candidates = append(candidates, item.Existing.Value(path).Text())
	}
	candidates = slices.DeleteFunc(candidates, func(text string) bool { return slug(text) == "" })
	return append(candidates, "")[0]
}

// shortForm leaves of an ARN what follows the resource's type, and of a URL what follows the scheme and the user.
func shortForm(text string) string {
	if parsed, err := arn.Parse(text); err == nil {
		return parsed.Resource[strings.IndexAny(parsed.Resource, ":/")+1:]
	}
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		address, _, _ := strings.Cut(rest[strings.LastIndex(rest, "@")+1:], "?")
		return address
	}
	return text
}
