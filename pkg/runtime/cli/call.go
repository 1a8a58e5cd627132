package cli

import (
	"fmt"
	"slices"
	"sync"

	"github.com/ackord/ackord/pkg/runtime/internal/terminal"
)

// call is one run of the command: its environment, and the flags that several subcommands share.
type call struct {
	Environment
	cluster clusterFlags
	aws     awsFlags
	colour  choice

	mutex sync.Mutex
	notes []string
}

// note tells the user once, on standard error and when the command ends, what was assumed or passed over.
func (c *call) note(text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

// sortedNotes returns the notes in an order that does not depend on timing.
func (c *call) sortedNotes() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Sorted(slices.Values(c.notes))
}

func (c *call) printNotes() {
	for _, text := range c.sortedNotes() {
		fmt.Fprintln(c.Err, c.painter(c.Err).Paint(terminal.Yellow, "Note:"), terminal.Clean(text))
	}
}
