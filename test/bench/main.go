// Command bench measures the built controllers against their targets, and prints a Markdown table.
// Arguments after "--" are flags for every controller, as --name=value.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/ackord/ackord/test/harness/fleet"
)

var scenarios = []string{"cost", "plan", "speedup", "limit", "scale", "handover", "churn", "idle", "feed", "node"}

type settings struct {
	scenarios []string
	kinds     []fleet.Kind
	objects   int
	fed       int
	sizes     []int
	rounds    int
	seed      uint64
	latency   time.Duration
	timeout   time.Duration
	hold      time.Duration
	flags     map[string]string
}

// bench is one invocation: what to measure, and what has been measured.
type bench struct {
	settings
	report
}

func main() {
	log.SetFlags(log.Ltime)
	s, err := parseSettings()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	b := &bench{settings: s}
	err = b.run(ctx)
	stop()
	b.print(os.Stdout, s)
	if err != nil {
		log.Fatal(err)
	}
}

func parseSettings() (settings, error) {
	s := settings{flags: map[string]string{}}
	pflag.StringSliceVar(&s.scenarios, "scenarios", scenarios, "What to measure.")
	kinds := pflag.StringSlice("kinds", []string{"Queue", "Repository", "VPC"}, "Kinds for cost, plan, speedup and limit.")
	pflag.IntVar(&s.objects, "objects", 200, "Objects in cost, plan, speedup, limit and node. Targets are set for 200.")
	pflag.IntVar(&s.fed, "fed", 2000, "Queues in feed.")
	pflag.IntSliceVar(&s.sizes, "sizes", []int{1000, 4000, 10000}, "Numbers of Repositories in scale, rising. Growth is judged from three.")
	pflag.IntVar(&s.rounds, "rounds", 5000, "Objects that churn creates and deletes.")
	pflag.Uint64Var(&s.seed, "seed", 1, "Picks the rounds and the faults of churn.")
	pflag.DurationVar(&s.latency, "latency", 50*time.Millisecond, "Time added to each AWS call, except in churn.")
	pflag.DurationVar(&s.timeout, "timeout", 45*time.Minute, "Time limit of each run.")
	pflag.DurationVar(&s.hold, "hold", 0, "Pause before a controller is stopped, in which to take a profile.")
	pflag.Parse()

	for _, name := range s.scenarios {
		if !slices.Contains(scenarios, name) {
			return s, fmt.Errorf("unknown scenario %q; choose from %s", name, strings.Join(scenarios, ", "))
		}
	}
	for _, name := range *kinds {
		i := slices.IndexFunc(fleet.Kinds, func(kind fleet.Kind) bool { return strings.EqualFold(kind.Name, name) })
		if i < 0 {
			return s, fmt.Errorf("unknown kind %q; choose from %s", name, pflag.Lookup("kinds").DefValue)
		}
		s.kinds = append(s.kinds, fleet.Kinds[i])
	}
	if slices.Sort(s.sizes); s.objects < 1 || s.fed < 1 || s.rounds < 1 || len(s.sizes) == 0 || s.sizes[0] < 1 {
		return s, errors.New("--objects, --fed, --rounds and each of --sizes must be at least 1")
	}
	for _, arg := range pflag.Args() {
		name, value, ok := strings.Cut(arg, "=")
		if !ok || !strings.HasPrefix(name, "--") {
			return s, fmt.Errorf("write the controller's flag %q as --name=value", arg)
		}
		s.flags[name[2:]] = value
	}
	return s, nil
}

func (b *bench) wants(scenario string) bool { return slices.Contains(b.scenarios, scenario) }

// run carries on after a scenario fails, so that the others' figures are not lost.
func (b *bench) run(ctx context.Context) error {
	if b.wants("plan") {
		if err := buildAckord(ctx); err != nil {
			return err
		}
	}
	var failures []error
	for _, kind := range b.kinds {
		if b.wants("cost") || b.wants("plan") || b.wants("speedup") {
			failures = append(failures, b.costAndSpeedup(ctx, kind))
		}
		if b.wants("limit") {
			failures = append(failures, b.limit(ctx, kind))
		}
	}
	if b.wants("scale") {
		failures = append(failures, b.scale(ctx))
	}
	if b.wants("handover") {
		failures = append(failures, b.inWorld(ctx, "handover", b.handover))
	}
	if b.wants("churn") {
		failures = append(failures, b.inWorld(ctx, "churn", b.churn))
	}
	if b.wants("idle") {
		failures = append(failures, b.inWorld(ctx, "idle", b.idle))
	}
	if b.wants("feed") {
		failures = append(failures, b.feed(ctx))
	}
	if b.wants("node") {
		failures = append(failures, b.node(ctx))
	}
	return errors.Join(failures...)
}
