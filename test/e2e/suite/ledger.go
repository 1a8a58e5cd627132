package suite

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/test/harness/awsproxy"
)

// ledger holds the writes that AWS has accepted in a life, whether or not the controller heard of it.
type ledger struct {
	// steps holds each step's operations, in order.
	steps map[string][]string
	// names holds the different values that the replies gave each member that names something.
	names map[string][]string
}

func newLedger() *ledger { return &ledger{steps: map[string][]string{}, names: map[string][]string{}} }

// namingMember matches a member of JSON or XML that names a resource, a revision or a snapshot, and its value.
var namingMember = regexp.MustCompile(
	`["<](\w*(?:Id|Arn|ARN|Identifier|Version|VersionNumber|Revision)|id|arn|version|versionNumber|revision)(?:":\s*"?|>)([^"<,{}\[\s]+)`)

func (l *ledger) enter(step string, call *awsproxy.Call, reply *awsproxy.Reply) {
	l.steps[step] = append(l.steps[step], cmp.Or(call.SDKOperation, call.Operation))
	for _, found := range namingMember.FindAllStringSubmatch(string(reply.Body), -1) {
		member, value := found[1], found[2]
		if !strings.EqualFold(member, "RequestId") && !slices.Contains(l.names[member], value) {
			l.names[member] = append(l.names[member], value)
		}
	}
}

func (l *ledger) longestStep() (writes int) {
	for _, operations := range l.steps {
		writes = max(writes, len(operations))
	}
	return writes
}

// madeBeyond lists the members that name more things than in another life. A write that is repeated to no effect
// names the same again.
func (l *ledger) madeBeyond(other *ledger) (extras []string) {
	for _, member := range slices.Sorted(maps.Keys(l.names)) {
		if got, want := l.names[member], other.names[member]; len(got) > len(want) {
			extras = append(extras, fmt.Sprintf("%s is %q, against %q", member, got, want))
		}
	}
	return extras
}

// skippedOf lists the operations that only another life's steps have. No read would show that some were left out.
func (l *ledger) skippedOf(other *ledger) (skipped []string) {
	for _, step := range slices.Sorted(maps.Keys(other.steps)) {
		for _, operation := range other.steps[step] {
			if !slices.Contains(l.steps[step], operation) {
				skipped = append(skipped, step+": "+operation)
			}
		}
	}
	return skipped
}

func (l *ledger) String() string { return fmt.Sprint(l.steps) }
