package generate

import "github.com/ackord/ackord/pkg/generate/internal/crddiff"

// BreakingChanges describes, one in each line, the changes between two generations of CRDs that can
// break a user. Each folder is a service's or a chart's, or holds the CRDs itself.
func BreakingChanges(oldFolder, newFolder string) ([]string, error) {
	before, err := crddiff.Read(oldFolder)
	if err != nil {
		return nil, err
	}
	after, err := crddiff.Read(newFolder)
	if err != nil {
		return nil, err
	}
	return crddiff.Compare(before, after), nil
}
