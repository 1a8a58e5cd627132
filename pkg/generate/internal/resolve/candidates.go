package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/names"
)

// Triples returns, sorted, each X for which the service has CreateX, DeleteX, and a Get, Describe
// or List of X or its plural. Coverage is measured against these.
func Triples(service *model.Service) []string {
	var nouns []string
	for _, operation := range slices.Sorted(maps.Keys(service.Operations)) {
		noun, ok := strings.CutPrefix(operation, "Create")
		if ok && noun != "" && service.Operations["Delete"+noun] != nil &&
			len(existing(service, spell([]string{"Get", "Describe", "List"}, append(plurals(noun), noun)...))) > 0 {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

// discover returns AWS's noun for each thing that has a create operation, by kind name.
func discover(service *model.Service) map[string]string {
	nouns := map[string]string{}
	for _, operation := range slices.Sorted(maps.Keys(service.Operations)) {
		if noun, ok := strings.CutPrefix(operation, "Create"); ok && noun != "" {
			nouns[names.Go(noun)] = noun
		}
	}
	return nouns
}

// discoverMore adds the things that are put or registered, and can be read and removed.
func discoverMore(service *model.Service, nouns map[string]string) {
	for _, operation := range slices.Sorted(maps.Keys(service.Operations)) {
		for _, verb := range createVerbs[1:] {
			noun, ok := strings.CutPrefix(operation, verb)
			if ok && kindName.MatchString(noun) && nouns[names.Go(noun)] == "" &&
				len(existing(service, namedDeletes(noun))) > 0 && len(existing(service, allOperations(noun).read)) > 0 {
				nouns[names.Go(noun)] = noun
			}
		}
	}
}

var createVerbs = []string{"Create", "Register", "Put"}

// candidates names the operations that may serve a kind, the likeliest first. They need not exist.
type candidates struct {
	create, read, list, update, remove []string
}

// usualOperations returns the operations that a kind has unless config names others.
func usualOperations(noun string) candidates {
	plural := flect.Pluralize(noun)
	return candidates{
		create: []string{"Create" + noun},
		read:   []string{"Get" + noun, "Describe" + noun, "Describe" + plural, "Describe" + noun + "s", "Get" + noun + "Attributes", "List" + plural},
		update: []string{"Update" + noun, "Modify" + noun, "Set" + noun + "Attributes"},
		remove: []string{"Delete" + noun},
	}
}

// allOperations returns every operation that inference may take for a kind.
func allOperations(noun string) candidates {
	all := usualOperations(noun)
	all.create = spell(createVerbs, noun)
	all.list = append(spell([]string{"List", "Describe", "Get"}, plurals(noun)...), "List"+noun)
	// Where there are both, Get tends to return the content and Describe the settings.
	all.read = slices.Concat(
		spell([]string{"Describe", "Get"}, noun), spell([]string{"Describe"}, plurals(noun)...), []string{"Get" + noun + "Attributes", "Get" + noun + "Details", "Read" + noun},
		spell([]string{"BatchGet", "Get"}, plurals(noun)...), all.list,
	)
	all.remove = namedDeletes(noun)
	return all
}

func namedDeletes(noun string) []string {
	return append(spell([]string{"Delete", "Deregister", "Remove", "Terminate"}, noun), spell([]string{"Delete"}, plurals(noun)...)...)
}

func plurals(noun string) []string {
	return slices.Compact([]string{flect.Pluralize(noun), noun + "s", noun + "es"})
}

// spell joins each verb to each noun, verb by verb.
func spell(verbs []string, nouns ...string) []string {
	var operations []string
	for _, verb := range verbs {
		for _, noun := range nouns {
			operations = append(operations, verb+noun)
		}
	}
	return operations
}

// existing returns the operations that the service has of those named, each once.
func existing(service *model.Service, operationNames []string) []*model.Operation {
	var operations []*model.Operation
	for _, name := range operationNames {
		if operation := service.Operations[name]; operation != nil && !slices.Contains(operations, operation) {
			operations = append(operations, operation)
		}
	}
	return operations
}
