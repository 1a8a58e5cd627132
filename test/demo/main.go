// The demo runs the SQS and ECR controllers against a local Kubernetes control plane and a mock AWS.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/trail"
	"github.com/ackord/ackord/test/harness/world"
)

func main() {
	keep := flag.Bool("keep", false, "stay up until Ctrl-C, and print a KUBECONFIG")
	feed := flag.Bool("feed", false, "tell the controllers of changes through a drift feed, and have them poll seldom")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: demo [-keep] [-feed] [service to run beside sqs and ecr ...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	services := slices.Compact(slices.Sorted(slices.Values(append(flag.Args(), "sqs", "ecr"))))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, services, *keep, *feed)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, services []string, keep, feed bool) (err error) {
	if err := build(ctx, services); err != nil {
		return err
	}

	heading("Starting etcd, kube-apiserver, kube-controller-manager, and moto as AWS")
	w, err := world.Start(ctx, fakes...)
	if err != nil {
		return err
	}
	defer func() {
		heading("Stopping everything")
		err = errors.Join(err, w.Stop())
	}()
	account := w.Moto.NewAccount()
	defer account.Close()

	var controllers []*world.Controller
	for _, service := range services {
		heading("Installing and starting the " + service + " controller")
		if err := w.Install(ctx, service); err != nil {
			return err
		}
		controller, err := w.NewController(ctx, service, account)
		if err != nil {
			return err
		}
		defer controller.Close()
		controller.Flags["reconcile-default-resync-seconds"] = "5"
		if feed {
			queue := trail.NewQueue(account.ID, "ackord-drift-"+service)
			defer queue.Close()
			queue.Follow(account)
			controller.Flags["drift-queue-url"], controller.Flags["reconcile-default-resync-seconds"] = queue.URL, "600"
		}
		if err := controller.Start(ctx); err != nil {
			return err
		}
		controllers = append(controllers, controller)
	}

	t := newTour(w, account)
	if err := t.createAndRepair(ctx); err != nil {
		return err
	}
	if feed {
		if err := t.showRepairEvent(ctx); err != nil {
			return err
		}
	}
	if !keep {
		return t.remove(ctx)
	}
	invite(w, account, controllers)
	<-ctx.Done()
	return nil
}

func build(ctx context.Context, services []string) error {
	for _, service := range services {
		if _, err := world.ServiceDir(service); err != nil {
			return err
		}
	}
	for _, service := range services {
		heading("Compiling the " + service + " controller")
		stop := showProgress()
		_, err := world.Build(ctx, service)
		stop()
		if err != nil {
			return err
		}
	}
	return nil
}

func showProgress() (stop func()) {
	started, done := time.Now(), make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(10 * time.Second):
				fmt.Printf("  still working (%s)\n", time.Since(started).Round(time.Second))
			}
		}
	}()
	return func() { close(done) }
}

func heading(text string) { fmt.Printf("\n==> %s\n", text) }

func invite(w *world.World, account *moto.Account, controllers []*world.Controller) {
	heading("Up until Ctrl-C. In another terminal, at the repository's root:")
	fmt.Printf(`
export KUBECONFIG=%s PATH="$PWD/.tools/bin:$PATH"
kubectl get queues,repositories

To point an AWS client at the mock:

export AWS_ENDPOINT_URL=%s AWS_REGION=%s AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy

Controller logs:
`, w.Kubeconfig, account.URL, moto.Region)
	for _, controller := range controllers {
		fmt.Println("  " + controller.LogFile)
	}
}
