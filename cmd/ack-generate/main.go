// Command ack-generate writes a Kubernetes controller for an AWS service.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/ackord/ackord/cmd/ack-generate/internal/cli"
	"github.com/ackord/ackord/services"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := cli.Run(ctx, services.Files)
	stop()
	os.Exit(status)
}
