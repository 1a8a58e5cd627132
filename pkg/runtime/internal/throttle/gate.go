package throttle

import (
	"context"
	"slices"
	"sync"
)

// mostOvertakes is how many callers pass a routine one, so that a long backlog cannot starve it.
const mostOvertakes = 9

// gate lets one caller through at a time, in order of arrival, and routine ones last.
type gate struct {
	mutex           sync.Mutex
	held            bool
	overtakes       int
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
	line := &g.urgent
	switch {
	case len(g.urgent)+len(g.routine) == 0:
		g.held = false
		return
	case len(g.routine) == 0:
	case len(g.urgent) > 0 && g.overtakes < mostOvertakes:
		g.overtakes++
	default:
		line, g.overtakes = &g.routine, 0
	}
	close((*line)[0])
	*line = slices.Delete(*line, 0, 1)
}
