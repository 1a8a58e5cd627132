package resolve

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// aspect is the way in which a member names a resource.
type aspect string

// Each but byNoun is the ending of such a member's name.
const (
	byID         aspect = "id"
	byName       aspect = "name"
	byARN        aspect = "arn"
	byIdentifier aspect = "identifier"
	byNoun       aspect = ""
)

// guesses is what inference has worked out about a kind. It stays empty for one that config describes in full.
type guesses struct {
	// stems ranks what the kind's own keys may be called.
	stems map[string]int
	// synonyms holds the names of the members that hold each own key; respellings other names of the create's members.
	synonyms    map[aspect][]string
	respellings map[string][]string
	// wrapped holds the names of the members that take a key which lies within a struct, by its path.
	wrapped map[string][]string
	// key is the part of the identity that is the resource's own and no parent's; nil if it has none.
	key *Place
	// needed lists the parts of the identity that must be set.
	needed []string
	// ownsNotFound is set when an error names the kind as what is missing.
	ownsNotFound bool
	// passedOver says why a likelier read would not do.
	passedOver error
	// acceptsDoubt is set when a person has listed a kind that would otherwise be left out.
	acceptsDoubt bool
	// doubts holds what that person has accepted.
	doubts []string
}

// splitKey parts a member's name, in lower case, into what it names and how.
func splitKey(name string) (stem string, how aspect) {
	for _, how := range []aspect{byIdentifier, byID, byARN, byName} {
		if stem, ok := strings.CutSuffix(strings.ToLower(name), string(how)); ok {
			return stem, how
		}
	}
	return strings.ToLower(name), byNoun
}

func words(name string) []string { return strings.Split(names.Snake(name), "_") }

// ownStems ranks what a kind's own keys may be called, the surest first: the noun, nothing, and
// then the noun without some of its leading words, as a UserPoolClient has a ClientId.
func ownStems(noun string) map[string]int {
	const mostWords = 8
	all := words(noun)
	all = all[max(0, len(all)-mostWords):]
	stems := map[string]int{all[len(all)-1]: len(all)}
	for _, word := range slices.Backward(all[:len(all)-1]) {
		longer := map[string]int{}
		for stem, rank := range stems {
			longer[stem], longer[word+stem] = rank, rank-1
		}
		stems = longer
	}
	stems[strings.ToLower(noun)], stems[""] = 0, 1
	return stems
}

// ownKey says how a member names the kind's own resource, and how surely; false if it names something else.
func (b *builder) ownKey(name string) (how aspect, rank int, ok bool) {
	if rank, ok := b.stems[strings.ToLower(name)]; ok {
		return byNoun, rank, true
	}
	stem, how := splitKey(name)
	rank, ok = b.stems[stem]
	if stem == "resource" && how == byARN && !ok {
		return how, len(b.noun), true
	}
	return how, rank, ok
}

// keyName returns the name of a string member, or of one item of a list of strings; empty for any other.
func keyName(member *model.Member) string {
	switch shape := member.Shape; {
	case shape.Kind == model.String, shape.Kind == model.Enum:
		return member.Name
	case shape.Kind == model.List && shape.Elem.Kind == model.String && strings.HasSuffix(member.Name, "s"):
		return strings.TrimSuffix(member.Name, "s")
	}
	return ""
}

// keysAmong returns the names of the members that are own keys of an aspect, the surest first.
// Where a resource is described, an identifier is an id.
func (b *builder) keysAmong(members []*model.Member, want aspect, described bool) []string {
	ranks := map[string]int{}
	var found []string
	for _, member := range members {
		name := keyName(member)
		how, rank, ok := b.ownKey(name)
		if described && how == byIdentifier {
			how, rank = byID, rank+1
		}
		if name != "" && ok && how == want && (!described || member.Shape.Kind == model.String) {
			found, ranks[name] = append(found, name), rank
		}
	}
	slices.SortStableFunc(found, func(x, y string) int { return ranks[x] - ranks[y] })
	return found
}

func (b *builder) hasKey(members []*model.Member, aspects ...aspect) bool {
	return slices.ContainsFunc(aspects, func(how aspect) bool { return len(b.keysAmong(members, how, true)) > 0 })
}

// findSynonyms gathers the names under which the kind's operations hold its id, its name and its ARN.
func (b *builder) findSynonyms() error {
	if b.configured || b.create == nil {
		return nil
	}
	described := [][]*model.Member{b.create.Input.Members, b.describing(b.create, b.created), b.describing(b.read, b.resource)}
	for _, list := range existing(b.service, b.candidates.list) {
		if items, err := b.guessResource(list); err == nil {
			described = append(described, items.Shape().Members)
		}
	}
	var addressing [][]*model.Member
	for _, operation := range append([]*model.Operation{b.remove, b.read}, existing(b.service, b.candidates.update)...) {
		if operation != nil {
			addressing = append(addressing, operation.Input.Members)
		}
	}
	b.synonyms = map[aspect][]string{}
	known := map[aspect]bool{}
	for _, how := range []aspect{byID, byName, byARN} {
		barred := b.othersKeys(how)
		for index, members := range slices.Concat(described, addressing) {
			if found := b.keysAmong(members, how, index < len(described)); len(found) > 0 {
				b.synonyms[how], barred = append(b.synonyms[how], found[0]), append(barred, found[1:]...)
			}
		}
		b.synonyms[how] = slices.DeleteFunc(b.synonyms[how], func(name string) bool { return containsFold(barred, name) })
		if how == byARN && len(b.synonyms[how]) == 0 {
			b.synonyms[how] = b.looselyNamedARN(described[1])
		}
		known[how] = slices.ContainsFunc(slices.Concat(described[:3]...), func(m *model.Member) bool { return containsFold(b.synonyms[how], m.Name) })
	}
	known[byName] = known[byName] || b.wrappedKey(func(name string) bool { how, _, ok := b.ownKey(name); return ok && how == byName }) != nil
	for _, members := range addressing {
		for _, member := range members {
			b.placeAddress(member, members, slices.Concat(described[:3]...), known)
		}
	}
	b.findRespellings(slices.Concat(described[1:], addressing))
	return nil
}

// othersKeys returns members of the create's input that look like own keys, and name something else.
func (b *builder) othersKeys(how aspect) []string {
	var others []string
	returned := b.keysAmong(b.describing(b.create, b.created), how, true)
	for _, member := range b.create.Input.Members {
		stem, _ := splitKey(member.Name)
		is, rank, own := b.ownKey(member.Name)
		switch {
		case how == byARN && is != byName && is != byNoun && stem != "" && b.stems[stem] != 0, how == byARN && stem == "resource":
			others = append(others, stem+string(byARN))
		case rank == 0, rank == 1 && is == byName:
		case own && (is == how || is == byIdentifier && how == byID) && len(returned) > 0 && !containsFold(returned, member.Name):
			others = append(others, member.Name)
		}
	}
	return others
}

// looselyNamedARN returns the one ARN in the create's reply that is named for the start or the end of the noun,
// if it can be no other resource's: none of that name can be created, and the create is given none.
func (b *builder) looselyNamedARN(created []*model.Member) []string {
	var found []string
	for _, member := range created {
		stem, how := splitKey(member.Name)
		given := slices.ContainsFunc(b.create.Input.Members, func(m *model.Member) bool {
			other, how := splitKey(m.Name)
			return other == stem && how != byName
		})
		if how == byARN && stem != "" && !given && b.firstOperation("Create"+member.Name[:len(member.Name)-len(byARN)]) == nil &&
			(strings.HasPrefix(strings.ToLower(b.noun), stem) || strings.HasSuffix(stem, b.lastWord())) {
			found = append(found, member.Name)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found
}

var aspectWords = []struct {
	how     aspect
	pattern *regexp.Regexp
}{
	{byID, regexp.MustCompile(`(?i)\bids?\b`)},
	{byName, regexp.MustCompile(`(?i)\bnames?\b`)},
	{byARN, regexp.MustCompile(`(?i)\barns?\b`)},
	{byID, regexp.MustCompile(`(?i)\bidentifiers?\b`)},
}

var spelledOutARN = regexp.MustCompile(`(?i)(Amazon )?Resource Name`)

// documentedAspects returns the ways of naming a resource that a member's description starts by offering.
func documentedAspects(member *model.Member) []aspect {
	doc, _, _ := strings.Cut(spelledOutARN.ReplaceAllString(member.Doc, "ARN"), "\n")
	var aspects []aspect
	for _, word := range aspectWords {
		if word.pattern.MatchString(doc) {
			aspects = append(aspects, word.how)
		}
	}
	return aspects
}

// placeAddress decides what a member takes that addresses the resource under a name which nothing
// describes: Cluster, Identifier, or a SecretId where there is only a name and an ARN.
func (b *builder) placeAddress(member *model.Member, siblings, described []*model.Member, known map[aspect]bool) {
	name := keyName(member)
	how, _, own := b.ownKey(name)
	if name == "" || member.Shape.Kind == model.Enum || own && known[how] && (how == byARN || !member.OnlyARN) || b.isToken(member) ||
		slices.ContainsFunc(described, func(m *model.Member) bool { return strings.EqualFold(m.Name, name) && m.Shape.Kind == model.String }) {
		return
	}
	if !own && !b.ownByElimination(member, siblings) {
		return
	}
	choices := documentedAspects(member)
	switch how {
	case byARN, byName:
		choices = []aspect{how}
	case byID:
		choices = append([]aspect{byID}, choices...)
	case byIdentifier:
		choices = append(choices, byID)
	}
	if member.OnlyARN {
		choices = []aspect{byARN}
	}
	if index := slices.IndexFunc(choices, func(how aspect) bool { return known[how] }); index >= 0 {
		for how := range b.synonyms {
			b.synonyms[how] = slices.DeleteFunc(b.synonyms[how], func(other string) bool { return other == name })
		}
		b.synonyms[choices[index]] = append(b.synonyms[choices[index]], name)
	}
}

// ownByElimination reports whether a key that the delete requires must be the resource's own: the
// create takes nothing like it, and takes all else that the delete requires.
func (b *builder) ownByElimination(member *model.Member, siblings []*model.Member) bool {
	stem, how := splitKey(member.Name)
	return member.Required && how != byNoun && b.remove != nil && b.remove.Input.Member(member.Name) == member && !takesLike(b.create, member.Name) &&
		slices.ContainsFunc(words(b.noun), func(word string) bool { return strings.Contains(stem, word) }) &&
		!slices.ContainsFunc(siblings, func(m *model.Member) bool {
			_, _, own := b.ownKey(m.Name)
			return m != member && m.Required && !b.isToken(m) && (own || !takesLike(b.create, m.Name))
		})
}

// findRespellings pairs the create's members with those that differ by the noun alone, such as
// ZoneConfig and Config, unless some shape has both.
func (b *builder) findRespellings(shapes [][]*model.Member) {
	b.respellings = map[string][]string{}
	has := func(members []*model.Member, name string) bool {
		return slices.ContainsFunc(members, func(m *model.Member) bool { return strings.EqualFold(m.Name, name) })
	}
	for _, member := range b.create.Input.Members {
		other, cut := strings.CutPrefix(member.Name, b.noun)
		if !cut {
			other = b.noun + member.Name
		}
		_, _, own := b.ownKey(member.Name)
		both := func(members []*model.Member) bool { return has(members, member.Name) && has(members, other) }
		if !own && !both(b.create.Input.Members) && !slices.ContainsFunc(shapes, both) && !containsFold([]string{"Status", "State"}, other) {
			b.respellings[member.Name] = []string{other}
		}
	}
}

// synonymsOf returns the names that hold the same value as a member.
func (b *builder) synonymsOf(member string) []string {
	for _, how := range []aspect{byID, byName} {
		if containsFold(b.synonyms[how], member) {
			return b.synonyms[how]
		}
	}
	return b.respellings[member]
}

// wrappedKey returns the create's one struct that has a string of a wanted name, and that string.
func (b *builder) wrappedKey(wanted func(name string) bool) []*model.Member {
	var found []*model.Member
	for _, outer := range b.create.Input.Members {
		for _, inner := range outer.Shape.Members {
			if outer.Shape.Kind == model.Struct && outer.Required && inner.Shape.Kind == model.String && wanted(inner.Name) {
				found = append(found, outer, inner)
			}
		}
	}
	if len(found) != 2 {
		return nil
	}
	return found
}

func containsFold(list []string, name string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, name) })
}
