package runtime

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

// heapGrowth is in percent. A controller mostly waits, so it trades processor time for memory.
const heapGrowth = 25

func tuneMemory(opts *options.Options) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowth)
	}
	if opts.ProfilingAddr == "0" {
		runtime.MemProfileRate = 0
	}
}
