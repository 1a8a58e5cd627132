package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
	"strings"
	"time"

	"github.com/ackord/ackord/test/harness/moto"
)

// ackord is relative to the checkout, where make runs the benchmark.
const ackord = "bin/test/ackord"

func buildAckord(ctx context.Context) error {
	log.Print("building ackord")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", ackord, "./cmd/ackord").CombinedOutput(); err != nil {
		return fmt.Errorf("building ackord: %w\n%s", err, output)
	}
	return nil
}

// plan times the command from its launch to its exit, on the objects that the controller has just re-checked.
func (b *bench) plan(ctx context.Context, r *rig, rechecked phase) error {
	log.Print("  planning")
	var manifests bytes.Buffer
	for i := range r.objects {
		fmt.Fprintf(&manifests, "---\n%s\n", r.kind.Manifest(nameOf(i), nameOf(i), firstTag))
	}
	cmd := exec.CommandContext(ctx, ackord, "plan", "-f", "-")
	cmd.Stdin, cmd.Env = &manifests, []string{
		"KUBECONFIG=" + r.controller.Env["KUBECONFIG"], "AWS_REGION=" + moto.Region, "AWS_ENDPOINT_URL=" + r.account.URL,
		"AWS_ACCESS_KEY_ID=ackord", "AWS_SECRET_ACCESS_KEY=dummy", "AWS_EC2_METADATA_DISABLED=true",
	}
	r.meter.reset()
	start := time.Now()
	output, err := cmd.CombinedOutput()
	took := time.Since(start)
	if err != nil || !strings.Contains(string(output), fmt.Sprintf("No changes: %d unchanged.", r.objects)) {
		return fmt.Errorf("ackord plan: %w\n%.2000s", cmp.Or(err, errors.New("it did not find every object unchanged")), output)
	}
	accepted, throttled, _ := r.meter.totals()
	b.atMost(r.subject(), "seconds to plan, against the re-check", took.Seconds(), rechecked.took.Round(10*time.Millisecond).Seconds())
	b.show(r.subject(), "AWS calls to plan, each", float64(accepted.total()+throttled)/float64(r.objects))
	return nil
}
