// Package profile reads the administrator's launch profiles, and decides what a pod may launch.
package profile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Key is the ConfigMap's key.
const Key = "profiles.yaml"

// longestUserData leaves room for the agent's settings within EC2's 16 KiB.
const longestUserData = 14 << 10

// Config is the content of the ConfigMap.
type Config struct {
	// DefaultProfile is for pods that name none.
	DefaultProfile string             `yaml:"defaultProfile"`
	Profiles       map[string]Profile `yaml:"profiles"`
}

// Profile is a kind of machine, and who may have one.
type Profile struct {
	// Namespaces holds patterns, as path.Match takes them.
	Namespaces []string `yaml:"namespaces"`
	// Overrides holds, by setting, patterns for the values that a pod may ask for.
	Overrides map[string][]string `yaml:"overrides"`

	ImageID          string            `yaml:"imageID"`
	InstanceType     string            `yaml:"instanceType"`
	SubnetIDs        []string          `yaml:"subnetIDs"`
	SecurityGroupIDs []string          `yaml:"securityGroupIDs"`
	InstanceProfile  string            `yaml:"instanceProfile"`
	KeyName          string            `yaml:"keyName"`
	Placement        Placement         `yaml:"placement"`
	Tags             map[string]string `yaml:"tags"`
	UserData         string            `yaml:"userData"`

	// User is the account on the machine that runs every process.
	User string `yaml:"user"`
	// RunsImages says that the agent has a launcher that needs no command.
	RunsImages bool `yaml:"runsImages"`
}

// Placement is for Dedicated Hosts, which Mac instances need. Its JSON is that of an Instance.
type Placement struct {
	Tenancy              string `yaml:"tenancy" json:"tenancy,omitempty"`
	HostID               string `yaml:"hostID" json:"hostID,omitempty"`
	HostResourceGroupARN string `yaml:"hostResourceGroupARN" json:"hostResourceGroupARN,omitempty"`
}

// Parse refuses unknown keys, since a misspelt one would change what is granted.
func Parse(text string) (*Config, error) {
	var c Config
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is missing or empty; to allow nothing, write profiles: {}", Key)
	} else if err != nil {
		return nil, err
	}
	if !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		return nil, errors.New("there is more than one YAML document")
	}
	if c.Profiles == nil {
		return nil, errors.New("profiles is missing; to allow nothing, write profiles: {}")
	}
	if _, ok := c.Profiles[c.DefaultProfile]; c.DefaultProfile != "" && !ok {
		return nil, fmt.Errorf("defaultProfile %q is not among the profiles", c.DefaultProfile)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Profiles)) {
		if err := c.Profiles[name].check(); err != nil {
			return nil, fmt.Errorf("profile %q: %w", name, err)
		}
	}
	return &c, nil
}

func (p Profile) check() error {
	switch {
	case p.ImageID == "" || p.InstanceType == "":
		return errors.New("imageID and instanceType are required")
	case p.Namespaces == nil:
		return errors.New(`namespaces is required; ["*"] allows all, and [] none`)
	case slices.Contains(p.SubnetIDs, "") || slices.Contains(p.SecurityGroupIDs, ""):
		return errors.New("subnetIDs or securityGroupIDs has an empty item")
	case len(p.UserData) > longestUserData:
		return fmt.Errorf("userData has %d bytes, and may have %d", len(p.UserData), longestUserData)
	case p.UserData != "" && !strings.HasPrefix(p.UserData, "#!") && !strings.HasPrefix(p.UserData, "#cloud-config"):
		return errors.New("userData must start with #! or #cloud-config, and is not base64")
	}
	patterns := slices.Clone(p.Namespaces)
	for setting, allowed := range p.Overrides {
		if !slices.Contains(overridable, setting) {
			return fmt.Errorf("overrides has %q; choose from %s", setting, strings.Join(overridable, ", "))
		}
		patterns = append(patterns, allowed...)
	}
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q: %w", pattern, err)
		}
	}
	return nil
}
