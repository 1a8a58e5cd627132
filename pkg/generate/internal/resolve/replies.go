package resolve

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// aboutTheCall matches the members of a reply that tell of the work, and not of the resource.
var aboutTheCall = regexp.MustCompile(`^(Fail|Error|Unprocessed|Unsuccessful|Warning)|(Operations?|Errors?|Failures?|Change(Info)?|(Creation|Request)Status|NotFound)$`)

// lists reports whether an operation is named for several resources.
func (b *builder) lists(operation *model.Operation) bool {
	return strings.HasPrefix(operation.Name, "List") || strings.HasPrefix(operation.Name, "Batch") ||
		!strings.HasSuffix(operation.Name, b.noun) && slices.ContainsFunc(plurals(b.noun), func(plural string) bool { return strings.HasSuffix(operation.Name, plural) })
}

// guessResource finds what describes the resource in a reply, by where its keys and the create's members are.
func (b *builder) guessResource(operation *model.Operation) (*SDKPath, error) {
	output := operation.Output
	root := SDKPath{Root: output}
	if b.lists(operation) {
		lists := b.likeliest(append(nestedLists(output), parts(root, model.List)...))
		if len(lists) != 1 {
			return nil, fmt.Errorf("%s returns no single list that describes each %s", operation.Name, b.noun)
		}
		return &lists[0], nil
	}
	content := slices.DeleteFunc(slices.Clone(output.Members), func(m *model.Member) bool { return slices.Contains(plumbing, m.Name) || isTagsMember(m) })
	flat := b.hasKey(output.Members, byID, byName, byARN)
	for _, kind := range []model.Kind{model.Struct, model.List} {
		best := b.likeliest(parts(root, kind))
		if len(best) != 1 {
			continue
		}
		shape, member := best[0].Shape(), best[0].Segments[0].Member
		keyed, isNoun := b.hasKey(shape.Members, byID, byName, byARN), b.describesNoun(shape.Name) || b.describesNoun(member.Name)
		switch {
		case kind == model.List && (flat || !keyed || !isNoun):
		case flat && (!keyed || !isNoun):
		case isNoun, len(content) == 1, b.mentionsNoun(best[0]) && b.likeness(shape) > b.likeness(output), keyed && b.likeness(shape) > b.likeness(output)+2:
			return &best[0], nil
		}
	}
	return &root, nil
}

// parts returns the structs, or the lists of structs, that lie one step below a path.
func parts(from SDKPath, kind model.Kind) []SDKPath {
	var paths []SDKPath
	for _, member := range from.Shape().Members {
		segment := Segment{Member: member}
		if kind == model.List {
			segment.Index = "[]"
		}
		path := SDKPath{from.Root, append(slices.Clone(from.Segments), segment)}
		if member.Shape.Kind == kind && !member.Shape.ElemPointer && path.Shape().Kind == model.Struct && !isTagsMember(member) {
			paths = append(paths, path)
		}
	}
	return paths
}

// nestedLists returns the lists in a reply that is wrapped in one struct.
func nestedLists(output *model.Shape) []SDKPath {
	if wrappers := parts(SDKPath{Root: output}, model.Struct); len(wrappers) == 1 && len(output.Members) == 1 {
		return parts(wrappers[0], model.List)
	}
	return nil
}

// likeliest returns the paths that are most like the resource.
func (b *builder) likeliest(paths []SDKPath) []SDKPath {
	var best []SDKPath
	most := -1
	for _, path := range paths {
		score := b.likeness(path.Shape())
		if b.mentionsNoun(path) {
			score += 4
		} else if aboutTheCall.MatchString(path.Segments[0].Member.Name) {
			continue
		}
		if name := path.Segments[0].Member.Name; b.describesNoun(name) || slices.Contains(plurals(b.noun), name) {
			score++
		} else if aboutTheCall.MatchString(name) {
			score = 0
		}
		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, path)
		}
	}
	return best
}

func (b *builder) mentionsNoun(path SDKPath) bool {
	return b.isNamedForNoun(path.Segments[len(path.Segments)-1].Member.Name) || b.isNamedForNoun(path.Shape().Name)
}

func (b *builder) isNamedForNoun(name string) bool {
	return strings.Contains(strings.ToLower(name), b.lastWord())
}

func (b *builder) lastWord() string {
	all := words(b.noun)
	return all[len(all)-1]
}

// likeness counts the create's members that a shape has, and its keys for more.
func (b *builder) likeness(shape *model.Shape) int {
	score := 0
	for _, how := range []aspect{byID, byName, byARN} {
		if b.hasKey(shape.Members, how) {
			score += 3
		}
	}
	for _, member := range shape.Members {
		if b.create != nil && b.create.Input.Member(member.Name) != nil {
			score++
		}
	}
	return score
}

// describing returns the members of a reply that describe the resource: those at its path and,
// under inference, those beside it, such as a lock token.
func (b *builder) describing(operation *model.Operation, resource *SDKPath) []*model.Member {
	if resource == nil {
		return nil
	}
	members := resource.Shape().Members
	if !b.readsBeside(resource) {
		return members
	}
	return slices.Concat(members, slices.DeleteFunc(slices.Clone(operation.Output.Members), func(member *model.Member) bool {
		return member == resource.Segments[0].Member || resource.Shape().Member(member.Name) != nil || isHTTPStatus(member)
	}))
}

func isHTTPStatus(member *model.Member) bool {
	return member.Name == "Status" && member.Shape.Kind == model.Int32
}

func (b *builder) readsBeside(resource *SDKPath) bool {
	return !b.configured && resource != nil && len(resource.Segments) > 0 && resource.each() == 0
}

// wraps reports whether a field is a struct most of whose fields a shape holds as its own members,
// as a Table has those of a TableInput.
func wraps(field *api.Field, shape *model.Shape) bool {
	if field.Type.Struct == nil || field.Type.Struct.Union {
		return false
	}
	held := 0
	for _, inner := range field.Type.Struct.Fields {
		if api.MemberFor(inner, shape) != nil {
			held++
		}
	}
	return held > 1 && 2*held > len(field.Type.Struct.Fields)
}

// unwraps reports whether a field that no member of the read holds is read from the resource as a whole.
func (b *builder) unwraps(field *api.Field, resource *model.Shape) bool {
	return !b.configured && len(field.Members) > 0 && b.isNamedForNoun(field.Members[0]) && wraps(field, resource)
}

// inferNestedARN finds the ARN that a read reports only within the resource's metadata.
func (b *builder) inferNestedARN() error {
	read := orZero(b.config.Read)
	if b.configured || b.read == nil || b.describes(b.read, b.resource, Place{Root: ARN}) || b.config.ARN+read.Output[string(ARN)] != "" {
		return nil
	}
	for _, path := range parts(SDKPath{Root: b.resource.Shape()}, model.Struct) {
		holder := path.Segments[0].Member.Name
		for _, member := range path.Shape().Members {
			if member.Shape.Kind == model.String && (strings.EqualFold(member.Name, b.noun+"Arn") && strings.HasPrefix(holder, b.noun) || b.namesARN(member.Name) && holder == "Metadata") {
				outputs := map[string]string{string(ARN): holder + "." + member.Name}
				maps.Copy(outputs, read.Output)
				read.Output, b.config.Read = outputs, &read
				return nil
			}
		}
	}
	return nil
}
