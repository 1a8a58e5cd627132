package tags

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// AWS's limits, unless a kind's API states a higher count.
const (
	maxCount     = 50
	maxKeyLength = 128
)

// CheckLimits refuses what AWS would. all lacks the owner tag, and most is the kind's own limit, if it has one.
func CheckLimits(all map[string]string, most int) error {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		switch {
		case utf8.RuneCountInString(key) > maxKeyLength:
			return fmt.Errorf("the key of tag %.40q... is longer than AWS's limit of %d characters", key, maxKeyLength)
		case utf8.RuneCountInString(all[key]) > maxValueLength:
			return fmt.Errorf("the value of tag %q is longer than AWS's limit of %d characters", key, maxValueLength)
		}
	}
	count := 1
	for key := range all {
		// AWS's own do not count, and a spec that ACK filled in may list them.
		if !strings.HasPrefix(key, "aws:") {
			count++
		}
	}
	if most = max(most, maxCount); count > most {
		return fmt.Errorf("with the controller's own there are %d tags, and AWS's limit is %d", count, most)
	}
	return nil
}

// Room returns how many tags a resource can have beside the owner tag and the two that controllers add by default.
func Room(most int) int { return max(most, maxCount) - 3 }
