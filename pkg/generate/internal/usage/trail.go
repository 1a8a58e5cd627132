package usage

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// EventSources returns what CloudTrail may call a service, sorted. That is nearly always its signing name.
// A few go by the SDK's name, or by the last word of the signing name.
func EventSources(service *model.Service) []string {
	namespace := service.ARNNamespace
	sources := []string{namespace, service.Package, namespace[strings.LastIndex(namespace, "-")+1:]}
	return slices.Compact(slices.Sorted(slices.Values(sources)))
}

// Changes is a kind's parts.Calls: the operations that may change its resources, whoever calls them.
type Changes struct {
	Kind           string
	Own, OfParents map[string]string
}

var changesNothing = regexp.MustCompile(
	`^(BatchGet|Check|Describe|Export|Get|Head|List|Lookup|Preview|Search|Simulate|Test|Validate)[A-Z]`)

// displaces matches the calls that may take something from one resource, and name only the one that gets it.
var displaces = regexp.MustCompile(`^Associate[A-Z]|^Replace\w+Association$`)

// ChangesOf returns those of each kind. calls holds the operations that each calls, its hooks included.
func ChangesOf(service *bind.Service, calls map[*bind.Kind][]string) []Changes {
	nouns := slices.Collect(maps.Values(naming.All(service.Model)))
	var all []Changes
	for _, kind := range service.Kinds {
		changes := Changes{kind.Name, map[string]string{}, map[string]string{}}
		parents, offered := parentsOf(service, kind), Offered(service.Model, kind)
		for name, operation := range service.Model.Operations {
			if changesNothing.MatchString(name) || tagging.MatchString(name) {
				continue
			}
			member := ownMember(service.Model, kind, parents, operation)
			isOffered := slices.Contains(offered, name) && member != nil
			isCalled := slices.Contains(calls[kind], name) || bindsLater(kind, operation)
			if !isOffered && (creates(kind, operation) && !bindsLater(kind, operation) ||
				!isCalled && !isNamedFor(kind, name, nouns)) {
				continue
			}
			switch parent := parentTaken(parents, operation); {
			case parent != "" && (member == nil || !member.Required):
				changes.OfParents[name] = parent
			case member == nil, isCalled && displaces.MatchString(name):
				changes.Own[name] = ""
			default:
				changes.Own[name] = member.Name
			}
		}
		for _, path := range slices.Sorted(maps.Keys(parents)) {
			if operation := parents[path].Delete.Operation; operation != nil {
				changes.OfParents[operation.Name] = path
				delete(changes.Own, operation.Name)
			}
		}
		all = append(all, changes)
	}
	return all
}

// tagging matches the calls that tag anything. Their events always hold an id, a name or an ARN.
var tagging = regexp.MustCompile(`^(Tag|Untag)[A-Z]|Tags($|(To|From|For)[A-Z])`)

// creates holds for a call that makes another resource of the kind, and so changes none that exists.
func creates(kind *bind.Kind, operation *model.Operation) bool {
	action, _ := naming.SplitVerb(operation.Name)
	return kind.Create.Operation == operation || slices.Contains([]string{"Create", "Copy", "Restore"}, action) ||
		slices.ContainsFunc(kind.Alternatives, func(a bind.Alternative) bool { return a.Create.Operation == operation })
}

// bindsLater holds for a call by which the kind updates or deletes.
func bindsLater(kind *bind.Kind, operation *model.Operation) bool {
	return kind.Delete.Operation == operation || slices.ContainsFunc(kind.Updates, func(u *bind.Update) bool {
		return slices.ContainsFunc([]*bind.Binding{u.Write, u.Add, u.Change}, func(binding *bind.Binding) bool {
			return binding != nil && binding.Operation == operation
		})
	})
}

// isNamedFor reports whether an operation's subject starts with the kind's noun, and with no longer one.
func isNamedFor(kind *bind.Kind, operation string, nouns []string) bool {
	_, subject := naming.SplitVerb(operation)
	own := noun(kind)
	return strings.HasPrefix(subject, own) && !slices.ContainsFunc(nouns, func(other string) bool {
		return len(other) > len(own) && strings.HasPrefix(subject, other)
	})
}

// ownMember returns the member by which an operation names the resource itself; nil if it has none.
func ownMember(
	service *model.Service, kind *bind.Kind, parents map[string]*bind.Kind, operation *model.Operation,
) *model.Member {
	paths := slices.Concat(kind.Identity, kind.Handles)
	if own := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return parents[path] != nil }); len(own) > 0 {
		paths = own
	}
	isPicked := slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, "status.") })
	ownNoun := naming.Of(service, noun(kind))
	for _, member := range operation.Input.Members {
		how, _, isKey := ownNoun.OwnKey(naming.KeyName(member))
		if isKey && (how == naming.ByARN || how == naming.ByID && isPicked) ||
			slices.ContainsFunc(paths, func(path string) bool { return addresses(kind, path, member.Name, true) }) {
			return member
		}
	}
	return nil
}

// parentsOf returns, by the field that names each, the service's kinds that a resource is made in and stays in.
func parentsOf(service *bind.Service, kind *bind.Kind) map[string]*bind.Kind {
	parents := map[string]*bind.Kind{}
	for _, reference := range kind.References {
		path := "spec." + reference.Into.JSON
		policy := policyOf(kind, path)
		isFixed := policy != nil && (policy.Immutable || policy.Identity) && reference.Into.Type.IsText()
		index := slices.IndexFunc(service.Kinds, func(other *bind.Kind) bool { return other.Name == reference.Kind })
		isOwn := reference.Service == "" || reference.Service == service.Model.Name()
		if isFixed && isOwn && index >= 0 && strings.Count(reference.Path, ".") == 1 && service.Kinds[index] != kind {
			parents[path] = service.Kinds[index]
		}
	}
	return parents
}

// parentTaken returns the field of a parent that the operation must be given; empty if there is none.
func parentTaken(parents map[string]*bind.Kind, operation *model.Operation) string {
	for _, path := range slices.Sorted(maps.Keys(parents)) {
		if slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool {
			return member.Required && strings.EqualFold("spec."+member.Name, path)
		}) {
			return path
		}
	}
	return ""
}
