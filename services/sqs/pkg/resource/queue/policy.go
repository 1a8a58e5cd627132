package queue

import (
	"context"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

var (
	// awsPrincipal matches everyone, an account, the id of a user or a role, and the ARN of one identity.
	awsPrincipal = regexp.MustCompile(
		`^(\*|\d{12}|A[A-Z0-9]{15,}|arn:[a-z-]+:(iam|sts)::[^:]+:(root|[a-z-]*(user|role)/[^*]+))$`)
	// userOrRole matches the principals that may be too new for SQS to know.
	userOrRole = regexp.MustCompile(`^arn:[a-z-]+:(iam|sts)::\d{12}:(user|role|assumed-role)/`)
	accountID  = regexp.MustCompile(`\b\d{12}\b`)
)

// actions are all that SQS has. An operation on a batch goes by the action for one message.
var actions = []string{
	"AddPermission", "CancelMessageMoveTask", "ChangeMessageVisibility", "CreateQueue", "DeleteMessage", "DeleteQueue",
	"GetQueueAttributes", "GetQueueUrl", "ListDeadLetterSourceQueues", "ListMessageMoveTasks", "ListQueueTags",
	"ListQueues", "PurgeQueue", "ReceiveMessage", "RemovePermission", "SendMessage", "SetQueueAttributes",
	"StartMessageMoveTask", "TagQueue", "UntagQueue",
}

// explainPolicy tells a malformed policy from one whose principal is yet to come. SQS has one error for both.
func explainPolicy(ctx context.Context, c *call, next op) error {
	refusal := next(ctx, c)
	if !parts.HasMessage(refusal, "InvalidAttributeValue", "the parameter Policy") {
		return refusal
	}
	var policy struct{ Statement oneOrMany[statement] }
	if err := json.Unmarshal([]byte(convert.Value(c.Spec.Policy)), &policy); err != nil {
		return parts.Invalidf("%s has an action or a principal of the wrong form: %v: %v", specPolicy, err, refusal)
	}
	var principals []string
	for index, s := range policy.Statement {
		if fault := s.fault(c.Account); fault != "" {
			return parts.Invalidf("%s is malformed: statement %d %s: %v", specPolicy, index+1, fault, refusal)
		}
		principals = append(principals, s.principals()...)
	}
	// SQS knows those that the queue's policy shows. It would show one that is gone by its id.
	mayBeNew := func(name string) bool {
		return userOrRole.MatchString(name) && !strings.Contains(convert.Value(c.Observed.Policy), `"`+name+`"`)
	}
	if slices.ContainsFunc(principals, mayBeNew) {
		return parts.Awaiting("a principal in the policy", refusal)
	}
	return refusal
}

type statement struct {
	Action, NotAction       oneOrMany[string]
	Principal, NotPrincipal principal
}

// fault is empty if none shows.
func (s statement) fault(account string) string {
	isListing := func(action string) bool { return strings.EqualFold(action, "sqs:ListQueues") }
	isForeign := func(name string) bool { return accountID.MatchString(name) && accountID.FindString(name) != account }
	switch named := slices.Concat(s.Action, s.NotAction); {
	case len(named) == 0:
		return "has no Action"
	case !all(named, isAction):
		return "has an action that SQS lacks, such as one that is misspelt or ends in Batch"
	case !all(s.principals(), awsPrincipal.MatchString):
		return `has an AWS principal that is not "*", an account, a user or a role`
	case slices.ContainsFunc(s.Action, isListing) && slices.ContainsFunc(s.Principal.AWS, isForeign):
		return "has sqs:ListQueues for another account"
	}
	return ""
}

func (s statement) principals() []string { return slices.Concat(s.Principal.AWS, s.NotPrincipal.AWS) }

// isAction reports whether a name, which may hold wildcards, stands for any action of SQS.
func isAction(name string) bool {
	return slices.ContainsFunc(actions, func(action string) bool {
		matches, _ := path.Match(strings.ToLower(name), strings.ToLower("sqs:"+action))
		return matches
	})
}

func all(texts []string, fits func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !fits(text) })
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
