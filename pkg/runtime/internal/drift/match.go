package drift

import (
	"maps"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// taggingAPI is the source of the events of the one API that changes the resources of every service.
const taggingAPI = "tagging"

// mostNamed is how many objects one event may wake. More are re-checked within the budget for that.
const mostNamed = 100

// Match returns the objects whose resources an event names, and the groups in which it changed one that it does not.
func (x *Index) Match(event *cloudtrail.Event) (named []refs.Key, unnamed []Group) {
	scope := x.scopeOf(event.Account, event.Region)
	if !x.mayHaveChanged(event) || x.scopes[scope] == 0 {
		return nil, nil
	}
	names, found, kindsFound := event.Names(x.trail.Sources), keySet{}, map[string]bool{}
	values := names.Values()
	isHeld := func(alias []string) bool {
		return !slices.ContainsFunc(alias, func(value string) bool { return !values[value] })
	}
	for value := range values {
		for key := range x.byName[scopedName{scope, value}] {
			if slices.ContainsFunc(x.entries[key].aliases, isHeld) {
				found[key], kindsFound[key.Kind] = true, true
			}
		}
	}
	if len(found) > mostNamed {
		for kind := range kindsFound {
			unnamed = append(unnamed, Group{scope, kind, ""})
		}
		return nil, unnamed
	}
	for kind := range x.trail.Kinds {
		for _, parent := range x.unnamedUnder(kind, event, names, kindsFound[kind]) {
			if group := (Group{scope, kind, parent}); x.groups[group] != nil {
				unnamed = append(unnamed, group)
			}
		}
	}
	return slices.Collect(maps.Keys(found)), unnamed
}

// unnamedUnder returns the parents under which an event may have changed a resource of a kind that it does not name.
// The empty one stands for all. found says whether it names another of the kind.
func (x *Index) unnamedUnder(kind string, event *cloudtrail.Event, names *cloudtrail.Names, found bool) []string {
	calls, operation, all := x.trail.Kinds[kind], awsop.Operation(event.Operation), []string{""}
	member, isOwn := calls.Own[event.Operation]
	_, isParents := calls.OfParents[event.Operation]
	switch {
	case isOwn && member == "" && (!found || operation.Is("Associate", "Replace")):
		return all // Such a call may name the resource that gains something, and not the one that loses it.
	case found:
		return nil
	case len(names.Values()) == 0 && x.isFromService(event) && (isParents || mayBeAbout(kind, operation)):
		return all
	case isOwn && !names.HasMember(member) && (!x.named[kind] || !names.HasMember(otherForm(member))):
		return all
	case isParents:
		values := slices.Collect(maps.Keys(names.Values()))
		return slices.DeleteFunc(values, func(value string) bool { return value == "" })
	}
	return nil
}

// mayBeAbout goes by the name of an operation, which may be newer than the controller.
func mayBeAbout(kind string, operation awsop.Operation) bool {
	name := strings.ToLower(string(operation))
	isTagging := operation.Is("Untag") || strings.Contains(string(operation), "Tag")
	return isTagging || !operation.Is("Create") && strings.Contains(name, strings.ToLower(kind))
}

// otherForm returns StreamName for StreamARN, and the reverse, since some calls take either.
func otherForm(member string) string {
	member = strings.ToLower(member)
	if noun, isARN := strings.CutSuffix(member, "arn"); isARN && noun != "" {
		return noun + "name"
	}
	if noun, isName := strings.CutSuffix(member, "name"); isName && noun != "" {
		return noun + "arn"
	}
	return member
}

// mayHaveChanged reports whether an event is of a call that can change the service's resources.
func (x *Index) mayHaveChanged(event *cloudtrail.Event) bool {
	return event.Changed && (x.isFromService(event) || event.Source == taggingAPI)
}

func (x *Index) isFromService(event *cloudtrail.Event) bool {
	return slices.Contains(x.trail.Sources, event.Source)
}
