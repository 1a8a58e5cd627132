package parts

import "github.com/ackord/ackord/pkg/runtime/internal/engineversion"

// RefuseDowngrade checks the version that is about to be sent, if one is.
func RefuseDowngrade(field Path, sent, observed *string) error {
	if sent != nil && observed != nil && engineversion.Older(*sent, *observed) {
		return Invalidf("%s is %q, and AWS cannot go back from %s", field, *sent, *observed)
	}
	return nil
}

// MajorUpgrade reports whether the version that is about to be sent is of another major one; nil if none is sent.
func MajorUpgrade(sent, observed *string) *bool {
	if sent == nil || observed == nil {
		return nil
	}
	return new(!engineversion.SameMajor(*sent, *observed))
}
