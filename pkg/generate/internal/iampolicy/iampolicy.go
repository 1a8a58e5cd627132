// Package iampolicy writes the IAM policies that allow what a controller calls.
package iampolicy

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// Folder is where a service keeps its policies.
const Folder = "iam-policy"

// Render returns the files of Folder. calls holds each kind's operations, as usage spells them.
// lists holds those that only ackord calls. shipped has the FactsFile of each shipped service.
func Render(
	shipped fs.FS, service *bind.Service, calls map[*bind.Kind][]string, lists ...string,
) (map[string][]byte, error) {
	known, err := knownFacts(shipped)
	if err != nil {
		return nil, err
	}
	// A shipped service's folder has ACK's name for it, which may not be the SDK's.
	facts, found := known[service.Model.Name()]
	if !found {
		facts = known[service.Model.Package]
	}
	c := &controller{service: service, calls: calls, known: known, facts: merge(facts, service.IAM)}
	c.prefix = cmp.Or(c.facts.Prefix, service.Model.ARNNamespace)
	c.operations = sortedSet(slices.Concat(slices.Collect(maps.Values(calls))...))
	if err := check(service.IAM, service.IAMPos, slices.Concat(c.operations, lists)); err != nil {
		return nil, err
	}
	c.dropObserversWrites()

	reads := slices.DeleteFunc(slices.Clone(c.operations), func(operation string) bool { return !c.isRead(operation) })
	writes := slices.DeleteFunc(slices.Clone(c.operations), c.isRead)
	read, dependent := c.allow("Read", c.actionsOf(reads...)), slices.Concat(c.roles(), c.grants(c.operations))
	variants := map[string][]statement{
		"full":      slices.Concat(read, c.allow("Write", c.actionsOf(writes...)), dependent),
		"read-only": slices.Concat(read, c.grants(reads)),
	}
	if len(lists) > 0 {
		variants[inventoryPolicy] = c.withLists(reads, lists)
	}
	if owned := c.ownedWrites(writes); owned != nil {
		variants["owned"] = slices.Concat(read, owned, dependent)
	}
	for name := range variants {
		if name != inventoryPolicy {
			variants[name] = append(variants[name], driftFeed)
		}
	}
	files := map[string][]byte{"operations.yaml": c.index(lists)}
	for name, statements := range variants {
		documents, err := pack(statements)
		if err != nil {
			return nil, fmt.Errorf("the %s IAM policy: %w", name, err)
		}
		for i, document := range documents {
			if len(documents) == 1 {
				files[name+".json"] = document
			} else {
				files[fmt.Sprintf("%s-%d.json", name, i+1)] = document
			}
		}
	}
	return files, nil
}

// controller is what one service's controller calls, and what is known of those calls.
type controller struct {
	service    *bind.Service
	calls      map[*bind.Kind][]string
	operations []string
	prefix     string
	facts      config.IAM
	known      map[string]config.IAM
}

var readVerb = regexp.MustCompile(`^(\w+:)?(BatchGet|Describe|Get|Head|List|Lookup|Search)[A-Z]`)

func (c *controller) isRead(operation string) bool {
	return readVerb.MatchString(operation) || slices.ContainsFunc(c.service.Kinds, func(kind *bind.Kind) bool {
		return binds(kind.Read, operation) || binds(kind.Find, operation) || observes(kind, operation)
	})
}

func binds(binding *bind.Binding, operation string) bool {
	return binding != nil && binding.Operation != nil && binding.Operation.Name == operation
}

// actionsOf returns the actions that the operations need, sorted.
func (c *controller) actionsOf(operations ...string) []string {
	var actions []string
	for _, operation := range operations {
		listed := listedActions(c.facts, c.prefix, operation)
		name, prefix := operation, c.prefix
		if sdk, rest, foreign := strings.Cut(operation, ":"); foreign {
			name, prefix = rest, cmp.Or(c.known[sdk].Prefix, sdk)
			if listed == nil {
				listed = listedActions(c.known[sdk], prefix, name)
			}
		}
		if listed == nil {
			listed = []string{prefix + ":" + name}
		}
		actions = append(actions, listed...)
	}
	return sortedSet(actions)
}

func listedActions(facts config.IAM, prefix, operation string) []string {
	var actions []string
	for action, patterns := range facts.Actions {
		if matches(patterns, operation) {
			actions = append(actions, qualify(prefix, action))
		}
	}
	return actions
}

func qualify(prefix, action string) string {
	if strings.Contains(action, ":") {
		return action
	}
	return prefix + ":" + action
}

// allow returns the statements for some actions: one, or two if the service's own are confined to some resources.
func (c *controller) allow(sid string, actions []string) []statement {
	if len(c.facts.Resources) == 0 {
		return []statement{{Sid: sid, Action: actions, Resource: everything}}
	}
	isOwn := func(action string) bool { return strings.HasPrefix(action, c.prefix+":") }
	others := slices.DeleteFunc(slices.Clone(actions), isOwn)
	return []statement{
		{Sid: sid, Action: without(actions, others), Resource: sortedSet(c.facts.Resources)},
		{Sid: sid, Action: others, Resource: everything},
	}
}

// grants returns the statements that the operations depend on.
func (c *controller) grants(operations []string) []statement {
	var statements []statement
	for _, name := range slices.Sorted(maps.Keys(c.facts.Grants)) {
		grant := c.facts.Grants[name]
		if !slices.ContainsFunc(operations, func(operation string) bool { return matches(grant.For, operation) }) {
			continue
		}
		s := statement{Sid: name, Resource: grant.Resources, Condition: like(grant.When)}
		if len(s.Resource) == 0 {
			s.Resource = everything
		}
		for _, action := range grant.Actions {
			s.Action = append(s.Action, qualify(c.prefix, action))
		}
		statements = append(statements, s)
	}
	return statements
}

// roles returns the statements that let the controller pass roles, and have service-linked ones made.
func (c *controller) roles() []statement {
	if !slices.ContainsFunc(c.service.Kinds, isManaged) {
		return nil
	}
	var statements []statement
	principals := c.facts.PassRoleTo
	if len(principals) == 0 && slices.ContainsFunc(c.service.Kinds, takesRole) {
		principals = []string{c.prefix + ".amazonaws.com"}
	}
	if len(principals) > 0 {
		statements = append(statements, statement{
			Sid: "PassRole", Action: []string{"iam:PassRole"}, Resource: []string{"arn:*:iam::*:role/*"},
			Condition: like(map[string][]string{"iam:PassedToService": sortedSet(principals)}),
		})
	}
	if len(c.facts.LinkedRoles) > 0 {
		statements = append(statements, statement{
			Sid: "ServiceLinkedRoles", Action: []string{"iam:CreateServiceLinkedRole"}, Resource: []string{"arn:*:iam::*:role/aws-service-role/*"},
			Condition: like(map[string][]string{"iam:AWSServiceName": sortedSet(c.facts.LinkedRoles)}),
		})
	}
	return statements
}

var roleField = regexp.MustCompile(`Role(ARN|Name)?s?$`)

func takesRole(kind *bind.Kind) bool {
	found := false
	api.Walk(kind.Spec, "spec", func(_ string, field *api.Field) {
		inner, _ := field.Type.Innermost()
		found = found || inner.IsText() && roleField.MatchString(field.Go)
	})
	return found && isManaged(kind)
}

// index lists each operation, after its SDK package, with the actions that it needs.
func (c *controller) index(lists []string) []byte {
	text := fmt.Appendf(nil, "# %s\n# The operations that the controller or ackord calls, and the actions that each needs.\n", output.Marker)
	for _, operation := range sortedSet(slices.Concat(c.operations, lists)) {
		text = fmt.Appendf(text, "%s: [%s]\n", qualify(c.service.Model.Package, operation), strings.Join(c.actionsOf(operation), ", "))
	}
	text = append(text, "# With a drift feed:\n"...)
	for _, operation := range slices.Sorted(maps.Keys(driftFeedCalls)) {
		text = fmt.Appendf(text, "%s: [%s]\n", operation, driftFeedCalls[operation])
	}
	return text
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

func without(texts, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(unwanted, text) })
}
