// Package profile reads the administrator's launch profiles, and decides what a pod may launch.
package profile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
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

	ImageID             string            `yaml:"imageID"`
	InstanceType        string            `yaml:"instanceType"`
	SubnetIDs           []string          `yaml:"subnetIDs"`
	SecurityGroupIDs    []string          `yaml:"securityGroupIDs"`
	InstanceProfile     string            `yaml:"instanceProfile"`
	KeyName             string            `yaml:"keyName"`
	Placement           Placement         `yaml:"placement"`
	Tags                map[string]string `yaml:"tags"`
	UserData            string            `yaml:"userData"`
	BlockDeviceMappings []BlockDevice     `yaml:"blockDeviceMappings"`

	// RoleSelector names the IAMRoleSelector of the Instance, as the requester's permissions demand.
	RoleSelector string `yaml:"roleSelector"`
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

// BlockDevice sets one of the image's volumes, or adds one. Its JSON is that of an Instance.
type BlockDevice struct {
	DeviceName string `yaml:"deviceName" json:"deviceName"`
	EBS        struct {
		VolumeSize int64  `yaml:"volumeSize" json:"volumeSize,omitempty"`
		VolumeType string `yaml:"volumeType" json:"volumeType,omitempty"`
		IOPS       int64  `yaml:"iops" json:"iops,omitempty"`
		Throughput int64  `yaml:"throughput" json:"throughput,omitempty"`
		SnapshotID string `yaml:"snapshotID" json:"snapshotID,omitempty"`
		Encrypted  bool   `yaml:"encrypted" json:"encrypted,omitempty"`
		KMSKeyID   string `yaml:"kmsKeyID" json:"kmsKeyID,omitempty"`
		// DeleteOnTermination is true in every Instance, since a volume may hold the pod's Secrets.
		DeleteOnTermination *bool `yaml:"deleteOnTermination" json:"deleteOnTermination"`
	} `yaml:"ebs" json:"ebs"`
}

// Text returns what a ConfigMap holds under Key. kubectl puts a file in UTF-16, as PowerShell writes it, in binaryData.
func Text(object *corev1.ConfigMap) (string, error) {
	if text, ok := object.Data[Key]; ok {
		return text, nil
	} else if text, ok := object.BinaryData[Key]; ok {
		return string(text), nil
	}
	return "", fmt.Errorf("the key %s is missing; there are %q", Key, slices.Sorted(maps.Keys(object.Data)))
}

// Parse refuses unknown keys, since a misspelt one would change what is granted.
func Parse(text string) (*Config, error) {
	var c Config
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&c); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is empty; to allow nothing, write profiles: {}", Key)
	} else if err != nil {
		return nil, withAdvice(err, text)
	}
	// A file may end with ---, which starts an empty document.
	for rest := new(struct{}); ; {
		if err := decoder.Decode(&rest); errors.Is(err, io.EOF) {
			break
		} else if err != nil || rest != nil {
			return nil, errors.New("there is more than one YAML document")
		}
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

// withAdvice explains the two slips for which the parser's own words are no help.
func withAdvice(err error, text string) error {
	switch {
	case errors.As(err, new(*yaml.TypeError)):
		return err
	case regexp.MustCompile(`(?m)^ *\t`).MatchString(text):
		return fmt.Errorf("%w; indent with spaces, not tabs", err)
	case strings.Contains(err.Error(), "alphabetic or numeric"):
		return fmt.Errorf("%w; a pattern that starts with * needs quotes", err)
	}
	return err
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
	for _, device := range p.BlockDeviceMappings {
		if device.DeviceName == "" {
			return errors.New("each of blockDeviceMappings needs a deviceName")
		} else if deleted := device.EBS.DeleteOnTermination; deleted != nil && !*deleted {
			return errors.New("deleteOnTermination cannot be false: each pod would leave a volume, with its Secrets")
		}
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
