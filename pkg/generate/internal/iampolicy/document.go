package iampolicy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/ackord/ackord/pkg/generate/internal/output"
)

// maxSize is IAM's limit on a managed policy, in characters other than white space.
const maxSize = 6144

type document struct {
	Version   string
	Statement []statement
}

type statement struct {
	Sid, Effect string
	Action      []string
	Resource    []string  `json:",omitempty"`
	NotResource []string  `json:",omitempty"`
	Condition   condition `json:",omitempty"`
}

// condition holds values by operator and key.
type condition map[string]map[string][]string

var everything = []string{"*"}

func like(patterns map[string][]string) condition {
	if len(patterns) == 0 {
		return nil
	}
	return condition{"StringLike": patterns}
}

// newDocument makes the statements' names unique, as IAM demands, and marks the first as generated.
func newDocument(statements []statement) document {
	d, uses := document{Version: "2012-10-17", Statement: slices.Clone(statements)}, map[string]int{}
	for i := range d.Statement {
		s := &d.Statement[i]
		s.Effect = "Allow"
		if uses[s.Sid]++; uses[s.Sid] > 1 {
			s.Sid += strconv.Itoa(uses[s.Sid])
		}
	}
	d.Statement[0].Sid += output.MarkerSid
	return d
}

func fits(statements ...statement) bool {
	text, _ := json.Marshal(newDocument(statements)) // Strings always encode.
	return len(text) <= maxSize
}

// pack returns as many policies as the statements need. They only allow, so any part of them is safe by itself.
func pack(statements []statement) ([][]byte, error) {
	groups := [][]statement{nil}
	for queue := slices.Clone(statements); len(queue) > 0; {
		s, last := queue[0], &groups[len(groups)-1]
		queue = queue[1:]
		switch {
		case len(s.Action) == 0:
		case fits(append(slices.Clone(*last), s)...):
			*last = append(*last, s)
		case fits(s):
			groups = append(groups, []statement{s})
		case len(s.Action) == 1:
			return nil, fmt.Errorf("the statement %s is longer than the %d characters that IAM allows a policy", s.Sid, maxSize)
		default:
			first, second := s, s
			first.Action, second.Action = s.Action[:len(s.Action)/2], s.Action[len(s.Action)/2:]
			queue = append([]statement{first, second}, queue...)
		}
	}
	var documents [][]byte
	for _, group := range groups {
		if len(group) > 0 {
			text, _ := json.MarshalIndent(newDocument(group), "", "  ") // Strings always encode.
			documents = append(documents, append(text, '\n'))
		}
	}
	return documents, nil
}
