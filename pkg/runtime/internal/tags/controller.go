package tags

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// maxValueLength is the longest tag value that every service takes.
const maxValueLength = 256

// digestLength is that of the hash in which a shortened owner ends.
const digestLength = 32

// Owner returns the value of the owner tag for an object.
func Owner(clusterID, namespace, name string) string {
	owner := clusterID + "/" + namespace + "/" + name
	if len(owner) <= maxValueLength {
		return owner
	}
	sum := sha256.Sum256([]byte(owner))
	// No object's name holds a colon, so no short owner can equal a shortened one.
	suffix := ":" + hex.EncodeToString(sum[:digestLength/2])
	return strings.ToValidUTF8(owner[:maxValueLength-len(suffix)], "") + suffix
}

// Subject is what the variables in --resource-tags stand for.
type Subject struct {
	Service, Version, Kind, Namespace, Name string
	Labels                                  map[string]string
}

// Defaults expands the key=value templates of --resource-tags. A tag that comes out empty is left off.
func Defaults(templates []string, subject Subject) map[string]string {
	variables := strings.NewReplacer(
		"%CONTROLLER_SERVICE%", subject.Service,
		"%CONTROLLER_VERSION%", subject.Version,
		"%K8S_NAMESPACE%", subject.Namespace,
		"%K8S_RESOURCE_NAME%", subject.Name,
		"%K8S_RESOURCE_KIND%", subject.Kind,
		"%MANAGED_BY%", subject.Labels["app.kubernetes.io/managed-by"],
		"%KRO_VERSION%", subject.Labels["kro.run/kro-version"],
	)
	tags := map[string]string{}
	for _, template := range templates {
		key, value, _ := strings.Cut(template, "=")
		key, value = strings.TrimSpace(key), variables.Replace(strings.TrimSpace(value))
		if value != "" && CheckKey(key) == nil {
			tags[key] = value
		}
	}
	return tags
}
