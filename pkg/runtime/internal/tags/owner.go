package tags

import (
	"strings"
	"unicode/utf8"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Cluster returns the cluster id in a value of the owner tag; empty if the value is not of that form.
func Cluster(owner string) string {
	// An id may hold slashes; a namespace and a name cannot.
	segments := strings.Split(owner, "/")
	return strings.Join(segments[:max(len(segments)-2, 0)], "/")
}

// Home returns a value of the owner tag without the object's name: its cluster and namespace.
func Home(owner string) string { return owner[:strings.LastIndex(owner, "/")+1] }

// IsControllers reports whether a key is one that Ackord or ACK sets by default, with or without its slash.
func IsControllers(key string) bool {
	return strings.HasPrefix(strings.Replace(key, ":", "/", 1), "services.k8s.aws/") || strings.EqualFold(key, parts.OwnerTag)
}

// ObjectOf returns the object that a value of the owner tag names, and whether that is of a cluster. What a shortened
// value has lost is empty.
func ObjectOf(clusterID, owner string) (namespace, name string, ofCluster bool) {
	kept, shortened := owner, false
	colon := strings.LastIndexByte(owner, ':')
	if len(owner) > maxValueLength-utf8.UTFMax && colon == len(owner)-1-digestLength {
		kept, shortened = owner[:colon], true
	}
	object, ofCluster := strings.CutPrefix(kept, clusterID+"/")
	namespace, name, whole := strings.Cut(object, "/")
	switch {
	case !ofCluster || strings.Contains(name, "/") || !whole && !shortened:
		return "", "", false
	case !whole:
		return "", "", true
	case shortened:
		return namespace, "", true
	}
	return namespace, name, true
}
