package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// nounOf returns the noun of a resource that the model states. It is the one in the name of the
// create where that has the usual form, so that a kind is called the same from every model format.
func nounOf(resource model.Resource) string {
	for _, verb := range createVerbs {
		if noun, ok := strings.CutPrefix(resource.Create, verb); ok && kindName.MatchString(noun) {
			return noun
		}
	}
	return cmp.Or(strings.TrimSuffix(resource.Name, "Resource"), resource.Name)
}

// discoverResources adds the things whose whole life cycle the model states, whatever their operations are called.
func discoverResources(service *model.Service, nouns map[string]string) {
	for _, resource := range service.Resources {
		if name := names.Go(nounOf(resource)); resource.Create != "" && resource.Read != "" && resource.Delete != "" && nouns[name] == "" {
			nouns[name] = nounOf(resource)
		}
	}
}

// takeResource puts what the model states of a noun before what names suggest.
func (b *builder) takeResource(noun string) {
	stated := slices.DeleteFunc(slices.Clone(b.service.Resources), func(r model.Resource) bool { return r.Create == "" || nounOf(r) != noun })
	// One create may serve several resources, and then none of them speaks for the kind.
	if len(stated) != 1 {
		return
	}
	resource, usual := stated[0], &b.candidates
	if create := b.firstOperation(usual.create...); create != nil && create.Name != resource.Create {
		return
	}
	for operations, first := range map[*[]string]string{
		&usual.create: resource.Create, &usual.read: resource.Read, &usual.list: resource.List, &usual.update: resource.Update, &usual.remove: resource.Delete,
	} {
		if first != "" {
			*operations = append([]string{first}, slices.DeleteFunc(slices.Clone(*operations), func(name string) bool { return name == first })...)
		}
	}
	// An identifier that the create does not take is no parent's, so it is the resource's own key.
	create := b.service.Operations[resource.Create]
	for _, identifier := range resource.Identifiers {
		stem, _ := splitKey(identifier)
		_, known := b.stems[stem]
		if !b.configured && !known && !takesLike(create, identifier) {
			b.stems[stem] = 0
		}
	}
}
