package inferred_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
)

var only = flag.String("lives", "", "take only these through TestLives: a pattern such as ecs or ecs/Cluster")

// TestLives generates each service that has a file in testdata/lives into one module, and runs package life there.
func TestLives(t *testing.T) {
	if !*all {
		t.Skip("make test-inferred runs it")
	}
	data := filepath.Join("testdata", "lives")
	files, err := filepath.Glob(filepath.Join(data, "*.yaml"))
	must(t, err)
	var services []string
	for _, file := range files {
		services = append(services, strings.TrimSuffix(filepath.Base(file), ".yaml"))
	}
	dir := newModule(t, "lives")
	for _, service := range services {
		// An empty config of its own keeps the shipped one away.
		folder := filepath.Join(dir, "services", service)
		must(t, os.MkdirAll(folder, 0o755))
		must(t, os.WriteFile(filepath.Join(folder, "generator.yaml"), nil, 0o644))
	}
	options := generate.CombineOptions{Services: services, Output: dir, Shipped: iamFacts(t, services...)}
	_, err = generate.Combine(t.Context(), options)
	must(t, err)
	main, err := os.ReadFile(filepath.Join(data, "main_test.go"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "main_test.go"), main, 0o644))

	// The harness finds its tools from the working directory, so the binary runs here.
	binary := filepath.Join(dir, "lives.test")
	run(t, dir, "go", "test", "-c", "-mod=mod", "-vet=off", "-gcflags=lives/...=-N -l", "-ldflags=-s -w", "-o", binary)
	run(t, ".", binary, "-test.v", "-test.run=TestKinds/"+*only, "-data", data, "-module", dir)
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stdout, command.Stderr = dir, t.Output(), t.Output()
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v", command, err)
	}
}
