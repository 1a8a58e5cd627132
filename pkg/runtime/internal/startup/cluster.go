package startup

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	apiVersion   = "v1alpha1"
	probeTimeout = 10 * time.Second
)

var namespaces = corev1.SchemeGroupVersion.WithResource("namespaces")

// cluster is a Kubernetes cluster in which at least one kind can be reconciled.
type cluster struct {
	id     string
	config *rest.Config
	// namespace is the pod's, or the kubeconfig context's.
	namespace string
	probe     metadata.Interface
}

func (p *process) awaitCluster(ctx context.Context) (*cluster, error) {
	var c *cluster
	err := await(ctx, "the Kubernetes API server, and permission to list namespaces", quickRetry, func() (err error) {
		if c, err = p.connect(); err != nil {
			return err
		}
		return p.checkNamespacesListable(ctx, c)
	})
	if err != nil {
		return nil, err
	}

	if c.id = p.Options.ClusterID; c.id == "" {
		err = await(ctx, "the cluster's id: set --cluster-id, or allow get on the kube-system namespace", quickRetry, func() error {
			system, err := c.probe.Resource(namespaces).Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
			if err != nil {
				return err
			}
			if c.id = string(system.UID); c.id == "" {
				return errors.New("kube-system has no UID")
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}

	// A replica that can reconcile nothing must neither take the lease nor pass for a standby.
	return c, await(ctx, "a CRD of "+p.Service.Group()+", and permission to list its objects", quickRetry, func() error {
		var errs []error
		for _, kind := range p.kinds {
			err := p.checkListable(ctx, c, kind)
			if err == nil {
				return nil
			}
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	})
}

func (p *process) connect() (*cluster, error) {
	kubeconfig := p.Kubeconfig()
	config, err := kubeconfig.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("no usable KUBECONFIG or service account: %w", err)
	}
	namespace, _, err := kubeconfig.Namespace()
	if err != nil {
		return nil, err
	}
	// The API server names the field manager after the user agent's first word.
	config.UserAgent = fmt.Sprintf("ackord-%s-controller/%s", p.Service.Name, version.String())
	if account := p.Options.ServiceAccount; account != "" {
		config.Impersonate = rest.ImpersonationConfig{UserName: "system:serviceaccount:" + p.Options.SystemNamespace + ":" + account}
	}
	config.QPS = -1 // the API server's own priority and fairness does the limiting

	probe, err := metadata.NewForConfig(withTimeout(config, probeTimeout))
	if err != nil {
		return nil, err
	}
	return &cluster{config: config, namespace: namespace, probe: probe}, nil
}

// checkNamespacesListable asks for each watched namespace by name, which is all that namespace scope allows.
func (p *process) checkNamespacesListable(ctx context.Context, c *cluster) error {
	if len(p.Options.WatchNamespaces) == 0 {
		_, err := c.probe.Resource(namespaces).List(ctx, metav1.ListOptions{Limit: 1})
		return err
	}
	for _, name := range p.Options.WatchNamespaces {
		if _, err := c.probe.Resource(namespaces).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + name}); err != nil {
			return err
		}
	}
	return nil
}

// checkListable returns nil if the kind can be listed in every watched namespace.
func (p *process) checkListable(ctx context.Context, c *cluster, kind *parts.Kind) error {
	watched := p.Options.WatchNamespaces
	if len(watched) == 0 {
		watched = []string{metav1.NamespaceAll}
	}
	resource := c.probe.Resource(schema.GroupVersionResource{Group: p.Service.Group(), Version: apiVersion, Resource: kind.Plural})
	for _, namespace := range watched {
		_, err := resource.Namespace(namespace).List(ctx, metav1.ListOptions{Limit: 1})
		if apierrors.IsNotFound(err) {
			return fmt.Errorf("the CRD %s is not installed", p.crdName(kind))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func withTimeout(config *rest.Config, timeout time.Duration) *rest.Config {
	config = rest.CopyConfig(config)
	config.Timeout = timeout
	return config
}
