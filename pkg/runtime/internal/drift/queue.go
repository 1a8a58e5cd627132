package drift

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/metrics"
)

const (
	// SQS gives at most ten messages at a time, and waits at most 20 seconds for one.
	batchSize, longestWait = 10, 20 * time.Second
	// hiddenFor is how long a message is lost to us if it goes to a long poll that has been given up, as the last
	// leader's has. The queue's own setting may be hours.
	hiddenFor = 5 * time.Second
	// moreReaders help while the queue has a backlog.
	moreReaders = 7
	// A receive that fails is repeated after one second, and then less and less often.
	shortestPause, longestPause = time.Second, time.Minute
	// lastingPause is reached by the fourth failure in a row. The queue then counts as broken.
	lastingPause = 8 * time.Second
)

// Messages is the part of the SQS client that a queue uses.
type Messages interface {
	ReceiveMessage(context.Context, *sqs.ReceiveMessageInput, ...func(*sqs.Options)) (*sqs.ReceiveMessageOutput, error)
	DeleteMessageBatch(
		context.Context, *sqs.DeleteMessageBatchInput, ...func(*sqs.Options),
	) (*sqs.DeleteMessageBatchOutput, error)
}

// Queue reads an SQS queue while any feed runs. A message goes to one reader only, so the services of a process that
// name the same queue share one Queue.
type Queue struct {
	url     string
	connect func(context.Context) (Messages, error)
	wait    time.Duration
	log     logr.Logger
	marker  marker
	// complaints keeps a flood of bad messages out of the log.
	complaints rate.Sometimes

	mutex sync.Mutex
	feeds map[*Feed]bool
	stop  func()
	fault error
}

// NewQueue returns a queue that is not read yet. httpTimeout is that of one request, or zero.
func NewQueue(
	url string, connect func(context.Context) (Messages, error), httpTimeout time.Duration, log logr.Logger,
) *Queue {
	q := &Queue{
		url: url, connect: connect, wait: longestWait, log: log.WithValues("queue", url), marker: newMarker(url),
		complaints: rate.Sometimes{Interval: time.Minute}, feeds: map[*Feed]bool{},
	}
	if httpTimeout > 0 {
		q.wait = min(longestWait, httpTimeout/2)
	}
	return q
}

func (q *Queue) subscribe(feed *Feed) (leave func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.feeds) == 0 {
		ctx, cancel := context.WithCancel(context.Background())
		var reading sync.WaitGroup
		reading.Go(func() { q.read(ctx) })
		q.stop = func() { cancel(); reading.Wait() }
	}
	q.feeds[feed] = true
	return func() {
		q.mutex.Lock()
		delete(q.feeds, feed)
		stop, last := q.stop, len(q.feeds) == 0
		q.mutex.Unlock()
		if last {
			stop()
		}
	}
}

// read keeps one long poll open, which is all that an idle queue costs.
func (q *Queue) read(ctx context.Context) {
	var helpers errgroup.Group
	helpers.SetLimit(moreReaders)
	defer func() { _ = helpers.Wait() }() // They return no error.
	pause := shortestPause
	for ctx.Err() == nil {
		began := time.Now()
		wait := q.wait
		if pause > shortestPause {
			wait = min(wait, time.Second) // A long poll would be slow to show that the queue works again.
		}
		count, err := q.receive(ctx, wait)
		if err == nil || pause >= lastingPause {
			q.setFault(err)
		}
		switch {
		case err != nil && ctx.Err() == nil:
			q.log.Error(err, "Reading the drift queue")
			sleep(ctx, pause)
			pause = min(2*pause, longestPause)
			continue
		case count == 0:
			// An emulator may answer at once.
			sleep(ctx, shortestPause-time.Since(began))
		case count == batchSize:
			helpers.TryGo(func() error {
				q.drain(ctx)
				return nil
			})
		}
		pause = shortestPause
	}
}

func (q *Queue) setFault(err error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.fault = err
}

// lastingFault returns why the queue keeps failing; nil if it does not.
func (q *Queue) lastingFault() error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.fault
}

// drain reads until the backlog has gone. The main reader reports any fault.
func (q *Queue) drain(ctx context.Context) {
	for {
		if count, err := q.receive(ctx, min(q.wait, time.Second)); err != nil || count < batchSize {
			return
		}
	}
}

func (q *Queue) receive(ctx context.Context, wait time.Duration) (count int, err error) {
	client, err := q.connect(ctx)
	if err != nil {
		return 0, err
	}
	received, err := client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
		QueueUrl: &q.url, MaxNumberOfMessages: batchSize, WaitTimeSeconds: int32(wait.Seconds()),
		VisibilityTimeout: int32(hiddenFor.Seconds()),
	})
	if err != nil || len(received.Messages) == 0 {
		return 0, err
	}
	done := &sqs.DeleteMessageBatchInput{QueueUrl: &q.url}
	for i, message := range received.Messages {
		q.deliver(aws.ToString(message.Body))
		done.Entries = append(done.Entries, types.DeleteMessageBatchRequestEntry{
			Id: aws.String(strconv.Itoa(i)), ReceiptHandle: message.ReceiptHandle,
		})
	}
	// A message that stays comes again, and is then known as repeated. So that is no reason to stop reading.
	if _, err := client.DeleteMessageBatch(ctx, done); err != nil && ctx.Err() == nil {
		q.complaints.Do(func() { q.log.Error(err, "Deleting from the drift queue") })
	}
	return len(received.Messages), nil
}

func (q *Queue) deliver(body string) {
	q.mutex.Lock()
	feeds := slices.Collect(maps.Keys(q.feeds))
	q.mutex.Unlock()
	event, err := cloudtrail.Parse(body)
	if err != nil {
		q.complaints.Do(func() { q.log.Error(err, "Dropping a message that is not CloudTrail's event from EventBridge") })
		for _, feed := range feeds {
			metrics.CountEvent(feed.Service.Name, metrics.EventMalformed)
		}
		return
	}
	mark := q.marker.read(event)
	for _, feed := range feeds {
		metrics.CountEvent(feed.Service.Name, feed.hear(event, mark))
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
