// Package cloudtrail reads the events that CloudTrail sends through EventBridge. Anyone who may write to the queue can
// forge one, so nothing in it is trusted.
package cloudtrail

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/ackord/ackord/pkg/runtime/internal/awsop"
)

// MaxSize is the most that SQS carries in one message.
const MaxSize = 1 << 20

// Event is one call to AWS.
type Event struct {
	ID string
	// Source lacks ".amazonaws.com", and Operation the API version that some services add.
	Source, Operation string
	Account, Region   string
	// Time is zero if the event has none that can be read.
	Time              time.Time
	Caller, UserAgent string
	// Changed is false for a read, a call that AWS refused, and one on a resource's data.
	Changed bool

	// subjects holds the parts that may name resources. Most events are dropped before those are read.
	subjects []json.RawMessage
}

type envelope struct {
	Account, Region string
	Detail          struct {
		EventID, EventSource, EventName, EventTime string
		RecipientAccountID, AWSRegion              string
		UserAgent, ErrorCode, EventCategory        string
		ReadOnly                                   bool
		UserIdentity                               struct{ ARN, InvokedBy, PrincipalID string }

		RequestParameters, Resources, ServiceEventDetails json.RawMessage
	}
}

// apiVersion ends the names of some services' events, as in UpdateFunctionCode20150331v2.
var apiVersion = regexp.MustCompile(`20\d\d_?\d\d_?\d\d(v\d+|_\d+)?$`)

// Parse reads the body of one message.
func Parse(body string) (*Event, error) {
	if len(body) > MaxSize {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(body), MaxSize)
	}
	var message envelope
	err := json.Unmarshal([]byte(body), &message)
	// A member of another type is skipped and the rest are read, so one odd member does not lose the event.
	if _, isOdd := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !isOdd {
		return nil, err
	}
	detail := message.Detail
	if detail.EventSource == "" || detail.EventName == "" {
		return nil, errors.New("it lacks detail.eventSource or detail.eventName")
	}
	at, _ := time.Parse(time.RFC3339, detail.EventTime) // The time of arrival will do instead.
	caller, operation := detail.UserIdentity, apiVersion.ReplaceAllString(detail.EventName, "")
	// readOnly is optional. Were our own reads taken for changes, each would cause another.
	isRead := detail.ReadOnly || awsop.Operation(operation).Reads()
	return &Event{
		ID:        detail.EventID,
		Source:    strings.TrimSuffix(strings.TrimSuffix(detail.EventSource, ".cn"), ".amazonaws.com"),
		Operation: operation,
		Account:   cmp.Or(detail.RecipientAccountID, message.Account),
		Region:    cmp.Or(detail.AWSRegion, message.Region),
		Time:      at,
		Caller:    cmp.Or(caller.ARN, caller.InvokedBy, caller.PrincipalID),
		UserAgent: detail.UserAgent,
		Changed:   !isRead && detail.ErrorCode == "" && detail.EventCategory != "Data",
		subjects:  []json.RawMessage{detail.RequestParameters, detail.Resources, detail.ServiceEventDetails},
	}, nil
}

// String says who made which call, and when, in text that is safe to show.
func (e *Event) String() string {
	text := printable(e.Operation, 100) + " by " + cmp.Or(printable(e.Caller, 200), "an unnamed caller")
	if !e.Time.IsZero() {
		text += " at " + e.Time.UTC().Format(time.RFC3339)
	}
	return text
}

// printable keeps what names and ARNs are made of, so that a forged one cannot pass for a sentence of ours.
func printable(text string, most int) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(":/+=,.@_-", r)) {
			return r
		}
		return '?'
	}, text[:min(len(text), most)])
}
