// Command ack-generate writes a Kubernetes controller for an AWS service.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := exitStatus(newRootCommand().ExecuteContextC(ctx))
	stop()
	os.Exit(status)
}
