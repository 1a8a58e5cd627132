package remote

import (
	"slices"
	"strings"
)

// arnFields is how many fields an ARN has. The last names the resource, and may hold colons.
const arnFields = 6

// possibleNames lists the pieces of an ARN that may be its resource's name, likeliest first.
// Services differ in what they put before the name, and some names hold slashes.
func possibleNames(arn string) []string {
	fields := strings.SplitN(arn, ":", arnFields)
	if len(fields) < arnFields {
		return nil
	}
	resource := fields[arnFields-1]
	isSeparator := func(r rune) bool { return r == '/' || r == ':' }
	var names []string
	for start := len(resource) - 1; start >= 0; start-- {
		if start == 0 || isSeparator(rune(resource[start-1])) {
			names = append(names, resource[start:])
		}
	}
	for _, segment := range slices.Backward(strings.FieldsFunc(resource, isSeparator)) {
		if !slices.Contains(names, segment) {
			names = append(names, segment)
		}
	}
	// A name that starts with a slash shares it with the type before it, as in parameter/app/key.
	if slash := strings.IndexByte(resource, '/'); slash > 0 {
		names = append(names, resource[slash:])
	}
	return names
}
