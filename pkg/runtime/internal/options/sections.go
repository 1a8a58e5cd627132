package options

import (
	"strings"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ServiceFlag starts the flags of one service, in a controller of several.
const ServiceFlag = "--service"

// SplitByService returns the arguments by the service that they follow, with "" for those that follow none,
// and the services in the order in which they are named.
func SplitByService(args []string) (sections map[string][]string, named []string) {
	sections, current := map[string][]string{}, ""
	for i := 0; i < len(args); i++ {
		flag, name, joined := strings.Cut(args[i], "=")
		if flag != ServiceFlag {
			sections[current] = append(sections[current], args[i])
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			name = args[i]
		}
		current, named = name, append(named, name)
	}
	return sections, named
}

// KindNames returns the kinds that a service's flags may name.
func KindNames(service parts.Service) []string {
	var kinds []string
	for _, kind := range service.Kinds {
		kinds = append(kinds, kind.Name)
	}
	return kinds
}
