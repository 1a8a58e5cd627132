package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/published"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
)

// share counts the cases that hold among those that were tried.
type share struct{ held, tried int }

func (s *share) count(holds bool) bool {
	if s.tried++; holds {
		s.held++
	}
	return holds
}

func (s share) percent() string {
	if s.tried == 0 {
		return "-"
	}
	return fmt.Sprintf("%d%%", 100*s.held/s.tried)
}

// tally holds the rows of the table, and a line for each miss.
type tally struct {
	services                                       int
	kinds, complete, references, updates, identity share
	// unmatched counts the updatable properties that have no field, and so are in no row.
	unmatched int
	// observed counts the kinds in the last two rows that are only observed.
	observed int
	misses   []string
}

func (t *tally) miss(kind, topic string, details ...string) {
	if len(details) > 0 {
		t.misses = append(t.misses, fmt.Sprintf("%s: %s: %s\n", kind, topic, strings.Join(details, ", ")))
	}
}

func (t *tally) addService(name string, service *resolve.Service, kinds []*ackKind, schemas map[string]schema) {
	t.services++
	for _, kind := range kinds {
		t.compareWithACK(name, service, kind)
	}
	types := published.Of(service.Model)
	for _, kind := range service.Kinds {
		r := types.Find(kind.Noun)
		if r == nil || schemas[r.Type].identifier == nil {
			continue
		}
		if kind.ObserveOnly != "" {
			t.observed++
			t.miss(name+"/"+kind.Name, "only observed", kind.ObserveOnly)
		}
		t.compareUpdates(name+"/"+kind.Name, kind, r, schemas[r.Type])
		t.compareIdentity(name+"/"+kind.Name, kind, schemas[r.Type])
	}
}

func (t *tally) report(verbose bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| with no config, on %d services | count | share |\n|---|--:|--:|\n", t.services)
	row := func(label string, s share) {
		fmt.Fprintf(&text, "| %s | %d of %d | %s |\n", label, s.held, s.tried, s.percent())
	}
	row("ACK's kinds are generated", t.kinds)
	row("with ACK's group and all its top-level spec fields", t.complete)
	row("ACK's references exist", t.references)
	row("of the properties that CloudFormation can update, we can", t.updates)
	row("identity agrees with CloudFormation", t.identity)
	fmt.Fprintf(&text, "\nAnother %d properties that CloudFormation can update have no field.\n",
		t.unmatched)
	fmt.Fprintf(&text, "The last two rows take in %d kinds that are only observed, and so update nothing.\n", t.observed)
	if verbose {
		text.WriteString("\n" + strings.Join(slices.Sorted(slices.Values(t.misses)), ""))
	}
	return text.String()
}
