package resolve

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var notFoundName = regexp.MustCompile(`^(?:NoSuch(\w*?)|(\w*?)(?:NotFound|DoesNotExist))(?:Exception|Fault|Error)?$`)

// missing returns what an error says is missing, such as "Queue"; false if it says something else.
func missing(e model.Error) (string, bool) {
	match := notFoundName.FindStringSubmatch(e.Name)
	if match == nil {
		return "", false
	}
	return match[1] + match[2], true
}

// notFoundForNoun returns the errors of an operation that mean the kind's own resource is missing.
// An error that names another thing never counts: taking it for absence would make a duplicate.
func (b *builder) notFoundForNoun(operation *model.Operation) []string {
	if !b.configured {
		return b.inferNotFound(operation)
	}
	errors := operation.Errors
	if len(errors) == 0 {
		errors = b.service.Errors
	}
	var own, general []string
	for _, e := range errors {
		switch thing, ok := missing(e); {
		case !ok:
		case thing == "" || thing == "Resource" || thing == "Entity":
			general = append(general, e.Name)
		case strings.EqualFold(thing, b.noun), len(operation.Errors) > 0 && strings.HasSuffix(b.noun, thing):
			own = append(own, e.Name)
		}
	}
	if len(own) > 0 {
		return own
	}
	return general
}

// notFoundForPart returns the errors of an operation that mean a setting or item is missing.
// For a read, that leaves out those which may mean the whole resource is.
func (b *builder) notFoundForPart(binding *Binding, isRead bool) []string {
	if len(binding.NotFound) > 0 || binding.Operation == nil {
		return binding.NotFound
	}
	var codes []string
	for _, e := range binding.Operation.Errors {
		if _, ok := missing(e); ok && (!isRead || !slices.Contains(b.kind.Read.NotFound, e.Name)) {
			codes = append(codes, e.Name)
		}
	}
	return codes
}
