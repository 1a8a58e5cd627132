package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// avoidUnknownErrors keeps a list from being asked for a key outright where it may refuse a missing
// one with a code that nobody knows. It is asked by a filter, or for all. Only an operation that
// pages, or one of an API that models no errors, surely lists all when it is given no key.
func avoidUnknownErrors(g *guess) error {
	read, key := g.draft.Kind.Read, g.draft.OwnKey()
	if read.Hooked() || !read.Lists() || key == nil || len(g.service.Errors) > 0 && g.read.Paging == nil {
		return nil
	}
	index := slices.IndexFunc(read.Inputs, func(m bind.Mapping) bool {
		member := m.SDK.Segments[0].Member
		return m.Place.Path() == key.Path() && !member.Required && !g.isSpokenFor(member.Name)
	})
	listed, isListed := read.ListedAt(*key)
	if index < 0 || !isListed || g.knowsAbsence() {
		return nil
	}
	const why = "no error is known for a key that is missing"
	g.config.Read.Omit = append(g.config.Read.Omit, read.Inputs[index].SDK.String())
	g.because(why, "read", "omit")
	filter := bind.DocumentedFilter(g.read.Input, listed.SDK.Segments[len(listed.SDK.Segments)-1].Member)
	if filter != nil {
		put(&g.config.Read.Filters, filter.Name, key.String())
		g.because(why, "read", "filters", filter.Name)
	}
	return nil
}

// knowsAbsence reports whether some error is known to mean that the resource itself is missing.
func (g *guess) knowsAbsence() bool {
	absences := g.noun.Absences(slices.Concat(g.read.Errors, deref.OrZero(g.remove).Errors))
	return len(deref.OrZero(g.written.Read).NotFound)+len(g.shared.NotFound) > 0 ||
		len(errorsOf(absences, naming.Itself, naming.Perhaps, naming.Anything)) > 0
}

// ownerTagFilter finds resources by the runtime's owner tag.
const ownerTagFilter = "tag:services.k8s.aws:owner"

// inferFind completes the search for a resource whose handles are not known.
func inferFind(g *guess) error {
	if g.config.Find == nil && g.isFoundByOwnerTag() {
		g.config.Find = &config.Binding{Operation: g.read.Name, Resource: g.config.Read.Resource}
		g.because("its list shows the owner tag, which the create sends", "find")
		// A filter that the docs do not offer may be refused. The list is searched for the tag all the same.
		if strings.Contains(bind.FilterMember(g.read.Input).Doc, "tag:") {
			g.config.Find.Filters = map[string]string{ownerTagFilter: string(bind.Owner)}
		}
	}
	operation := g.operationOf(g.config.Find)
	if operation == nil {
		return nil
	}
	if len(g.config.Find.NotFound) == 0 {
		g.listAbsences(operation, g.config.Find, "find")
	}
	reply, err := g.inferReply(operation, g.config.Find, "find")
	for _, place := range g.draft.Identity {
		inStruct := place.Root == bind.Spec && len(place.Fields) > 1 && g.config.Find.Output[place.Top()] == ""
		if err == nil && inStruct && g.isWhole(place.Fields[0], reply) {
			put(&g.config.Find.Output, place.Top(), ".")
			g.because("the resource has most of its fields", "find", "output", place.Top())
		}
	}
	return err
}

// isFoundByOwnerTag reports whether the read can list resources by any tag. Only APIs in EC2's style can,
// and those model no errors.
func (g *guess) isFoundByOwnerTag() bool {
	tagging := g.draft.Kind.Tagging
	return !g.draft.Named() && tagging != nil && tagging.AtCreate && tagging.Read == nil &&
		g.draft.Kind.Read.Lists() && bind.FilterMember(g.read.Input) != nil && len(g.service.Errors) == 0
}

// showsHidden matches a switch without which a read leaves out resources that exist.
var showsHidden = regexp.MustCompile(`^Include(Disabled|Deprecated|Inactive|Archived)`)

// askForAll sends the constants that make the read, and a search that no person wrote, leave nothing out.
// An input that a hook edits is left to that.
func askForAll(g *guess) error {
	for _, search := range []struct {
		key   string
		bound *bind.Binding
		cfg   *config.Binding
	}{{"read", g.draft.Kind.Read, g.config.Read}, {"find", g.draft.Kind.Find, g.config.Find}} {
		if search.cfg == nil || search.bound.Operation == nil || search.bound.Before != "" ||
			search.key == "find" && g.written.Find != nil {
			continue
		}
		for _, member := range search.bound.Operation.Input.Members {
			if all, ok := g.everything(member, search.bound); ok && !search.bound.FillsMember(member) {
				put(&search.cfg.Constants, member.Name, all)
				g.because("without it, the reply may leave something out", search.key, "constants", member.Name)
			}
		}
	}
	return nil
}

// everything returns the value by which a member of a read asks for all that there is.
func (g *guess) everything(member *model.Member, read *bind.Binding) (config.Literal, bool) {
	all := slices.IndexFunc(member.Shape.Values, func(value string) bool { return strings.EqualFold(value, "all") })
	switch {
	case member.Name == "Include" && member.Shape.Kind == model.List && member.Shape.Elem.Kind == model.Enum:
		return config.Texts(member.Shape.Elem.Values), true
	case member.Shape.Kind == model.List && strings.HasSuffix(member.Name, "Types") && g.isOwnType(member.Shape.Elem):
		return config.Texts([]string{g.noun.ValueIn(&model.Member{Shape: member.Shape.Elem})}), true
	case member.Shape.Kind == model.Bool && showsHidden.MatchString(member.Name):
		return config.True, true
	case all >= 0 && len(read.Conditions) > 0 && naming.MayFilter(member.Name):
		return config.Text(member.Shape.Values[all]), true
	}
	return config.Literal{}, false
}

// isOwnType reports whether an enum tells the kind from the others that share its read.
func (g *guess) isOwnType(enum *model.Shape) bool {
	return !strings.Contains(g.read.Name, g.noun.Word) && g.noun.ValueIn(&model.Member{Shape: enum}) != ""
}
