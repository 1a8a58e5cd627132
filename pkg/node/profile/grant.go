package profile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// Prefix starts the node's annotations, labels and pod conditions.
	Prefix = "node.ackord.dev/"
	// Annotation names a pod's profile.
	Annotation = Prefix + "profile"
)

var overridable = []string{"imageID", "instanceType", "subnetID", "securityGroupIDs", "instanceProfile"}

// Grant returns the profile that a pod asks for, with its overrides, or why it may not have that.
func (c *Config) Grant(namespace string, annotations map[string]string) (Profile, error) {
	name := cmp.Or(annotations[Annotation], c.DefaultProfile)
	if name == "" {
		return Profile{}, fmt.Errorf("the pod has no annotation %s, and there is no default profile", Annotation)
	}
	// A profile that does not exist reads the same as one of another team.
	p, ok := c.Profiles[name]
	if !ok || !matches(p.Namespaces, namespace) {
		return Profile{}, fmt.Errorf("there is no profile %q that namespace %q may use", name, namespace)
	}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if setting, ours := strings.CutPrefix(key, Prefix); ours && key != Annotation {
			if err := p.override(setting, annotations[key]); err != nil {
				return Profile{}, fmt.Errorf("annotation %s with profile %q: %w", key, name, err)
			}
		}
	}
	return p, nil
}

func (p *Profile) override(setting, value string) error {
	if !slices.Contains(overridable, setting) {
		return fmt.Errorf("there is no such setting; choose from profile, %s", strings.Join(overridable, ", "))
	}
	values := []string{value}
	if setting == "securityGroupIDs" {
		values = strings.Split(value, ",")
	}
	for i := range values {
		// An empty value would leave the choice to AWS or to the controller's defaults.
		if values[i] = strings.TrimSpace(values[i]); values[i] == "" || !matches(p.Overrides[setting], values[i]) {
			return fmt.Errorf("%q is not allowed; the profile allows %q", values[i], p.Overrides[setting])
		}
	}
	switch setting {
	case "imageID":
		p.ImageID = values[0]
	case "instanceType":
		p.InstanceType = values[0]
	case "subnetID":
		p.SubnetIDs = values
	case "securityGroupIDs":
		p.SecurityGroupIDs = values
	case "instanceProfile":
		p.InstanceProfile = values[0]
	}
	return nil
}

func matches(patterns []string, value string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, value) // Parse has checked the pattern.
		return ok
	})
}
