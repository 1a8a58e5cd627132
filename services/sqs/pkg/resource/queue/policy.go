package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var (
	// awsPrincipal matches everyone, an account, the id of a user or a role, and an ARN.
	awsPrincipal = regexp.MustCompile(`^(\*|\d{12}|A[A-Z0-9]{15,}|arn:[a-z-]+:(iam|sts)::[^:]+:.+)$`)
	// userOrRole matches the principals that may be too new for SQS to know.
	userOrRole = regexp.MustCompile(`^arn:[a-z-]+:(iam|sts)::\d{12}:(user|role|assumed-role)/`)
	sqsAction  = regexp.MustCompile(`(?i)^(\*|sqs:[a-z*?]+)$`)
)

// explainPolicy tells a malformed policy from one whose principal is yet to come. SQS has one error for both.
func explainPolicy(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if !parts.HasCode(refusal, "InvalidAttributeValue") || !strings.Contains(refusal.Error(), "the parameter Policy") {
		return refusal
	}
	statements, err := statementsOf(convert.Value(c.Spec.Policy))
	if err != nil {
		return parts.Invalidf("%s is malformed: %v: %v", specPolicy, err, refusal)
	}
	if slices.ContainsFunc(statements, statement.namesUserOrRole) {
		return parts.Awaiting("a principal in the policy", refusal)
	}
	return refusal
}

type statement struct {
	Action, NotAction       oneOrMany[string]
	Principal, NotPrincipal principal
}

// statementsOf returns a policy's statements, or its first fault.
func statementsOf(text string) ([]statement, error) {
	var policy struct{ Statement oneOrMany[statement] }
	if err := json.Unmarshal([]byte(text), &policy); err != nil {
		return nil, fmt.Errorf("an action or a principal has the wrong form: %w", err)
	}
	for index, s := range policy.Statement {
		if fault := s.fault(); fault != "" {
			return nil, fmt.Errorf("statement %d %s", index+1, fault)
		}
	}
	return policy.Statement, nil
}

func (s statement) fault() string {
	actions := slices.Concat(s.Action, s.NotAction)
	switch {
	case len(actions) == 0:
		return "has no Action"
	case !allMatch(sqsAction, actions):
		return `has an action that is not of the form "sqs:SendMessage"`
	case !allMatch(awsPrincipal, s.principals()):
		return `has an AWS principal that is not "*", an account's id or the ARN of an identity`
	}
	return ""
}

func (s statement) principals() []string { return slices.Concat(s.Principal.AWS, s.NotPrincipal.AWS) }

func (s statement) namesUserOrRole() bool {
	return slices.ContainsFunc(s.principals(), userOrRole.MatchString)
}

func allMatch(pattern *regexp.Regexp, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !pattern.MatchString(text) })
}

// principal is "*", or an object.
type principal struct{ AWS oneOrMany[string] }

func (p *principal) UnmarshalJSON(text []byte) error {
	if string(text) == `"*"` {
		return nil
	}
	type plain principal
	return json.Unmarshal(text, (*plain)(p))
}

// oneOrMany is a list for which its only item may stand.
type oneOrMany[T any] []T

func (list *oneOrMany[T]) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]T)(list))
	}
	*list = make([]T, 1)
	return json.Unmarshal(text, &(*list)[0])
}
