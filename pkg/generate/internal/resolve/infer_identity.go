package resolve

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// doubt refuses a guess that may be wrong, unless a person has listed the kind and so accepts it.
func (b *builder) doubt(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if b.acceptsDoubt {
		b.doubts, err = append(b.doubts, err.Error()), nil
	}
	return err
}

// inferIdentity takes what the delete and the read need, and whatever else decides which resource they reach.
func (b *builder) inferIdentity() error {
	for _, member := range b.remove.Input.Members {
		if _, isLock := b.lockFor(member); member.Required && !member.IdempotencyToken && !isLock {
			if err := b.require(b.remove, member); err != nil {
				return err
			}
		}
	}
	why := "it is what " + b.remove.Name + " needs"
	keyIsOptional := b.key == nil && b.takeOptionalKey()
	if keyIsOptional {
		why = b.remove.Name + " requires no key of its own, and this is the surest that it takes"
	}
	if len(b.identity) == 0 {
		return nil
	}
	before := len(b.identity)
	for _, member := range orZero(orZero(b.read).Input).Members {
		if place, ok := b.addressFor(member); ok && member.Required {
			if place.Root == Status && b.named() && !b.isOwnKey(keyName(member)) {
				return b.pos.Errorf("%s needs %s, which is no key and which %s does not take", b.read.Name, member.Name, b.remove.Name)
			}
			if err := b.require(b.read, member); err != nil {
				return err
			}
		}
	}
	if len(b.identity) > before {
		why += ", with what " + b.read.Name + " needs"
	}
	if before = len(b.identity); !keyIsOptional || b.key.Root == Spec {
		b.takeScopes()
	}
	if len(b.identity) > before {
		why += ", with the optional members that say where it is"
	}
	b.explain(TopicIdentity, why)
	return b.nameIfNeeded()
}

// require makes part of the identity of what a member takes.
func (b *builder) require(operation *model.Operation, member *model.Member) error {
	place, ok := b.addressFor(member)
	if !ok {
		return b.pos.Errorf("%s needs %s, which is no string that the create takes or returns; set identity", operation.Name, member.Name)
	}
	if place.Root == Spec && strings.HasSuffix(member.Name, "Token") {
		return b.pos.Errorf("%s needs %s, which another call must supply each time; set identity", operation.Name, member.Name)
	}
	b.needed = append(b.needed, place.Path())
	b.addToIdentity(place)
	// A key that AWS makes up beats one that the user gives, and what the create does not take cannot be a parent's.
	if (b.isOwnKey(keyName(member)) || place.Root != Spec && !takesLike(b.create, keyName(member))) && (b.key == nil || b.key.Root == Spec && place.Root != Spec) {
		b.key = &place
	}
	return nil
}

// takesLike reports whether some input has the stem of the given key.
func takesLike(operation *model.Operation, key string) bool {
	stem, _ := splitKey(key)
	return slices.ContainsFunc(orZero(orZero(operation).Input).Members, func(taken *model.Member) bool {
		other, _ := splitKey(taken.Name)
		return other == stem
	})
}

func (b *builder) addToIdentity(place Place) {
	if !slices.ContainsFunc(b.identity, func(other Place) bool { return other.Path() == place.Path() }) {
		b.identity = append(b.identity, place)
	}
}

func (b *builder) isOwnKey(name string) bool {
	how, _, own := b.ownKey(name)
	return own && how == byNoun || containsFold(slices.Concat(b.synonyms[byID], b.synonyms[byName], b.synonyms[byARN]), name) ||
		own && how == byIdentifier || b.namesARN(name)
}

// addressFor finds the string that a member takes, alone or as a list of one, to say which resource is meant.
func (b *builder) addressFor(member *model.Member) (Place, bool) {
	name := keyName(member)
	if source := b.config.Input[member.Name]; source != "" {
		place, err := b.place(source, nil, config.Pos{})
		return place, err == nil && (place.Root == ARN || len(place.Fields) > 0) && place.Type.IsText()
	}
	if name == "" {
		return Place{}, false
	}
	place, ok := b.anyPlaceFor(&model.Member{Name: name, Shape: &model.Shape{Kind: model.String}})
	if b.create != nil && (!ok || place.Root == Status && (!b.createReturns(place) || containsFold(b.synonyms[byName], name))) {
		if wrapped, found := b.wrappedAddress(name); found {
			return wrapped, true
		}
	}
	return place, ok && place.Type.IsText()
}

// wrappedAddress finds a key within the struct that the create takes.
func (b *builder) wrappedAddress(name string) (Place, bool) {
	members := b.wrappedKey(func(inner string) bool { return strings.EqualFold(inner, name) })
	if members == nil && containsFold(b.synonyms[byName], name) {
		members = b.wrappedKey(func(inner string) bool { how, _, own := b.ownKey(inner); return own && how == byName })
	}
	if members == nil {
		return Place{}, false
	}
	for _, outer := range b.kind.Spec.Fields {
		for _, inner := range orZero(outer.Type.Struct).Fields {
			if outer.Is(members[0].Name) && inner.Is(members[1].Name) && inner.Type.IsText() {
				place := Place{Root: Spec, Fields: []*api.Field{outer, inner}, Type: inner.Type}
				b.wrapped[place.Path()] = append([]string{name}, b.synonymsOf(name)...)
				return place, true
			}
		}
	}
	return Place{}, false
}

func (b *builder) createReturns(place Place) bool {
	return b.create == nil || place.Root == Spec || b.describes(b.create, b.created, place)
}

// describes reports whether a reply holds a top-level field or the ARN.
func (b *builder) describes(operation *model.Operation, resource *SDKPath, place Place) bool {
	return slices.ContainsFunc(b.describing(operation, resource), func(member *model.Member) bool {
		if place.Root == ARN {
			return b.namesARN(member.Name) && member.Shape.Kind == model.String
		}
		return place.Fields[0].Is(member.Name) && api.Convertible(place.Type, member.Shape)
	})
}

// takeOptionalKey picks one own key where the delete accepts any of several.
func (b *builder) takeOptionalKey() bool {
	rank := func(member *model.Member, place Place) int {
		how, _, _ := b.ownKey(keyName(member))
		score := slices.Index([]aspect{byARN, byNoun, byIdentifier, byName, byID}, how)
		if member.Deprecated {
			score -= 10
		}
		if !b.createReturns(place) {
			score -= 20
		}
		return score
	}
	var best *model.Member
	var bestPlace Place
	for _, member := range b.remove.Input.Members {
		if place, ok := b.addressFor(member); ok && b.isOwnKey(keyName(member)) && (best == nil || rank(member, place) > rank(best, bestPlace)) {
			best, bestPlace = member, place
		}
	}
	return best != nil && b.require(b.remove, best) == nil
}

// steersTheCall matches the members that a create and a delete may share, and that say nothing of which resource is meant.
var steersTheCall = regexp.MustCompile(`Transaction|Request|Expected|Revision|Version|Role|Snapshot|Token$|Language$|Description$|Comment$|Reason$|Message$|Note$|^Client`)

// takeScopes adds what the create and the delete both take to say where a resource is, such as its
// cluster. Left out, the delete would reach the resource of the same name in the default place.
func (b *builder) takeScopes() {
	for _, member := range b.remove.Input.Members {
		if place, ok := b.addressFor(member); ok && place.Root == Spec && !steersTheCall.MatchString(member.Name) && !b.isOwnKey(member.Name) && member.Shape.Kind != model.List {
			b.addToIdentity(place)
		}
	}
	if b.read == nil || !b.lists(b.read) || slices.ContainsFunc(b.read.Input.Members, func(member *model.Member) bool {
		place, ok := b.identityFor(member)
		return ok && (b.key == nil || place.Path() == b.key.Path())
	}) {
		return
	}
	// A list that is searched may cover only the parent that it is given.
	for _, member := range b.read.Input.Members {
		_, how := splitKey(member.Name)
		if place, ok := b.addressFor(member); ok && place.Root == Spec && (how == byID || how == byARN) && member.Shape.Kind == model.String &&
			!slices.ContainsFunc(existing(b.service, b.candidates.update), func(update *model.Operation) bool { return update.Input.Member(member.Name) != nil }) {
			b.addToIdentity(place)
		}
	}
}

var (
	idempotent      = regexp.MustCompile(`(?i)\bidempotent\b`)
	returnsExisting = regexp.MustCompile(`(?i)already exists?[^.]*\b(returns (the|its|information)|is returned|updates|updated|overwrit\w+|replace[sd])\b|` +
		`creates? or (updates?|replaces?)|returns (information about )?the (same|existing)|name of an existing[^.]*\breturns\b`)
	replacesAnother = regexp.MustCompile(`(?i)\breplaces? the previous`)
)

// mayReturnExisting reports whether the create can succeed on a resource that is there already.
func (b *builder) mayReturnExisting() bool {
	for sentence := range strings.SplitSeq(b.create.Doc, ". ") {
		// With a token, what is returned is what the same object made.
		if returnsExisting.MatchString(sentence) && !strings.Contains(strings.ToLower(sentence), "token") {
			return true
		}
	}
	return !slices.ContainsFunc(b.create.Input.Members, b.isToken) && (idempotent.MatchString(b.create.Doc) || strings.HasPrefix(b.create.Name, "Put"))
}

// nameIfNeeded goes by the resource's name where AWS's key will not do: the create does not return
// it, or may return that of a resource which someone else made.
func (b *builder) nameIfNeeded() error {
	if b.create == nil || b.named() {
		return nil
	}
	if replacesAnother.MatchString(b.create.Doc) {
		return b.doubt("%s may replace a resource that someone else made", b.create.Name)
	}
	why := ""
	if index := slices.IndexFunc(b.identity, func(place Place) bool { return !b.createReturns(place) }); index >= 0 {
		why = fmt.Sprintf("%s does not return %s", b.create.Name, b.identity[index].Path())
	} else if b.mayReturnExisting() {
		why = b.create.Name + " may answer with a resource that exists already"
	} else {
		return nil
	}
	name := slices.IndexFunc(b.kind.Spec.Fields, func(field *api.Field) bool {
		return field.Type.IsText() && slices.ContainsFunc(b.synonyms[byName], field.Is)
	})
	lists := existing(b.service, b.candidates.list)
	if name < 0 || len(lists) == 0 {
		return b.doubt("%s, and there is no list to look it up in by name", why)
	}
	place := placeOf(Spec, b.kind.Spec.Fields[name])
	b.identity = slices.DeleteFunc(b.identity, func(place Place) bool { return place.Root != Spec })
	b.identity = slices.Insert(slices.DeleteFunc(b.identity, func(other Place) bool { return other.Path() == place.Path() }), 0, place)
	b.key, b.needed = &place, append(b.needed, place.Path())
	if b.config.Find == nil && b.read != nil && slices.ContainsFunc(b.read.Input.Members, func(member *model.Member) bool {
		needs, ok := b.addressFor(member)
		return ok && needs.Root != Spec && (member.Required || !b.lists(b.read) && b.isOwnKey(keyName(member)))
	}) {
		b.config.Find = &config.Binding{Operation: lists[0].Name}
	}
	b.explain(TopicIdentity, why+", so it goes by its name")
	return nil
}

// sendsOwnKey reports whether a binding's input carries what AWS made up for this resource alone.
func (b *builder) sendsOwnKey(binding *Binding) bool {
	own := func(place Place) bool {
		return place.Root == ARN || place.Root == Status && (b.key != nil && place.Path() == b.key.Path() || slices.ContainsFunc(b.synonyms[byID], place.Fields[0].Is))
	}
	return slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return own(m.Place) }) ||
		slices.ContainsFunc(binding.Filters, func(f Filter) bool { return own(f.Place) })
}

// addressesSurely is addresses for a binding that no person has checked.
func (b *builder) addressesSurely(binding *Binding) bool {
	return b.sendsOwnKey(binding) || !slices.ContainsFunc(b.identity, func(place Place) bool {
		return (place.Root != Spec || b.isRequired(place.Fields[0])) && !binding.sends(place.Top())
	})
}

var (
	lockName   = regexp.MustCompile(`(IfMatch|Token|ETag|Etag|Revision(Id)?|Version(Id|Number)?|Timestamp)$`)
	lockPrefix = regexp.MustCompile(`^(Current|Expected|Previous|Source)`)
)

// lockFor finds the status field that a write must send back to show that it knows the resource's latest version.
func (b *builder) lockFor(member *model.Member) (Place, bool) {
	always := slices.Contains([]string{"IfMatch", "LockToken", "UpdateToken"}, member.Name)
	if b.configured || b.read == nil || !always && (!member.Required || !lockName.MatchString(member.Name) || b.isOwnKey(member.Name)) ||
		b.read.Input.Member(member.Name) != nil && b.read.Input.Member(member.Name).Required || b.lists(b.read) && !always && !lockPrefix.MatchString(member.Name) {
		return Place{}, false
	}
	bare := strings.Replace(lockPrefix.ReplaceAllString(member.Name, ""), "IfMatch", "ETag", 1)
	for _, name := range []string{member.Name, bare, strings.TrimPrefix(bare, b.noun)} {
		for _, field := range b.kind.Status.Fields {
			if place := placeOf(Status, field); field.Is(name) && api.Convertible(field.Type, member.Shape) && b.describes(b.read, b.resource, place) {
				return place, true
			}
		}
	}
	return Place{}, false
}

// checkPut refuses what a Put cannot be trusted to have made anew.
func (b *builder) checkPut() error {
	if b.configured || len(b.config.Identity) > 0 || b.create == nil || !strings.HasPrefix(b.create.Name, "Put") {
		return nil
	}
	if b.key == nil && !b.ownsNotFound {
		return b.doubt("it is a setting of another resource, and no error of %s tells that it is not set", b.kind.Read.name())
	}
	for _, member := range b.create.Input.Members {
		if !member.Required && containsFold(b.synonyms[byID], member.Name) && b.key != nil && b.key.Root == Spec && b.key.Fields[0].Is(member.Name) {
			return b.doubt("%s makes up %s, and takes it only to change a resource that exists", b.create.Name, member.Name)
		}
	}
	return nil
}
