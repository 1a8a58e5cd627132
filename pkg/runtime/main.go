// Package runtime runs a service controller: it keeps AWS resources as their Kubernetes objects describe them.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/account"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/reconciler"
	"github.com/ackord/ackord/pkg/runtime/internal/startup"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const exitBadFlags = 2

// Main is the whole of a controller's main function. It runs until SIGINT or SIGTERM.
func Main(service parts.Service) {
	os.Exit(run(signals.SetupSignalHandler(), service, os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit code.
func run(ctx context.Context, service parts.Service, args []string, stdout, stderr io.Writer) int {
	name := service.Name + "-controller"
	var kinds []string
	for _, kind := range service.Kinds {
		kinds = append(kinds, kind.Name)
	}

	opts, err := options.Parse(args, kinds)
	switch {
	case errors.Is(err, options.ErrHelp):
		fmt.Fprintf(stdout, "%s manages the AWS resources of %s objects.\nThe cluster comes from KUBECONFIG, else ~/.kube/config, else the pod.\n\nFlags:\n%s",
			name, service.Group(), options.Usage())
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "%s: %v\nSee %s --help.\n", name, err, name)
		return exitBadFlags
	case opts.ShowVersion:
		fmt.Fprintln(stdout, name, version.String())
		return 0
	}

	tuneMemory(opts)
	log := newLogger(stderr, opts.LogLevel, opts.DevelopmentLogging)
	useForLibraries(log)
	log.Info("Starting", "controller", name, "version", version.String(), "region", opts.Region)
	warnOfIdleLimits(log, service, opts)
	serve(logr.NewContext(ctx, log), service, opts)
	log.Info("Stopped")
	return 0
}

func serve(ctx context.Context, service parts.Service, opts *options.Options) {
	accounts := account.NewSource(service.Name, opts)
	startup.Run(ctx, startup.Config{
		Service:  service,
		Options:  opts,
		Accounts: accounts,
		Kubeconfig: func() clientcmd.ClientConfig {
			return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{})
		},
		NewControllers: func(mgr manager.Manager, clusterID string) startup.Controllers {
			return reconciler.New(mgr, reconciler.Config{
				Service: service, Options: opts, Accounts: accounts, ClusterID: clusterID, PathStyle: opts.PathStyle,
			})
		},
	})
}
