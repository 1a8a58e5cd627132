package importer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/pkg/runtime/internal/snapshot"
	"github.com/ackord/ackord/pkg/runtime/internal/survey"
	"github.com/ackord/ackord/pkg/runtime/internal/tags"
)

// Orphans returns manifests for the resources that have this cluster's owner tag and no object. Unless only is empty,
// it takes those of that namespace. It also returns the ids of the other clusters that own something.
func Orphans(ctx context.Context, config Config, only string) (_ Result, others []string, _ error) {
	config.Kinds = slices.DeleteFunc(
		slices.Clone(config.Kinds),
		func(kind survey.Kind) bool { return kind.Tagging == nil },
	)
	o := &orphanSearch{run: newRun(config, true), only: only}
	result, err := o.collect(ctx, o.judge)
	return result, slices.Compact(slices.Sorted(slices.Values(o.others))), err
}

type orphanSearch struct {
	*run
	only   string
	others []string
}

func (o *orphanSearch) judge(ctx context.Context, item *survey.Item) verdict {
	switch {
	case item.Existing == nil:
		return verdict{}
	case item.Existing.TagsUnread != nil:
		return verdict{skip: "AWS shows no tags, and so no owner, while " + whyUnsettled(item)}
	case item.Existing.Owner() == "":
		return verdict{}
	}
	owner, isOurs, err := o.ownerOf(ctx, item)
	if cluster := tags.Cluster(owner.tag); !isOurs && cluster != "" {
		o.others = append(o.others, cluster)
	}
	if !isOurs || o.only != "" && (o.only != owner.namespace || owner.elsewhere) {
		return verdict{failure: err}
	}
	if held, err := o.objects.held(ctx, item, owner.namespace); held || err != nil {
		return verdict{failure: err}
	}
	if claim, err := o.claimByName(ctx, item, owner); claim != "" || err != nil {
		return verdict{skip: claim, failure: err}
	}
	switch lifecycle := item.Existing.Lifecycle(); {
	case item.Existing.In(lifecycle.Scheduled):
		return verdict{skip: "AWS will delete it, unless the object " + owner.String() + " is applied again"}
	case item.Existing.In(lifecycle.Deleting):
		return verdict{skip: "AWS is deleting it"}
	}
	manifest := &Manifest{item: item, Namespace: owner.namespace}
	manifest.succeed(owner)
	if _, err := o.Cluster.Get(ctx, snapshot.Namespaces, "", owner.namespace); apierrors.IsNotFound(err) {
		manifest.note("Its namespace is gone too. First run: kubectl create namespace %s", owner.namespace)
	}
	return verdict{manifest: manifest}
}

// owner is an owner tag of this cluster.
type owner struct {
	tag, namespace string
	// name is empty if the tag is too long to hold it, or holds no valid one.
	name string
	// elsewhere is set if the tag holds no valid namespace, so that the run's stands in.
	elsewhere bool
}

func (o owner) String() string {
	if o.name == "" || o.elsewhere {
		return o.tag
	}
	return o.namespace + "/" + o.name
}

// ownerOf reads a resource's owner tag, and reports whether that names this cluster.
func (r *run) ownerOf(ctx context.Context, item *survey.Item) (_ owner, isOurs bool, _ error) {
	found := owner{tag: item.Existing.Owner()}
	// Controllers that share out the namespaces may each have an id of their own.
	home := strings.TrimPrefix(tags.Home(found.tag), tags.Cluster(found.tag)+"/")
	clusterID, err := r.ClusterID(ctx, item.Kind.Service, strings.TrimSuffix(home, "/"))
	if err != nil {
		return found, false, err
	}
	found.namespace, found.name, isOurs = tags.ObjectOf(clusterID, found.tag)
	if len(validation.IsDNS1123Subdomain(found.name)) > 0 {
		found.name = ""
	}
	if len(validation.IsDNS1123Label(found.namespace)) > 0 {
		found.namespace, found.elsewhere = r.Namespace, true
	}
	return found, isOurs, nil
}

// mayHaveCopiedTags reports whether AWS may have given a resource the tags of the one that it was made from.
func mayHaveCopiedTags(item *survey.Item) bool {
	return item.Kind.Tagging.Copied || item.Existing.TagsMayBeCopied || item.Listed.ManagedBy != ""
}

// claimByName says why the object that an owner tag names accounts for a resource which it does not hold;
// empty if there is no such object, or it has another resource.
func (r *run) claimByName(ctx context.Context, item *survey.Item, owner owner) (string, error) {
	for _, table := range item.Kind.Service.Kinds {
		kind := survey.Kind{Service: item.Kind.Service, Kind: table}
		if table != item.Kind.Kind && !mayHaveCopiedTags(item) {
			continue
		}
		inNamespace, err := r.objects.in(ctx, kind, owner.namespace)
		if err != nil {
			return "", err
		}
		for _, object := range inNamespace {
			clusterID, err := r.ClusterID(ctx, kind.Service, owner.namespace)
			switch {
			case err != nil:
				return "", err
			case tags.Owner(clusterID, owner.namespace, object.GetName()) != owner.tag:
			case mayHaveCopiedTags(item):
				return fmt.Sprintf("its owner tag is probably a copy of that of %s", object), nil
			case object.mayYetTake(item):
				return fmt.Sprintf("%s has its owner tag, and has yet to find it", object), nil
			}
		}
	}
	return "", nil
}
