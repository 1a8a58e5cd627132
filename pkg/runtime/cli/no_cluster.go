package cli

import (
	"cmp"
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"
)

// doWithoutCluster lets someone who has no kubeconfig yet go on as if with an empty cluster.
func (c *call) doWithoutCluster() {
	if c.Cluster != nil {
		return
	}
	if _, err := c.kubeconfig().ClientConfig(); clientcmd.IsEmptyConfig(err) {
		c.Cluster, c.aws.clusterID = emptyCluster{}, cmp.Or(c.aws.clusterID, "none")
		c.note("No cluster is configured, so names are not checked against its objects, and nothing refers to those")
	}
}

// emptyCluster answers reads. The command makes no other call.
type emptyCluster struct {
	dynamic.ResourceInterface
	resource schema.GroupResource
}

func (emptyCluster) Resource(resource schema.GroupVersionResource) dynamic.NamespaceableResourceInterface {
	return emptyCluster{resource: resource.GroupResource()}
}

func (e emptyCluster) Namespace(string) dynamic.ResourceInterface { return e }

func (e emptyCluster) Get(
	_ context.Context,
	name string,
	_ metav1.GetOptions,
	_ ...string,
) (*unstructured.Unstructured, error) {
	return nil, apierrors.NewNotFound(e.resource, name)
}

func (emptyCluster) List(context.Context, metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	return &unstructured.UnstructuredList{}, nil
}
