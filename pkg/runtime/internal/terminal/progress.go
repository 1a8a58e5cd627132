package terminal

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// redrawEvery is also how long work may take before any progress is shown.
	redrawEvery = 250 * time.Millisecond
	// logEvery keeps a CI log short, and shows that the job is alive.
	logEvery  = 10 * time.Second
	eraseLine = "\r\x1b[K"
)

// Progress counts work that is done. Any goroutine may use it.
type Progress struct {
	done, total atomic.Int64
	stop        func()
}

// ShowProgress keeps one line up to date on a terminal, and elsewhere prints one now and then. Stop must follow.
func ShowProgress(output io.Writer, doing string) *Progress {
	p, stopped, redraws := &Progress{}, make(chan struct{}), Is(output)
	period, format := logEvery, "%s: %d of %d\n"
	if redraws {
		period, format = redrawEvery, eraseLine+"%s: %d of %d"
	}
	var showing sync.WaitGroup
	showing.Go(func() {
		for ticks, drawn := time.Tick(period), false; ; drawn = true {
			select {
			case <-ticks:
				fmt.Fprintf(output, format, doing, p.done.Load(), p.total.Load())
			case <-stopped:
				if drawn && redraws {
					fmt.Fprint(output, eraseLine)
				}
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		showing.Wait()
	})
	return p
}

// Expect adds to the work that lies ahead.
func (p *Progress) Expect(count int) { p.total.Add(int64(count)) }

// Advance counts one piece as done.
func (p *Progress) Advance() { p.done.Add(1) }

// Stop takes the line away. It may be called again.
func (p *Progress) Stop() { p.stop() }
