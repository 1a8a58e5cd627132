// Package agent runs one pod's containers as processes, for the ackord-node that launched this machine.
package agent

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/protocol"
)

// Main is the whole of ackord-agent, with the given way to start processes.
func Main(launcher launch.Launcher) {
	config := flag.String("config", "/etc/ackord/agent.json",
		"The file that user data writes, or the user data itself. The agent waits until it exists.")
	listen := flag.String("listen", "", "The address to serve on. By default, the port in --config on every interface.")
	stateDir := flag.String("state-dir", "/var/lib/ackord-agent", "The folder for the agent's key, volumes and logs.")
	printVersion := flag.Bool("version", false, "Print the version and exit.")
	flag.Parse()
	if *printVersion {
		fmt.Println("ackord-agent", version.String())
		return
	}
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q", flag.Arg(0))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, launcher, *config, *listen, *stateDir)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}

func run(ctx context.Context, launcher launch.Launcher, config, listen, stateDir string) error {
	bootstrap, err := awaitBootstrap(ctx, config)
	if err != nil {
		return fmt.Errorf("reading %s: %w", config, err)
	}
	if listen == "" {
		listen = fmt.Sprint(":", bootstrap.Port)
	}
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return err
	}
	log.Printf("serving pod %s on %s", bootstrap.PodUID, listener.Addr())
	return Serve(ctx, listener, bootstrap, stateDir, launcher)
}

// awaitBootstrap lets an image's service start before user data has run.
func awaitBootstrap(ctx context.Context, path string) (protocol.Bootstrap, error) {
	for first := true; ctx.Err() == nil; first = false {
		text, err := os.ReadFile(path)
		if err == nil {
			return protocol.ParseBootstrap(text)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return protocol.Bootstrap{}, err
		}
		if first {
			log.Printf("waiting for %s", path)
		}
		sleep(ctx, 250*time.Millisecond)
	}
	return protocol.Bootstrap{}, ctx.Err()
}

// sleep reports whether the whole time passed.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
