package shipped_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
)

type mistake struct{ old, new, want string }

// These keys need shapes that the tiny model lacks, so each case makes one edit to a shipped config.
func TestMistakesInShippedConfigs(t *testing.T) {
	for name, mistakes := range map[string][]mistake{
		"iam": {
			{`, output: {usedBy: "Users[].UserName"}`, "", "map the names of what uses the resource to usedBy"},
			{`usedBy: "Users[].UserName"`, "usedBy: Users", "the type of Users does not fit usedBy"},
			{"spec.role: Roles[0].RoleName", "usedBy: Roles[0].RoleName", "a read cannot fill usedBy"},
			{"drain: all", "batch: 1", "inUse has no effect unless a collection is drained"},
			{", output: {value: PolicyDocument}", "", "map key under input, and value under output"},
			{"{spec.inlinePolicies: PolicyNames}", "{spec.inlinePolicies: Marker}", "the type of Marker does not fit"},
			{"[status.passwordLastUsed]", "[status.userID]", "at status.userID"},
			{"spec.maxSessionDuration: {default: 3600}", "spec.maxSessionDuration: {missing: 3600}", "must have a read of its own"},
		},
		"rds": {
			{"when: [spec.snapshotIdentifier]", "when: [spec.snapshotIdentifier, spec.restoreType]", "this create does not send spec.restoreType"},
			{"alternatives:\n", "alternatives:\n      - {create: Create<noun>}\n", "an alternative needs when"},
			{"pending: status.pendingModifiedValues", "pending: status.status", "is not an object in status"},
			{"pending: status.pendingModifiedValues", "pending: status.masterUserSecret", "holds no field that can be updated"},
			{"{delete-automated-backups: boolean}", "{delete-automated-backups: boolean, other: flag}", "holds a boolean or a string"},
			{"annotation.delete-automated-backups", "annotation.delete-automated-backup", `did you mean "delete-automated-backups"?`},
			{"added.enableCloudwatchLogsExports", "added.engine", "spec.engine must be a list of strings"},
			{"ready: [available, backing-up, storage-optimization]", "ready: [available]\n      noSnapshot: [creating]", `"creating" must be listed under failed too`},
			{"{ready: [available], failed: [incompatible-network,", "{ready: [available], noSnapshot: [suspended], failed: [suspended,", "the delete takes no final snapshot"},
			{"{compare: version}", "{compare: atLeast}", "engineVersion is not an integer"},
		},
		"eks": {
			{"      running: [InProgress]\n", "", "a task needs id, state, cause, running and failed"},
			{"state: status.update.status", "state: status.status", "must lie within one field of status"},
			{"{operation: DescribeUpdate, input: {UpdateId: status.update.id}}", "DescribeCluster", "does not return status.update"},
			{"spec.oidc.identityProviderConfigName]", "status.update.id]", "cannot identify a resource"},
		},
		"dynamodb": {
			{"trueFor: [ENABLED]", "trueFor: [ENABLE]", `is never "ENABLE"; did you mean "ENABLED"?`},
			{"spec.timeToLive.enabled: {member", "spec.timeToLive.attributeName: {member", "a flag is a boolean field"},
			{"{enabledBy: streamEnabled}", "{enabledBy: enabled}", `has no boolean sibling "enabled"`},
			{"status.replicas[].replicaStatus", "status.replicas[].status", "at status.replicas[].status"},
			{"name: regionName, ", "name: region, ", "at status.replicas[].region"},
			{"what: the encryption, ", "", "an entry of busy needs what and states"},
			{"whileDeleting: true", "deleteWhenEmpty: true", "deleteWhenEmpty needs delete"},
			{"whileDeleting: true", "together: true", "together has no effect unless the step replaces"},
		},
	} {
		service, good := modelOf(t, name), configOf(t, name)
		for _, m := range mistakes {
			_, err := resolvetest.Resolve(service, strings.ReplaceAll(good, m.old, m.new))
			if err == nil || !strings.HasPrefix(err.Error(), "generator.yaml:") || !strings.Contains(err.Error(), m.want) {
				t.Errorf("%s, with %q for %q: got %v, want %s", name, m.new, m.old, err, m.want)
			}
		}
	}
}
