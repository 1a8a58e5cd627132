// Package life takes generated kinds through create, drift, edit, delete and a lost reply, on plain moto in a
// simulation. It knows no kind: each has a few lines of data, and AWS is observed by repeating recorded requests.
package life

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/process"
)

// A cast is all the services under test.
type cast struct {
	services []parts.Service
	plans    map[string]plan
	// generated holds a folder for each service.
	generated string
}

// Run tests each kind of the services. data holds a <service>.yaml for each, and generated a folder.
func Run(t *testing.T, data, generated string, services ...parts.Service) {
	c := &cast{plans: map[string]plan{}, generated: generated}
	for _, service := range services {
		p, err := loadPlan(filepath.Join(data, service.Name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		process.SetServiceDir(service.Name, filepath.Join(generated, service.Name))
		c.services, c.plans[service.Name] = append(c.services, namingOperations(service)), p
	}
	for _, service := range services {
		t.Run(service.Name, func(t *testing.T) {
			t.Parallel()
			c.runService(t, service)
		})
	}
}

func (c *cast) runService(t *testing.T, service parts.Service) {
	p := c.plans[service.Name]
	named := slices.Concat(
		slices.Collect(maps.Keys(p.Kinds)), slices.Collect(maps.Keys(p.Lacks)), slices.Collect(maps.Keys(p.LeftOut)))
	for _, kind := range service.Kinds {
		count := len(named)
		named = slices.DeleteFunc(named, func(name string) bool { return name == kind.Name })
		count -= len(named)
		t.Run(kind.Name, func(t *testing.T) {
			switch {
			case count != 1:
				t.Fatalf("%s.yaml must have it under just one of kinds, lacks and leftOut", service.Name)
			case p.Lacks[kind.Name] != "":
				wantLacking(t, p, kind)
				t.Skip("moto lacks", p.Lacks[kind.Name])
			case p.LeftOut[kind.Name] != "":
				t.Skip(p.LeftOut[kind.Name])
			case kind.ObserveOnly != "":
				c.start(t, service.Name, kind).onlyObserves(kind.ObserveOnly)
			default:
				t.Run("life", func(t *testing.T) { c.start(t, service.Name, kind).live() })
				t.Run("lost-reply", func(t *testing.T) { c.start(t, service.Name, kind).loseReply() })
			}
		})
	}
	if len(named) > 0 {
		t.Errorf("%s.yaml names %q, which are not generated", service.Name, named)
	}
}

// wantLacking requires that no life of the kind can do without the operation, and that moto has none of that name.
func wantLacking(t *testing.T, p plan, kind *parts.Kind) {
	operation := p.Lacks[kind.Name]
	needed := []*parts.Binding{kind.Create, kind.Find, kind.Read, kind.Delete}
	if kind.Tagging != nil {
		needed = append(needed, kind.Tagging.Read)
		if !kind.Tagging.AtCreate {
			needed = append(needed, kind.Tagging.Add)
		}
	}
	if !slices.ContainsFunc(needed, func(b *parts.Binding) bool { return b != nil && b.Operation == operation }) {
		t.Fatalf("the kind does not need %s", operation)
	}
	switch has, err := p.motoHas(operation); {
	case err != nil:
		t.Fatal(err)
	case has:
		t.Fatalf("moto has %s", operation)
	}
}
