package referrers

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// ServedGroups implements Config.Groups with one small request. The client's own way fetches every resource too.
func ServedGroups(client discovery.DiscoveryInterface) func(context.Context) ([]string, error) {
	return func(ctx context.Context) (names []string, _ error) {
		text, err := client.RESTClient().Get().AbsPath("/apis").SetHeader("Accept", "application/json").DoRaw(ctx)
		if err != nil {
			return nil, err
		}
		var list metav1.APIGroupList
		err = json.Unmarshal(text, &list)
		for _, group := range list.Groups {
			names = append(names, group.Name)
		}
		return names, err
	}
}

// served returns a test of whether a service may have CRDs in the cluster. If that cannot be told, each may.
func (f *Finder) served(ctx context.Context) func(service string) bool {
	var groups []string
	if f.config.Groups != nil {
		if listed, err := f.config.Groups(ctx); err == nil {
			groups = listed
		}
	}
	return func(service string) bool {
		return len(groups) == 0 || slices.Contains(groups, parts.Service{Name: service}.Group())
	}
}
