package flowlog

import (
	"strings"
)

// sameDestination allows for the two spellings of a log group's ARN.
func sameDestination(desired, observed string) bool {
	return strings.TrimSuffix(desired, ":*") == strings.TrimSuffix(observed, ":*")
}
