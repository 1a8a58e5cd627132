package diagnosis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/refs"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// wait is one clause of a message that says what an object waits for.
type wait struct {
	// field is empty for a substitution.
	field                           tree.Path
	kind, namespace, name, obstacle string
}

var waitClause = regexp.MustCompile(`(?:^|; )(?:\$\([^;]*?|(\S+)) waits for (\w+) ([^\s/]+)/([^\s,]+), which ([^;\n]*)`)

func parseWaits(message string) []wait {
	var waits []wait
	for _, m := range waitClause.FindAllStringSubmatch(message, -1) {
		if clause := (wait{tree.Path(m[1]), m[2], m[3], m[4], m[5]}); !slices.Contains(waits, clause) {
			waits = append(waits, clause)
		}
	}
	return waits
}

// isFor needs the field, since Kubernetes and AWS each have a kind called Secret.
func (w wait) isFor(link refs.Link) bool {
	return w.kind == link.Kind && w.namespace == link.Namespace && w.name == link.Name &&
		(w.field == "" || w.field == link.Field)
}

// linksOf returns all that an object names, but for Secrets.
func (g *graph) linksOf(e *Entry) []refs.Link {
	switch {
	case e.links != nil:
	case e.kind.table != nil:
		e.links = refs.Named(e.kind.table, e.object)
	case e.kind.Service == "":
		from := e.object.Get("spec.from.resource")
		service, _, _ := strings.Cut(from.Field("group").Text(), ".")
		e.links = []refs.Link{{Field: "spec.from.resource", Key: refs.Key{
			Service: service, Kind: from.Field("kind").Text(), Namespace: e.Namespace, Name: from.Field("name").Text(),
		}}}
	default:
		e.links = append(g.guessLinks(e, "spec", e.object.Field("spec")), refs.Named(&parts.Kind{}, e.object)...)
	}
	return e.links
}

// guessLinks finds the references of a kind that the command has no table for, by their shape.
func (g *graph) guessLinks(e *Entry, path tree.Path, value tree.Value) []refs.Link {
	var links []refs.Link
	noun, isRef := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(path.Name(), "[]"), "s"), "Ref")
	if name := value.Get("from.name").Text(); isRef && name != "" {
		link := refs.Link{Field: tree.Path(strings.TrimSuffix(string(path), "[]"))}
		link.Namespace, link.Name = cmp.Or(value.Get("from.namespace").Text(), e.Namespace), name
		if kind, found := g.guessKind(e, link, noun); found {
			link.Service, link.Kind = kind.Service, kind.Name
			links = append(links, link)
		}
		return links
	}
	for _, item := range value.Items() {
		links = append(links, g.guessLinks(e, path+"[]", item)...)
	}
	for _, key := range value.Keys() {
		links = append(links, g.guessLinks(e, path.Child(key), value.Field(key))...)
	}
	return links
}

// guessKind takes the kind that the controller says it waits for, or else one that the field's name ends in.
// Of several, it prefers one that has an object of that name, then the object's own service, then the longest name.
func (g *graph) guessKind(e *Entry, link refs.Link, noun string) (Kind, bool) {
	told := slices.IndexFunc(e.waits, func(w wait) bool { return w.field == link.Field && w.name == link.Name })
	var best Kind
	var bestScore int
	for _, kind := range g.Kinds {
		fits := strings.HasSuffix(strings.ToLower(noun), strings.ToLower(kind.Name))
		if told >= 0 {
			fits = kind.Name == e.waits[told].kind
		}
		score := len(kind.Name)
		if kind.Service == e.Service {
			score += 1 << 10
		}
		target := g.entries[Name{kind.Service, kind.Name, link.Namespace, link.Name}]
		if target != nil && target.object.Exists() {
			score += 1 << 20
		}
		if fits && score > bestScore {
			best, bestScore = kind, score
		}
	}
	return best, bestScore > 0
}

// referrersOf returns the objects that hold up an object's deletion.
func (g *graph) referrersOf(e *Entry) []*Entry {
	if g.referrers == nil {
		g.referrers = map[Name][]*Entry{}
		for _, other := range g.entries {
			if !other.object.Exists() || other.Service == "" {
				continue
			}
			for _, link := range g.linksOf(other) {
				g.referrers[nameOf(link.Key)] = append(g.referrers[nameOf(link.Key)], other)
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(g.referrers[e.Name]), func(other *Entry) bool { return other == e })
	sortByName(found)
	return slices.Compact(found)
}
