package trail

import (
	"cmp"
	"encoding/json"
	"net/http/httptest"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/moto"
)

// API reference, CreateQueue: a message that is received and not deleted comes again after 30 seconds by default.
const defaultVisibility = 30

// Queue is an SQS queue on a server of its own, since a long poll would hold up every other call of a faked account.
type Queue struct {
	// Proxy records and faults the calls to it.
	*awsproxy.Proxy
	URL string

	server *httptest.Server
	mutex  sync.Mutex
	// changed is closed, and replaced, when a message comes.
	changed  chan struct{}
	closed   bool
	passes   func(Event) bool
	waiting  []string
	inFlight map[string]*time.Timer
	receipts int
}

// NewQueue returns an empty queue, whose rule is Example.
func NewQueue(account, name string) *Queue {
	q := &Queue{changed: make(chan struct{}), inFlight: map[string]*time.Timer{}, passes: Example}
	q.Proxy = awsproxy.New(account, backend{q})
	q.server = httptest.NewServer(q.Proxy)
	q.URL = q.server.URL + "/" + account + "/" + name
	return q
}

var probeEnding = regexp.MustCompile(`/ackord-drift-\w+$`)

// Example passes what the rule in examples/drift-feed does: writes, and the controllers' probes.
func Example(event Event) bool {
	return !event.ReadOnly || event.Service == "sts" && probeEnding.MatchString(event.UserAgent)
}

// SetRule says which events of the followed accounts reach the queue from now on.
func (q *Queue) SetRule(passes func(Event) bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.passes = passes
}

// Follow sends the queue the events of an account, in all its regions.
func (q *Queue) Follow(account *moto.Account) {
	account.Fakes.Watch(func(served fake.Served) {
		q.mutex.Lock()
		passes := q.passes
		q.mutex.Unlock()
		if event := EventOf(served); passes(event) {
			q.Send(event.Message())
		}
	})
}

// Send adds messages.
func (q *Queue) Send(bodies ...string) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = append(q.waiting, bodies...)
	q.wakeReaders()
}

func (q *Queue) wakeReaders() {
	close(q.changed)
	q.changed = make(chan struct{})
}

// Len counts the messages that have not been deleted.
func (q *Queue) Len() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return len(q.waiting) + len(q.inFlight)
}

// Close ends any long poll, and stops the server.
func (q *Queue) Close() {
	q.mutex.Lock()
	q.closed = true
	q.wakeReaders()
	q.mutex.Unlock()
	q.server.Close()
}

type backend struct{ *Queue }

func (backend) Name(call *awsproxy.Call) string { return call.Operation }

func (b backend) Serve(call *awsproxy.Call) *awsproxy.Reply {
	var in struct {
		QueueURL                             string
		MaxNumberOfMessages, WaitTimeSeconds int
		VisibilityTimeout                    int
		Entries                              []struct{ ID, ReceiptHandle string }
	}
	err := json.Unmarshal(call.Body, &in)
	// API reference, ReceiveMessage and DeleteMessageBatch: at most ten messages, and a wait of at most 20 seconds.
	if err != nil || in.MaxNumberOfMessages > 10 || in.WaitTimeSeconds > 20 || len(in.Entries) > 10 {
		return call.Fail(awsproxy.Error{Code: "InvalidParameterValue", Message: string(call.Body)})
	}
	if in.QueueURL != b.URL {
		return call.Fail(awsproxy.Error{Code: "QueueDoesNotExist", Message: in.QueueURL})
	}
	switch call.Operation {
	case "ReceiveMessage":
		hidden := time.Duration(cmp.Or(in.VisibilityTimeout, defaultVisibility)) * time.Second
		messages := b.receive(max(in.MaxNumberOfMessages, 1), time.Duration(in.WaitTimeSeconds)*time.Second, hidden)
		body, _ := json.Marshal(map[string][]message{"Messages": messages}) // Strings always encode.
		return call.Succeed(body)
	case "DeleteMessageBatch":
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, entry := range in.Entries {
			if comeback := b.inFlight[entry.ReceiptHandle]; comeback != nil && comeback.Stop() {
				delete(b.inFlight, entry.ReceiptHandle)
			}
		}
		return call.Succeed([]byte(`{"Successful": [], "Failed": []}`))
	}
	return call.Fail(awsproxy.Error{Code: "InvalidAction", Message: call.Operation})
}

type message struct{ ReceiptHandle, Body string }

func (q *Queue) receive(most int, wait, hidden time.Duration) []message {
	timeout := time.After(wait)
	for {
		q.mutex.Lock()
		messages, changed, closed := q.take(most, hidden), q.changed, q.closed
		q.mutex.Unlock()
		if len(messages) > 0 || closed {
			return messages
		}
		select {
		case <-changed:
		case <-timeout:
			return nil
		}
	}
}

func (q *Queue) take(most int, hidden time.Duration) (messages []message) {
	count := min(most, len(q.waiting))
	for _, body := range q.waiting[:count] {
		q.receipts++
		receipt := strconv.Itoa(q.receipts)
		q.inFlight[receipt] = time.AfterFunc(hidden, func() {
			q.mutex.Lock()
			defer q.mutex.Unlock()
			delete(q.inFlight, receipt)
			q.waiting = append(q.waiting, body)
			q.wakeReaders()
		})
		messages = append(messages, message{receipt, body})
	}
	q.waiting = q.waiting[count:]
	return messages
}
