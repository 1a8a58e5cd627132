package drift

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"time"

	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"k8s.io/utils/lru"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
)

// outstandingMarks is how many may be on their way. The event of an older one only costs a read.
const outstandingMarks = 16384

// marker puts a mark at the end of the User-Agent of the controller's calls, which CloudTrail records. A marked event
// that comes back shows that the feed worked when its call was made.
type marker struct {
	// queueName is there for the EventBridge rule to match.
	queueName, queue, instance string
	// issued holds the marks that have been sent. Each covers one change, so a copy hides no other.
	issued *lru.Cache
}

func newMarker(queueURL string) marker {
	return marker{
		queueName: path.Base(queueURL), queue: fmt.Sprintf("%.4x", sha256.Sum256([]byte(queueURL))),
		instance: rand.Text()[:12], issued: lru.New(outstandingMarks),
	}
}

// mark is what an event says of the call behind it.
type mark struct {
	// ours is set if this process made the call, and rival if another did that reads the same queue.
	ours, rival bool
	sent        time.Time
}

var markPattern = regexp.MustCompile(`ackord-feed/(\w+)\.(\w+)\.(\d+)/`)

func (m marker) read(event *cloudtrail.Event) mark {
	found := markPattern.FindStringSubmatch(event.UserAgent)
	if found == nil || found[1] != m.queue {
		return mark{}
	}
	sent, err := strconv.ParseInt(found[3], 10, 64)
	if err != nil {
		return mark{}
	}
	if found[2] != m.instance {
		return mark{rival: true, sent: time.Unix(0, sent)}
	}
	_, issued := m.issued.Get(sent)
	if event.Changed {
		m.issued.Remove(sent)
	}
	return mark{ours: issued, sent: time.Unix(0, sent)}
}

func (m marker) issue(now time.Time) string {
	m.issued.Add(now.UnixNano(), nil)
	return fmt.Sprintf("ackord-feed/%s.%s.%d/%s", m.queue, m.instance, now.UnixNano(), m.queueName)
}

// send marks a call, and passes it on.
func (m marker) send(
	ctx context.Context, in middleware.BuildInput, next middleware.BuildHandler,
) (middleware.BuildOutput, middleware.Metadata, error) {
	if request, ok := in.Request.(*smithyhttp.Request); ok {
		request.Header.Set("User-Agent", request.Header.Get("User-Agent")+" "+m.issue(time.Now()))
	}
	return next.HandleBuild(ctx, in)
}

type buildStep = func(
	context.Context, middleware.BuildInput, middleware.BuildHandler,
) (middleware.BuildOutput, middleware.Metadata, error)

// whileBuilding returns an AWS SDK API option that runs a step once the SDK has set the User-Agent.
func whileBuilding(step buildStep) func(*middleware.Stack) error {
	return func(stack *middleware.Stack) error {
		return stack.Build.Add(middleware.BuildMiddlewareFunc("AckordDriftMark", step), middleware.After)
	}
}
