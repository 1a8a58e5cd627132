// Package installed finds how a cluster's controllers are set up, so that a command can judge as they would.
package installed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	// label is on each chart's Deployment. Its value is the service.
	label          = "services.k8s.aws/controller"
	usualNamespace = "ack-system"
)

// Config says where to look, and what the user knows better.
type Config struct {
	Cluster dynamic.Interface
	// Region stands in where no controller names one.
	Region string
	// Flags come after each controller's own.
	Flags []string
}

// Controller is one service's settings.
type Controller struct {
	Options   *options.Options
	ClusterID string
	// Found is unset when no Deployment was seen, and the options are the defaults.
	Found bool
	// RegionAssumed is set when no flag names the region, and the user's own stands in.
	RegionAssumed bool
}

// Controllers reads the cluster when it is first asked. It is safe for concurrent use.
type Controllers struct {
	config Config

	mutex       sync.Mutex
	deployments []*appsv1.Deployment
	byService   map[string][]Controller
	systemUID   string
}

// New returns the controllers of a cluster.
func New(config Config) *Controllers { return &Controllers{config: config} }

// For returns the controller that would manage an object with these labels. Of several that do not, it takes the first.
func (c *Controllers) For(
	ctx context.Context, service parts.Service, namespace string, objectLabels map[string]string,
) (Controller, error) {
	all, err := c.Of(ctx, service)
	if err != nil {
		return Controller{}, err
	}
	watching := slices.IndexFunc(all, func(one Controller) bool { return one.Watches(namespace, objectLabels) })
	return all[max(watching, 0)], nil
}

// Watches reports whether the controller sees an object.
func (c Controller) Watches(namespace string, objectLabels map[string]string) bool {
	namespaces, selector := c.Options.WatchNamespaces, c.Options.WatchSelector
	return (len(namespaces) == 0 || slices.Contains(namespaces, namespace)) &&
		(selector == nil || selector.Matches(labels.Set(objectLabels)))
}

// Of returns a service's controllers. There is always one.
func (c *Controllers) Of(ctx context.Context, service parts.Service) ([]Controller, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byService == nil {
		var err error
		if c.deployments, err = c.listDeployments(ctx); err != nil {
			return nil, fmt.Errorf("looking for the controllers' Deployments: %w", err)
		}
		c.byService = map[string][]Controller{}
	}
	if known := c.byService[service.Name]; known != nil {
		return known, nil
	}
	var all []Controller
	for _, deployment := range c.deployments {
		if args, runs := argsFor(deployment, service.Name); runs {
			one, err := c.settle(ctx, service, args)
			if err != nil {
				return nil, fmt.Errorf("the Deployment %s/%s: %w", deployment.Namespace, deployment.Name, err)
			}
			one.Found, one.Options.SystemNamespace = true, deployment.Namespace
			all = append(all, one)
		}
	}
	if all == nil {
		one, err := c.settle(ctx, service, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	c.byService[service.Name] = all
	return all, nil
}

// listDeployments finds none for a user who may not list them.
func (c *Controllers) listDeployments(ctx context.Context) ([]*appsv1.Deployment, error) {
	resource := c.config.Cluster.Resource(appsv1.SchemeGroupVersion.WithResource("deployments"))
	list, err := resource.List(ctx, metav1.ListOptions{LabelSelector: label})
	if apierrors.IsForbidden(err) {
		list, err = resource.Namespace(usualNamespace).List(ctx, metav1.ListOptions{LabelSelector: label})
	}
	if apierrors.IsForbidden(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var deployments []*appsv1.Deployment
	for _, item := range list.Items {
		deployment, err := tree.Decode[appsv1.Deployment](tree.Of(&item))
		if err != nil {
			return nil, err
		}
		deployments = append(deployments, deployment)
	}
	return deployments, nil
}

// argsFor returns the flags with which a Deployment runs a service, if it does.
func argsFor(deployment *appsv1.Deployment, service string) (args []string, runs bool) {
	for _, container := range deployment.Spec.Template.Spec.Containers {
		if container.Name != "controller" {
			continue
		}
		for _, variable := range container.Env {
			if variable.Name == "AWS_REGION" && variable.Value != "" {
				args = append(args, "--aws-region="+variable.Value)
			}
		}
		for _, arg := range container.Args {
			args = append(args, strings.ReplaceAll(arg, "$$", "$")) // As the kubelet does.
		}
	}
	sections, named := options.SplitByService(args)
	runs = slices.Contains(named, service) || named == nil && deployment.Labels[label] == service
	return slices.Concat(sections[""], sections[service]), runs
}

func (c *Controllers) settle(ctx context.Context, service parts.Service, args []string) (Controller, error) {
	args = slices.Concat(args, c.config.Flags)
	namesRegion := func(arg string) bool { return strings.HasPrefix(arg, "--aws-region") }
	assumed := !slices.ContainsFunc(args, namesRegion)
	if assumed {
		if c.config.Region == "" {
			return Controller{}, errors.New("no region is known: pass --region, set AWS_REGION, or give the profile one")
		}
		args = append(args, "--aws-region="+c.config.Region)
	}
	opts, err := options.Parse(args, options.KindNames(service))
	if err != nil {
		return Controller{}, fmt.Errorf("the flags of the %s controller: %w", service.Name, err)
	}
	if opts.ClusterID == "" && c.systemUID == "" {
		system, err := c.config.Cluster.Resource(snapshot.Namespaces).Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
		if err != nil {
			return Controller{}, fmt.Errorf("the cluster's id is the UID of kube-system, unless you pass --cluster-id: %w", err)
		}
		c.systemUID = string(system.GetUID())
	}
	return Controller{Options: opts, ClusterID: cmp.Or(opts.ClusterID, c.systemUID), RegionAssumed: assumed}, nil
}
