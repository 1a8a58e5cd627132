package throttle

import (
	"context"
	"slices"
	"sync"
)

// gate lets one caller through at a time, in order of arrival, and routine ones last.
type gate struct {
	mutex           sync.Mutex
	held            bool
	urgent, routine []chan struct{}
}

// enter returns nil once the caller holds the gate. It must then leave.
func (g *gate) enter(ctx context.Context, routine bool) error {
	g.mutex.Lock()
	if !g.held {
		g.held = true
		g.mutex.Unlock()
		return nil
	}
	line, turn := &g.urgent, make(chan struct{})
	if routine {
		line = &g.routine
	}
	*line = append(*line, turn)
	g.mutex.Unlock()

	select {
	case <-turn:
		return nil
	case <-ctx.Done():
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if index := slices.Index(*line, turn); index >= 0 {
		*line = slices.Delete(*line, index, index+1)
	} else {
		g.passOn()
	}
	return ctx.Err()
}

func (g *gate) leave() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.passOn()
}

func (g *gate) passOn() {
	for _, line := range []*[]chan struct{}{&g.urgent, &g.routine} {
		if len(*line) > 0 {
			close((*line)[0])
			*line = slices.Delete(*line, 0, 1)
			return
		}
	}
	g.held = false
}
