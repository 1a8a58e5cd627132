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
	"github.com/ackord/ackord/pkg/runtime/internal/admission"
	"github.com/ackord/ackord/pkg/runtime/internal/drift"
	"github.com/ackord/ackord/pkg/runtime/internal/lease"
	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/reconciler"
	"github.com/ackord/ackord/pkg/runtime/internal/startup"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const exitBadFlags = 2

// Main is the whole of a controller's main function, for one service or several. It runs until SIGINT or SIGTERM.
func Main(service parts.Service, others ...parts.Service) {
	os.Exit(run(signals.SetupSignalHandler(), append([]parts.Service{service}, others...), os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit code.
func run(ctx context.Context, services []parts.Service, args []string, stdout, stderr io.Writer) int {
	name, help := introduce(services)
	each, err := parseEach(args, services)
	switch {
	case errors.Is(err, options.ErrHelp):
		fmt.Fprintf(stdout, "%sThe cluster comes from KUBECONFIG, else ~/.kube/config, else the pod.\n\nFlags:\n%s", help, options.Usage())
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "%s: %v\nSee %s --help.\n", name, err, name)
		return exitBadFlags
	case each[0].ShowVersion:
		fmt.Fprintln(stdout, name, version.String())
		return 0
	}

	opts := each[0]
	tuneMemory(opts)
	log := newLogger(stderr, opts.LogLevel, opts.DevelopmentLogging)
	useForLibraries(log)
	log.Info("Starting", "controller", name, "version", version.String(), "region", opts.Region)
	var configs []startup.Config
	webhook, queues := admission.New(), driftQueues{}
	for i, service := range services {
		warnOfIdleLimits(log, service, each[i])
		webhook.Add(service, each[i])
		configs = append(configs, startupConfig(service, each[i], webhook, queues, log))
	}
	startup.Run(logr.NewContext(ctx, log), configs...)
	log.Info("Stopped")
	return 0
}

// driftQueues holds the process's queues by URL, since services that name the same one must share its reader.
type driftQueues map[string]*drift.Queue

func startupConfig(
	service parts.Service, opts *options.Options, webhook *admission.Handler, queues driftQueues, log logr.Logger,
) startup.Config {
	accounts := account.NewSource(service.Name, opts)
	if url := opts.DriftQueueURL; url != "" && queues[url] == nil {
		queues[url] = drift.NewQueue(url, drift.Connect(accounts, opts), opts.HTTPTimeout, log)
	}
	return startup.Config{
		Service:  service,
		Options:  opts,
		Accounts: accounts,
		Webhook:  webhook,
		Kubeconfig: func() clientcmd.ClientConfig {
			return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{})
		},
		NewControllers: func(mgr manager.Manager, clusterID string, tenure *lease.Tenure) startup.Controllers {
			return reconciler.New(mgr, reconciler.Config{
				Service: service, Options: opts, Accounts: accounts, ClusterID: clusterID, PathStyle: opts.PathStyle, Tenure: tenure,
				DriftQueue: queues[opts.DriftQueueURL],
			})
		},
	}
}
