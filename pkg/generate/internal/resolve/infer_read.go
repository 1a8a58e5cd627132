package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// inferPicking makes sure that a read, or a search by name, answers with this resource and no other.
func (b *builder) inferPicking(read *Binding, pos config.Pos) error {
	if read.hooked() {
		return nil
	}
	if read.Resource == nil || read.Resource.each() == 0 {
		if b.addressesSurely(read) || b.key != nil && read.sends(b.key.Top()) {
			return nil
		}
		return b.pickByIdentity(read, pos)
	}
	b.avoidUnknownErrors(read)
	for _, place := range b.identity {
		if read.sends(place.Top()) {
			continue
		}
		condition, listed := listedAt(read, place)
		// A key that AWS made tells the resource from all others, wherever they are.
		switch madeByAWS := b.key != nil && b.key.Root != Spec; {
		case madeByAWS && place.Path() != b.key.Path():
		case listed:
			if b.key == nil && place.Root == Spec && !slices.Contains(b.needed, place.Path()) {
				if err := b.doubt("%s may be left out, and then %s does not tell one %s from another", place.Path(), read.Operation.Name, b.noun); err != nil {
					return err
				}
			}
			read.Conditions = append(read.Conditions, Condition{Mapping: condition})
		default:
			return pos.Errorf("%s neither takes %s nor lists resources with it", read.Operation.Name, place.Path())
		}
	}
	if b.key == nil && len(b.identity) == 1 && len(read.Conditions) == 0 && b.hasKey(read.Resource.Shape().Members, byID, byName) {
		return b.doubt("%s lists several for one %s, and the delete does not say which it removes", read.Operation.Name, b.identity[0].Path())
	}
	return nil
}

func listedAt(read *Binding, place Place) (Mapping, bool) {
	for _, output := range read.Outputs {
		if mapping, ok := output.narrowedTo(place.Path()); ok {
			return mapping, true
		}
	}
	return Mapping{}, false
}

// avoidUnknownErrors keeps a list from being asked for a key outright where it may refuse a missing
// one with a code that nobody knows. It is asked by a filter, or for all. Only an operation that
// pages, or one of an API that models no errors, surely lists all when it is given no key.
func (b *builder) avoidUnknownErrors(read *Binding) {
	listsAll := len(b.service.Errors) == 0 || read.Operation.Paging != nil
	own, general, _ := b.absences(slices.Concat(read.Operation.Errors, orZero(b.remove).Errors), false)
	if !listsAll || len(read.NotFound)+len(own)+len(general) > 0 || b.key == nil {
		return
	}
	index := slices.IndexFunc(read.Inputs, func(m Mapping) bool { return m.Place.Path() == b.key.Path() && !m.SDK.Segments[0].Member.Required })
	listed, ok := listedAt(read, *b.key)
	if index < 0 || !ok {
		return
	}
	read.Inputs = slices.Delete(read.Inputs, index, index+1)
	if filter := documentedFilter(read.Operation.Input, listed.SDK.Segments[len(listed.SDK.Segments)-1].Member); filter != nil {
		filter.Place = *b.key
		read.Filters = append(read.Filters, *filter)
	}
}

var pageMember = regexp.MustCompile(`(Next|Page|Pagination|Continuation)Token$|Marker$|^(Position|Offset|Token|Cursor)$`)

// checkReads refuses a search that could stop before it has seen the resource, and asks for all
// that a read only reports on request.
func (b *builder) checkReads() error {
	for _, read := range []*Binding{b.kind.Read, b.kind.Find} {
		if b.configured || read == nil || read.Operation == nil || read.hooked() {
			continue
		}
		input := read.Operation.Input
		if len(read.Conditions) > 0 && read.Paging == nil && slices.ContainsFunc(input.Members, func(m *model.Member) bool { return pageMember.MatchString(m.Name) }) {
			if err := b.doubt("the pages of %s cannot be followed, so a resource on a later one would seem absent", read.Operation.Name); err != nil {
				return err
			}
		}
		askForAll(read)
		if member := defaultFilter(read); member != nil {
			if err := b.doubt("%s may list only some unless it is given %s, so the resource could seem absent", read.Operation.Name, member.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// showsHidden matches a switch without which a read leaves out resources that exist.
var showsHidden = regexp.MustCompile(`^Include(Disabled|Deprecated|Inactive|Archived)`)

// askForAll sends the constants that make a read leave nothing out.
func askForAll(read *Binding) {
	input := read.Operation.Input
	for _, member := range input.Members {
		all := slices.IndexFunc(member.Shape.Values, func(value string) bool { return strings.EqualFold(value, "all") })
		switch {
		case read.fillsMember(member):
		case member.Name == "Include" && member.Shape.Kind == model.List && member.Shape.Elem.Kind == model.Enum:
			each := Place{Root: Constant, Type: &api.Type{Kind: model.List, Elem: api.Text}, Texts: member.Shape.Elem.Values}
			read.Inputs = append(read.Inputs, Mapping{memberPath(input, member), each})
		case member.Shape.Kind == model.Bool && showsHidden.MatchString(member.Name):
			read.Inputs = append(read.Inputs, Mapping{memberPath(input, member), Place{Root: Constant, Type: simpleTypes["boolean"], Texts: []string{"true"}}})
		case all >= 0 && len(read.Conditions) > 0 && !noFilter.MatchString(member.Name):
			read.Inputs = append(read.Inputs, Mapping{memberPath(input, member), Place{Root: Constant, Type: api.Text, Texts: member.Shape.Values[all : all+1]}})
		}
	}
}

var (
	hasDefault    = regexp.MustCompile(`(?i)\bdefault|\bif (no|not|you (don't|do not))\b`)
	defaultsToAll = regexp.MustCompile(`(?i)\b(all|any)\b`)
	// noFilter matches members that shape a list, or that leave out only what others own.
	noFilter = regexp.MustCompile(`Sort|Order|Owner|CrossAccount|Locale|Language|Format|Fields`)
)

// defaultFilter returns an enum that a list is not sent, and whose default narrows it; nil if there is none.
func defaultFilter(read *Binding) *model.Member {
	for _, member := range read.Operation.Input.Members {
		isEnum := member.Shape.Kind == model.Enum || member.Shape.Kind == model.List && member.Shape.Elem.Kind == model.Enum
		if len(read.Conditions) > 0 && isEnum && !noFilter.MatchString(member.Name) && hasDefault.MatchString(member.Doc) && !defaultsToAll.MatchString(member.Doc) &&
			!read.fillsMember(member) {
			return member
		}
	}
	return nil
}

var (
	absenceName = regexp.MustCompile(`^(?:[A-Z]{2,4}?)??(?:(?:NoSuch|Nonexistent|NonExistent|Unknown)(\w*?)|(\w*?)(?:NotFound|DoesNotExist|NotExists?))(?:Exists|Exception|Fault|Error)?$`)
	anyResource = regexp.MustCompile(`^([A-Z]{2,4})?(Resource|Entity|Item|Object)$`)
)

// inferNotFound returns the errors that mean that the resource is missing, or its parent, without which it cannot be.
func (b *builder) inferNotFound(read *model.Operation) []string {
	own, general, parents := b.absences(read.Errors, false)
	why := "the error's name says that the resource is missing"
	if len(own)+len(general) == 0 && b.remove != nil {
		// A model may list the error for the delete alone, though the read gives it too.
		own, general, _ = b.absences(b.remove.Errors, false)
		why += "; the model lists it for " + b.remove.Name
	}
	if len(own)+len(general)+len(read.Errors) == 0 {
		own, general, _ = b.absences(b.service.Errors, true)
		// Where the create lists errors, the read's are not unknown: it has none of the service's general ones.
		general = slices.DeleteFunc(general, func(name string) bool { return len(orZero(b.create).Errors) > 0 || !b.isUsualForReads(name) })
		why = "of the service's errors, this one's name says that the resource is missing"
	}
	if read == b.read {
		b.ownsNotFound = len(own) > 0
	}
	if len(own) == 0 {
		own = general
	}
	if len(own) == 0 && !b.lists(read) {
		return nil
	}
	if len(parents) > 0 {
		why += "; with no parent, there is none either"
	}
	if len(own) > 0 && read == b.read {
		b.explain(TopicNotFound, why)
	}
	return append(own, parents...)
}

// isUsualForReads reports whether most of the service's reads list an error. If no operation does,
// it came with those that are newer than the model, and counts too.
func (b *builder) isUsualForReads(name string) bool {
	reads, listing, anyLists := 0, 0, false
	for _, operation := range b.service.Operations {
		lists := slices.ContainsFunc(operation.Errors, func(e model.Error) bool { return e.Name == name })
		anyLists = anyLists || lists
		if strings.HasPrefix(operation.Name, "Get") || strings.HasPrefix(operation.Name, "Describe") {
			if reads++; lists {
				listing++
			}
		}
	}
	return 2*listing > reads || !anyLists
}

// absences sorts errors by what they say is missing. With exact set, only the whole noun counts as own.
func (b *builder) absences(errors []model.Error, exact bool) (own, general, parents []string) {
	for _, e := range errors {
		// The code on the wire may say more than the name of the type.
		match := absenceName.FindStringSubmatch(e.Code)
		if match == nil || !strings.Contains(e.Code, b.noun) {
			match = absenceName.FindStringSubmatch(e.Name)
		}
		if match == nil {
			continue
		}
		thing := cmp.Or(match[1], match[2])
		stem, _ := splitKey(thing)
		rank, isOwn := b.stems[strings.ToLower(thing)]
		if !isOwn && stem != "" {
			rank, isOwn = b.stems[stem]
		}
		switch {
		case thing == "" && !strings.Contains(e.Name, "Unknown"), anyResource.MatchString(thing) && !strings.EqualFold(thing, b.noun):
			general = append(general, e.Name)
		case thing == "":
		case isOwn && (rank == 0 || !exact):
			own = append(own, e.Name)
		case slices.ContainsFunc(b.identity, func(place Place) bool {
			return len(place.Fields) == 1 && slices.ContainsFunc(place.Fields[0].Members, func(name string) bool { other, _ := splitKey(name); return other == stem })
		}):
			parents = append(parents, e.Name)
		}
	}
	return own, general, parents
}
