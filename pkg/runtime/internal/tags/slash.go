package tags

import "strings"

// WithoutSlashes returns the tags with a colon for each slash in a key.
func WithoutSlashes(tags map[string]string) map[string]string {
	respelt := make(map[string]string, len(tags))
	for key, value := range tags {
		colons := strings.ReplaceAll(key, "/", ":")
		if _, taken := tags[colons]; !taken || colons == key {
			respelt[colons] = value
		}
	}
	return respelt
}
