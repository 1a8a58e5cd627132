package world

import (
	"path/filepath"

	"github.com/ackord/ackord/pkg/names"
)

// limitedKinds holds the kinds of the services that LimitKinds was given.
var limitedKinds = map[string][]string{}

// LimitKinds has every world install and reconcile only some of a service's kinds. Call it before any world starts.
// Each CRD costs the API server more than most tests do, and each start of a controller reads it again.
func LimitKinds(service string, kinds ...string) { limitedKinds[service] = kinds }

// crdPaths returns what to install of a service's folder of CRDs.
func crdPaths(service, folder string) ([]string, error) {
	if limitedKinds[service] == nil {
		return []string{folder}, nil
	}
	paths, err := filepath.Glob(filepath.Join(folder, "services.k8s.aws_*"))
	for _, kind := range limitedKinds[service] {
		paths = append(paths, filepath.Join(folder, service+".services.k8s.aws_"+names.Plural(kind)+".yaml"))
	}
	return paths, err
}
