// Command ackord-node is a virtual node whose pods each run on an EC2 instance.
// Only this package uses virtual-kubelet; the provider is in pkg/node.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/pflag"
	vklog "github.com/virtual-kubelet/virtual-kubelet/log"
	vkslog "github.com/virtual-kubelet/virtual-kubelet/log/slog"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/node"
)

type options struct {
	node.Settings
	kubeconfig, nodeIP, listen, metrics string
	certFile, keyFile, signer           string
	clientCAFile                        string
}

func main() {
	var o options
	pflag.StringVar(&o.Node, "node-name", "ackord-node", "The node's name.")
	pflag.StringVar(&o.Namespace, "namespace", "ackord-node", "The namespace of the ConfigMap and the provider's Secrets.")
	pflag.StringVar(&o.ConfigMap, "profiles", "ackord-node-profiles", "The ConfigMap of launch profiles.")
	pflag.IntVar(&o.AgentPort, "agent-port", 10251, "The port on which agents listen.")
	pflag.DurationVar(&o.StartTimeout, "start-timeout", 30*time.Minute, "How long a pod waits for its agent to answer.")
	pflag.IntVar(&o.MaxPods, "max-pods", 250, "How many pods, and so instances, the node may have.")
	pflag.StringVar(&o.kubeconfig, "kubeconfig", "", "By default, KUBECONFIG or the pod's service account.")
	pflag.StringVar(&o.nodeIP, "node-ip", os.Getenv("POD_IP"), "Where the API server reaches this process. Or POD_IP.")
	pflag.StringVar(&o.listen, "listen", ":10250", "The address of the kubelet API, for logs and exec.")
	pflag.StringVar(&o.metrics, "metrics-addr", ":8080", "The address of /metrics, /healthz and /readyz.")
	pflag.StringVar(&o.certFile, "tls-cert-file", "", "The kubelet API's certificate. By default it signs its own.")
	pflag.StringVar(&o.keyFile, "tls-private-key-file", "", "The key of --tls-cert-file.")
	pflag.StringVar(&o.signer, "certificate-signer", "", "A signer of the cluster to ask for that certificate instead.")
	pflag.StringVar(&o.clientCAFile, "client-ca-file", "", "Who signs client certificates. By default, the cluster.")
	printVersion := pflag.Bool("version", false, "Print the version and exit.")
	pflag.Parse()
	if *printVersion {
		fmt.Println("ackord-node", version.String())
		return
	}
	if err := o.check(); err != nil {
		fmt.Fprintln(os.Stderr, "ackord-node:", err)
		os.Exit(2)
	}
	klog.SetSlogLogger(slog.Default())
	vklog.L = vkslog.FromSlog(slog.Default())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "ackord-node:", err)
		os.Exit(1)
	}
}

func (o options) check() error {
	faults := append(validation.IsDNS1123Subdomain(o.Node), validation.IsValidLabelValue(o.Node)...)
	switch {
	case pflag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", pflag.Arg(0))
	case len(faults) > 0:
		return fmt.Errorf("--node-name: %s", strings.Join(faults, "; "))
	case net.ParseIP(o.nodeIP) == nil:
		return fmt.Errorf("--node-ip or POD_IP must be an IP address, and is %q", o.nodeIP)
	case len(validation.IsValidPortNum(o.AgentPort)) > 0:
		return fmt.Errorf("--agent-port %d is not a port", o.AgentPort)
	case o.StartTimeout <= 0 || o.MaxPods < 0:
		return errors.New("--start-timeout must be positive, and --max-pods not negative")
	case (o.certFile == "") != (o.keyFile == ""):
		return errors.New("--tls-cert-file and --tls-private-key-file go together")
	case o.certFile != "" && o.signer != "":
		return errors.New("--tls-cert-file and --certificate-signer exclude each other")
	}
	return nil
}

func run(ctx context.Context, o options) error {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = o.kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if err != nil {
		return err
	}
	config.QPS, config.Burst = 200, 400
	provider, err := node.New(config, o.Settings)
	if err != nil {
		return err
	}
	// Each client has a rate limit of its own, so neither a burst of pods nor one of callers holds up the heartbeat.
	config.Timeout = 30 * time.Second
	heartbeat, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	reviews, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	own, err := newCertificate(o)
	if err != nil {
		return fmt.Errorf("the node's certificate: %w", err)
	} else if o.signer != "" {
		go own.keepRenewing(ctx, heartbeat)
	}
	kubelet, err := tls.Listen("tcp", o.listen,
		&tls.Config{MinVersion: tls.VersionTLS12, ClientAuth: tls.RequestClientCert, GetCertificate: own.get})
	if err != nil {
		return err
	}
	plain, err := net.Listen("tcp", o.metrics)
	if err != nil {
		return err
	}

	var ready atomic.Bool
	mux := http.NewServeMux()
	mux.Handle("/metrics", provider.Metrics())
	mux.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !ready.Load() {
			http.Error(w, "the node is not registered yet", http.StatusServiceUnavailable)
		} else if own.awaitsSigner() {
			http.Error(w, "the node's certificate is not issued yet", http.StatusServiceUnavailable)
		}
	})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serve(ctx, plain, mux) })
	group.Go(func() error {
		if err := provider.Start(ctx); err != nil {
			return err
		}
		group.Go(func() error { return serve(ctx, kubelet, kubeletAPI(provider, reviews, o)) })
		return register(ctx, heartbeat, describeNode(o, kubelet.Addr().(*net.TCPAddr).Port), &ready)
	})
	return group.Wait()
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
