package tags

import "strings"

// Cluster returns the cluster id in a value of the owner tag; empty if the value is not of that form.
func Cluster(owner string) string {
	// An id may hold slashes; a namespace and a name cannot.
	segments := strings.Split(owner, "/")
	return strings.Join(segments[:max(len(segments)-2, 0)], "/")
}
