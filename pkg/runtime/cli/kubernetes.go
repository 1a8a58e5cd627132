package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // A kubeconfig may name these providers.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ackord/ackord/internal/version"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
)

// clusterFlags holds kubectl's own flags.
type clusterFlags struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
}

func (c *call) addClusterFlags(root *cobra.Command) {
	flags, names := root.PersistentFlags(), clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	clientcmd.BindOverrideFlags(&c.cluster.overrides, flags, names)
	flags.StringVar(&c.cluster.kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file")
	// They work as in kubectl, and would bury the command's own in its help.
	for _, rare := range []string{
		"as-group", "as-uid", "certificate-authority", "client-certificate", "client-key", "cluster", "disable-compression",
		"insecure-skip-tls-verify", "password", "proxy-url", "tls-server-name", "user", "username",
	} {
		cobra.CheckErr(flags.MarkHidden(rare))
	}
	complete(root, clientcmd.FlagContext, c.completeContexts)
	complete(root, clientcmd.FlagNamespace, c.completeNamespaces)
}

func (c *call) kubeconfig() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.cluster.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &c.cluster.overrides)
}

// namespace returns that of -n or of the context, and whether it was -n.
func (c *call) namespace() (name string, explicit bool, err error) {
	if asked := c.cluster.overrides.Context.Namespace; c.Cluster != nil {
		return cmp.Or(asked, metav1.NamespaceDefault), asked != "", nil
	}
	name, explicit, err = c.kubeconfig().Namespace()
	return name, explicit, explainNoCluster(err)
}

func (c *call) restConfig() (*rest.Config, error) {
	config, err := c.kubeconfig().ClientConfig()
	if err != nil {
		return nil, explainNoCluster(err)
	}
	config.UserAgent = "ackord/" + version.String()
	config.QPS = -1 // The API server's own priority and fairness does the limiting.
	return config, nil
}

func explainNoCluster(err error) error {
	if clientcmd.IsEmptyConfig(err) {
		return errors.New("no cluster is configured: pass --kubeconfig, or set KUBECONFIG")
	}
	return err
}

func (c *call) client() (dynamic.Interface, error) {
	if c.Cluster != nil {
		return c.Cluster, nil
	}
	config, err := c.restConfig()
	if err != nil {
		return nil, err
	}
	return dynamic.NewForConfig(config)
}

// snapshot is the first to reach the cluster, so one that is out of reach gives a single error.
func (c *call) snapshot(ctx context.Context, client dynamic.Interface) (*snapshot.Snapshot, error) {
	taken := snapshot.New(client)
	if c.Cluster != nil {
		return taken, nil
	}
	config, err := c.restConfig()
	if err != nil {
		return nil, err
	}
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	// A group that fails is some other API server's, such as that of metrics.
	_, lists, err := server.ServerGroupsAndResourcesWithContext(ctx)
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, fmt.Errorf("reaching the cluster at %s: %w", config.Host, err)
	}
	taken.Serving(lists)
	return taken, nil
}

func (c *call) completeContexts(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	config, _ := c.kubeconfig().RawConfig() // With none, there is nothing to offer.
	return slices.Sorted(maps.Keys(config.Contexts)), cobra.ShellCompDirectiveNoFileComp
}

func (c *call) completeNamespaces(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []string
	if client, err := c.client(); err == nil {
		namespaces, _ := snapshot.New(client).List(cmd.Context(), snapshot.Namespaces, "")
		for _, namespace := range namespaces {
			names = append(names, namespace.GetName())
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
