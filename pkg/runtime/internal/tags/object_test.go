package tags

import (
	"strings"
	"testing"
)

func TestObjectOf(t *testing.T) {
	longID := strings.Repeat("c", 200)
	for _, c := range []struct {
		clusterID, owner, namespace, name string
		ofCluster                         bool
	}{
		{"prod", Owner("prod", "shop", "orders"), "shop", "orders", true},
		{"eu/prod", Owner("eu/prod", "shop", "orders"), "shop", "orders", true},
		{"eu", Owner("eu/prod", "shop", "orders"), "", "", false},
		{"prod", Owner("production", "shop", "orders"), "", "", false},
		{"prod", "prod/orders", "", "", false},
		{"prod", Owner("prod", "shop", strings.Repeat("n", 253)), "shop", "", true},
		{longID, Owner(longID, strings.Repeat("s", 63), "orders"), "", "", true},
	} {
		namespace, name, ofCluster := ObjectOf(c.clusterID, c.owner)
		if namespace != c.namespace || name != c.name || ofCluster != c.ofCluster {
			t.Errorf("%s in %s gives %q, %q, %t", c.owner, c.clusterID, namespace, name, ofCluster)
		}
	}
}
