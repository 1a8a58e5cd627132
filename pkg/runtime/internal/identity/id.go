package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ID returns the one value by which people know a resource: the id that AWS picked, or else its own name, without
// those of its parents. A resource that has neither goes by its ARN, or by all its identity.
func ID(kind *parts.Kind, fields map[string]string, arn string) string {
	var picked, own, all []string
	for _, path := range kind.Identity {
		value := fields[string(path)]
		switch {
		case value == "":
			continue
		case !path.Within("spec"):
			picked = append(picked, value)
		case len(kind.Identity) == 1 || namesItself(kind, path):
			own = append(own, value)
		}
		all = append(all, value)
	}
	if !kind.Named() {
		return cmp.Or(strings.Join(picked, "/"), arn)
	}
	return cmp.Or(strings.Join(own, "/"), arn, strings.Join(all, "/"))
}

func namesItself(kind *parts.Kind, path tree.Path) bool {
	noun, name := strings.ToLower(kind.Name), strings.ToLower(path.Name())
	return slices.Contains([]string{"name", "id", noun + "name", noun + "id", noun + "identifier"}, name)
}
