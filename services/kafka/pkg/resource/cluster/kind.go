package cluster

import "maps"

// kindTag says which kind made a provisioned cluster. Objects of both may have one name, and so one owner tag.
const kindTag = "services.k8s.aws/kind"

// WithKind returns the tags for a cluster that a kind creates.
func WithKind(tags map[string]string, kind string) map[string]string {
	marked := map[string]string{kindTag: kind}
	maps.Copy(marked, tags)
	return marked
}

// MadeBy reports whether a kind created the cluster, so that its owner tag cannot be the other kind's.
func MadeBy(tags map[string]string, kind string) bool { return tags[kindTag] == kind }
