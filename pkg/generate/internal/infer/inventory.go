package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
)

// inferInventories gives each kind the first list whose items say which resource each is.
// It follows inferReferences, since a list that needs a parent goes by the reference to that.
func inferInventories(made []*guess) {
	for _, g := range made {
		written := deref.OrZero(deref.OrZero(g.written.Inventory).List)
		// A config that does not bind is reported when the whole service is bound.
		if written.Hook != "" || !g.attempt(bind.Whole, func() {}) {
			continue
		}
		operations := g.listsToTry(written)
		for index, operation := range operations {
			inventory := g.written.Inventory.Clone()
			inventory.List = g.completeList(deref.OrZero(inventory.List), operation)
			_, err := g.draft.BindInventory(&config.Inventory{List: inventory.List})
			// The fault of a list that is written in part is reported for the last operation that it may mean.
			isWritten := deref.OrZero(g.written.Inventory).List != nil
			if err == nil || isWritten && index == len(operations)-1 {
				if g.config.Inventory = inventory; written.Operation == "" {
					g.because("its items say which resource each is", "inventory", "list")
				}
				break
			}
		}
	}
}

func (g *guess) listsToTry(written config.Binding) []*model.Operation {
	if written.Operation != "" {
		return naming.Existing(g.service, []string{g.noun.Fill(written.Operation)})
	}
	candidates := slices.Clone(g.candidates.List)
	if read := g.draft.Kind.Read; read.Operation != nil && read.Lists() {
		candidates = append(candidates, read.Operation.Name)
	}
	return naming.Existing(g.service, candidates)
}

// completeList fills in what is not written of a list.
func (g *guess) completeList(list config.Binding, operation *model.Operation) *config.Binding {
	list.Operation = operation.Name
	var named []string
	for _, member := range operation.Input.Members {
		place, hasField := g.draft.AnyPlaceFor(member)
		if !hasField || list.Input != nil {
			continue
		}
		isParent := g.draft.IsParent(place) && member.Shape.Kind == model.String &&
			(member.Required || g.draft.IsIdentity(place.Path()))
		if isParent || member.Required && g.draft.IsEnumerated(place, member.Shape) {
			put(&list.Input, member.Name, place.Path())
		}
	}
	named = slices.AppendSeq(named, maps.Values(list.Input))
	if len(list.Input) > 0 && list.NotFound == nil {
		// The read is told of the same parent.
		list.NotFound = g.draft.Kind.Read.NotFound
	}
	for _, items := range g.itemsToTry(operation) {
		if list.Resource != "" && list.Resource != items.String() {
			continue
		}
		if outputs := g.namesIn(items, named); outputs != nil || list.Output != nil || list.After != "" {
			if list.Resource = items.String(); list.Output == nil {
				list.Output = outputs
			}
			break
		}
	}
	return &list
}

// itemsToTry returns the lists in a reply that may hold the resources.
func (g *guess) itemsToTry(operation *model.Operation) []bind.SDKPath {
	if read := g.draft.Kind.Read; read.Operation == operation && read.Lists() {
		return []bind.SDKPath{*read.Resource}
	}
	var all, ofNoun []bind.SDKPath
	holder := bind.SDKPath{Root: operation.Output}
	if wrappers := holder.Structs(model.Struct); len(wrappers) == 1 && len(operation.Output.Members) == 1 {
		holder = wrappers[0]
	}
	for _, member := range holder.Shape().Members {
		if member.Shape.Kind != model.List || member.Shape.ElemPointer || aboutTheCall.MatchString(member.Name) {
			continue
		}
		items := holder
		items.Segments = append(slices.Clone(holder.Segments), bind.Segment{Member: member, Index: "[]"})
		if all = append(all, items); g.noun.IsNamedIn(member.Name) || g.noun.IsNamedIn(items.Shape().Name) {
			ofNoun = append(ofNoun, items)
		}
	}
	if len(all) == 1 {
		return all
	}
	return ofNoun
}

// namesIn returns, by path, the members of an item that name its resource; nil if they do not suffice.
// known lists the paths whose values the list is sent.
func (g *guess) namesIn(items bind.SDKPath, known []string) map[string]string {
	members := map[string]string{}
	for _, path := range g.draft.NamingPaths() {
		if member := g.memberFor(path, items); member != "" && !slices.Contains(known, path) {
			members[path] = member
		}
	}
	if items.Shape().Kind == model.String && len(members) != 1 {
		members = g.bareName(items, known)
	}
	suffices := func(members map[string]string) bool {
		return g.draft.IsNamedBy(slices.AppendSeq(slices.Clone(known), maps.Keys(members)))
	}
	if !suffices(members) {
		return nil
	}
	// The ARN is the last resort, as a list and a read may spell it differently.
	arn, hasARN := members[api.ARNPath]
	if delete(members, api.ARNPath); hasARN && !suffices(members) {
		members[string(bind.ARN)] = arn
	}
	return members
}

// memberFor returns where an item has the value of a path; empty if it has none.
func (g *guess) memberFor(path string, items bind.SDKPath) string {
	members := items.Shape().Members
	if items.Shape().Kind == model.String {
		// A list of strings is named for what each is.
		name := strings.TrimSuffix(strings.TrimSuffix(items.Segments[len(items.Segments)-1].Member.Name, "List"), "s")
		members = []*model.Member{{Name: name, Shape: items.Shape()}}
	}
	place, err := g.draft.Place(path, nil, config.Pos{})
	index := slices.IndexFunc(members, func(member *model.Member) bool {
		if path == api.ARNPath {
			return g.draft.NamesARN(member.Name) && member.Shape.Kind == model.String
		}
		return err == nil && len(place.Fields) == 1 && place.Fields[0].Is(member.Name) && place.Type.IsText() &&
			api.Convertible(place.Type, member.Shape)
	})
	switch {
	case index < 0:
		return ""
	case items.Shape().Kind == model.String:
		return "."
	}
	return members[index].Name
}

// bareName takes strings in a list that is named for the noun, such as Clusters, for the one name that is not known.
func (g *guess) bareName(items bind.SDKPath, known []string) map[string]string {
	unknown := slices.DeleteFunc(slices.Clone(g.draft.Kind.Identity), func(path string) bool {
		return slices.Contains(known, path)
	})
	list := items.Segments[len(items.Segments)-1].Member.Name
	if len(unknown) != 1 || !g.draft.Named() || !slices.Contains(naming.Plurals(g.noun.Word), list) {
		return nil
	}
	return map[string]string{unknown[0]: "."}
}
