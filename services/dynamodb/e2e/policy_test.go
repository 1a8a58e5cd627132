package dynamodb_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// AWS checks these on a replica, which has no owner tag: it does not exist yet, or no tag was copied to it.
func TestTheOwnedPolicyCanManageReplicas(t *testing.T) {
	t.Parallel()
	type statement struct {
		Action, Resource []string
		Condition        map[string]map[string][]string
	}
	var policy struct{ Statement []statement }
	text, err := os.ReadFile("../iam-policy/owned.json")
	if err == nil {
		err = json.Unmarshal(text, &policy)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range []string{
		"CreateTable", "CreateTableReplica", "DeleteTableReplica", "DescribeLimits", "ListTagsOfResource", "TagResource",
	} {
		if !slices.ContainsFunc(policy.Statement, func(s statement) bool {
			return slices.Contains(s.Action, "dynamodb:"+action) && slices.Contains(s.Resource, "*") &&
				s.Condition["StringLike"]["aws:ResourceTag/"+parts.OwnerTag] == nil
		}) {
			t.Errorf("owned.json does not allow %s on a table with no owner tag", action)
		}
	}
}
