package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/generate"
	shipped "github.com/ackord/ackord/services"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

const (
	// combinedDir is relative to the checkout. The underscore keeps it out of ./...
	combinedDir = "bin/_combined"
	// settling lets every watch start.
	settling = 20 * time.Second
)

// idle installs the chart of one controller for all the shipped services, and applies no object. It runs that
// controller with every kind and with one kind of each service, to tell what an unused kind costs.
func (b *bench) idle(ctx context.Context, w *world.World) error {
	kinds := catalog.Shipped()
	firstKinds := slices.CompactFunc(slices.Clone(kinds), func(a, b catalog.Kind) bool { return a.Service == b.Service })
	var services []string
	fewer := "services:\n"
	for _, kind := range firstKinds {
		services = append(services, kind.Service)
		fewer += fmt.Sprintf("  %s: {values: {reconcile: {resources: [%s]}}}\n", kind.Service, kind.Name)
	}
	release, err := buildCombined(ctx, services)
	if err != nil {
		return err
	}
	all, err := b.idleMemory(ctx, w, release)
	if err != nil {
		return err
	}
	release.Values = fewer
	least, err := b.idleMemory(ctx, w, release)
	if err != nil {
		return err
	}
	subject := fmt.Sprintf("%d services, no objects", len(services))
	b.show(subject, fmt.Sprintf("peak memory with all %d kinds, MiB", len(kinds)), all)
	b.show(subject, "peak memory with one kind of each, MiB", least)
	b.show(subject, "memory for each further kind, KiB", 1024*(all-least)/float64(len(kinds)-len(services)))
	return nil
}

func buildCombined(ctx context.Context, services []string) (world.Release, error) {
	log.Printf("building one controller for %d services", len(services))
	dir, err := filepath.Abs(combinedDir)
	if err != nil {
		return world.Release{}, err
	}
	options := generate.CombineOptions{Services: services, Output: dir, Shipped: shipped.Files}
	if _, err := generate.Combine(ctx, options); err != nil {
		return world.Release{}, err
	}
	binary := filepath.Join(dir, "controller")
	build := exec.CommandContext(ctx, "go", "build", "-ldflags", "-s -w", "-o", binary, "./"+combinedDir+"/cmd/controller")
	if output, err := build.CombinedOutput(); err != nil {
		return world.Release{}, fmt.Errorf("building the controller: %w\n%s", err, output)
	}
	world.UseBinary("combined", binary)
	return world.Release{Service: "combined", Name: "ack", Chart: filepath.Join(dir, "helm")}, nil
}

func (b *bench) idleMemory(ctx context.Context, w *world.World, release world.Release) (peakMiB float64, err error) {
	account := w.Moto.NewAccount()
	defer account.Close()
	if err := w.InstallRelease(ctx, release, account); err != nil {
		return 0, err
	}
	controller, err := w.NewCombinedController(ctx, release, account)
	if err != nil {
		return 0, err
	}
	defer controller.Close()
	if err := controller.Start(ctx); err != nil {
		return 0, fmt.Errorf("%w\nthe controller's log ends:\n%s", err, process.Tail(controller.LogFile, 10))
	}
	time.Sleep(settling + b.hold)
	peak, err := controller.PeakMemory()
	return float64(peak) / (1 << 20), errors.Join(err, controller.Stop())
}
