package ec2_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

// versionsOf collects a list's entries after each change that AWS takes.
func versionsOf(s scene, list suite.Object) (versions *[]string) {
	versions = new([]string)
	input := &ec2.GetManagedPrefixListEntriesInput{PrefixListId: new(list.Field("status.id"))}
	s.AWS.Add(awsproxy.Rule{
		Match: awsproxy.Match{Operation: "ModifyManagedPrefixList"},
		Effect: func(call *awsproxy.Call, next awsproxy.Handler) *awsproxy.Reply {
			reply := next(call)
			if out, err := s.client.GetManagedPrefixListEntries(context.Background(), input); err != nil {
				s.T.Error(err)
			} else if reply.OK() {
				var entries []string
				for _, entry := range out.Entries {
					entries = append(entries, *entry.Cidr+aws.ToString(entry.Description))
				}
				*versions = append(*versions, sorted(entries))
			}
			return reply
		},
	})
	return versions
}

func TestAPrefixListEntryGetsAnotherDescriptionWithNoGap(t *testing.T) {
	for name, c := range map[string]struct {
		family, before, after string
		versions              []string
	}{
		"beside a new entry": {
			"IPv4", "{cidr: 10.1.0.0/24, description: Rome}",
			"{cidr: 10.1.0.0/24, description: Milan}, {cidr: 10.2.0.0/24}",
			[]string{
				"10.1.0.0/24Rome, 10.2.0.0/24", "10.1.0.0/25Rome, 10.1.0.128/25Rome, 10.2.0.0/24",
				"10.1.0.0/24Milan, 10.2.0.0/24",
			},
		},
		"two at once": {
			"IPv6", `{cidr: "fd00::/63"}, {cidr: "fd01::/16"}`,
			`{cidr: "fd00::/63", description: A}, {cidr: "fd01::/16", description: B}`,
			[]string{
				"fd00:0:0:1::/64, fd00::/64, fd01::/16", "fd00::/63A, fd01::/16",
				"fd00::/63A, fd01:8000::/17, fd01::/17", "fd00::/63A, fd01::/16B",
			},
		},
		"within a wider entry": {
			"IPv4", "{cidr: 10.1.0.0/16}, {cidr: 10.1.0.7/32}",
			"{cidr: 10.1.0.0/16}, {cidr: 10.1.0.7/32, description: Rome}",
			[]string{"10.1.0.0/16", "10.1.0.0/16, 10.1.0.7/32Rome"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			list := s.ready("ManagedPrefixList", "offices", "name: offices, maxEntries: 3, addressFamily: "+c.family,
				"entries: ["+c.before+"]")
			versions := versionsOf(s, list)
			s.Patch(list, "spec: {entries: ["+c.after+"]}")
			s.WaitReady(list)
			s.want("the versions", strings.Join(*versions, "\n"), strings.Join(c.versions, "\n"))
		})
	}
}

func TestAPrefixListEntryThatNothingCanStandInForIsKept(t *testing.T) {
	s := newScene(t)
	const entries = "entries: [{cidr: 10.1.0.0/24, description: %s}, {cidr: 10.2.0.7/32, description: %s}]"
	list := s.ready("ManagedPrefixList", "offices", "name: offices, addressFamily: IPv4, maxEntries: 2",
		fmt.Sprintf(entries, "Rome", "Oslo"))
	versions := versionsOf(s, list)
	s.Patch(list, "spec: {"+fmt.Sprintf(entries, "Milan", "Bergen")+"}")
	s.WaitTerminal(list, "InvalidSpec", "10.1.0.0/24", "raise spec.maxEntries")
	s.want("the versions", strings.Join(*versions, "\n"), "")

	s.Patch(list, "spec: {maxEntries: 3}")
	s.WaitTerminal(list, "InvalidSpec", "10.2.0.7/32", "take the entry out")
	s.want("the entries", (*versions)[len(*versions)-1], "10.1.0.0/24Milan, 10.2.0.7/32Oslo")
}

func TestABlockThatAPrefixListRepeatsCountsOnce(t *testing.T) {
	s := newScene(t)
	const rome = "{cidr: 10.1.0.0/24, description: Rome}"
	list := s.ready("ManagedPrefixList", "offices", "name: offices, addressFamily: IPv4, maxEntries: 5",
		"entries: ["+rome+"]")
	s.edit(list, "entries: ["+rome+", {cidr: 10.1.0.0/24, description: Milan}]")
	s.WantIdle()
}
