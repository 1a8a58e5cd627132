// Package accessstring compares the access strings of Valkey and Redis OSS users, which AWS rewrites.
package accessstring

import (
	"slices"
	"strings"
)

// Same reports whether two access strings have the same rules.
func Same(a, b string) bool { return slices.Equal(rules(a), rules(b)) }

var aliases = map[string]string{"allkeys": "~*", "allchannels": "&*", "allcommands": "+@all", "nocommands": "-@all"}

// rules returns what an access string says, without what every user starts with. Only the order
// of the rules on commands matters.
func rules(access string) []string {
	var on bool
	var patterns, commands []string
	for _, rule := range strings.Fields(access) {
		if alias, ok := aliases[rule]; ok {
			rule = alias
		}
		switch {
		case rule == "on" || rule == "off":
			on = rule == "on"
		case strings.ContainsAny(rule, "()"):
			return strings.Fields(access) // Selectors are compared as written.
		case rule == "resetkeys" || rule == "resetchannels":
			patterns = slices.DeleteFunc(patterns, func(pattern string) bool {
				return (pattern[0] == '&') == (rule == "resetchannels")
			})
		case rule == "-@all":
			commands = nil
		case rule[0] == '+' || rule[0] == '-':
			commands = append(commands, strings.ToLower(rule))
		default:
			patterns = append(patterns, rule)
		}
	}
	if on {
		patterns = append(patterns, "on")
	}
	slices.Sort(patterns)
	return append(patterns, commands...)
}
