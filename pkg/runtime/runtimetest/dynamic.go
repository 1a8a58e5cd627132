package runtimetest

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/readonly"
)

// Dynamic returns a client that reads the cluster, as the ackord command needs. Other services have no CRDs there.
func (c *Controller) Dynamic() dynamic.Interface {
	kinds := map[schema.GroupResource]string{
		{Resource: "namespaces"}: "Namespace", {Resource: "secrets"}: "Secret", {Resource: "configmaps"}: "ConfigMap",
		{Group: "apps", Resource: "deployments"}: "Deployment",
	}
	for _, service := range c.config.Services {
		for _, kind := range service.Kinds {
			kinds[schema.GroupResource{Group: service.Group(), Resource: kind.Plural}] = kind.Name
		}
	}
	return readonly.Client(byResource{c.Client, kinds})
}

type byResource struct {
	client client.Reader
	kinds  map[schema.GroupResource]string
}

func (b byResource) Get(
	ctx context.Context, resource schema.GroupVersionResource, namespace, name string,
) (*unstructured.Unstructured, error) {
	objects, err := b.List(ctx, resource, namespace)
	for _, object := range objects {
		if object.GetName() == name {
			return &object, nil
		}
	}
	if err == nil {
		err = apierrors.NewNotFound(resource.GroupResource(), name)
	}
	return nil, err
}

func (b byResource) List(
	ctx context.Context, resource schema.GroupVersionResource, namespace string,
) ([]unstructured.Unstructured, error) {
	kind := b.kinds[resource.GroupResource()]
	if kind == "" {
		return nil, apierrors.NewNotFound(resource.GroupResource(), "")
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(resource.GroupVersion().WithKind(kind + "List"))
	err := b.client.List(ctx, list, client.InNamespace(namespace))
	return list.Items, err
}
