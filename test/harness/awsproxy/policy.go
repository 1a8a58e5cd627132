package awsproxy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/test/harness/process"
)

// Variant names one of a service's IAM policies.
type Variant string

// The variants that calls can be held to. The owned one depends on tags that a call does not show.
const (
	FullPolicy     Variant = "full"
	ReadOnlyPolicy Variant = "read-only"
)

// What a controller's User-Agent says: its service, and the SDK package that makes the call.
var (
	agentService = regexp.MustCompile(`\b([a-z0-9]+)-controller\b`)
	agentSDK     = regexp.MustCompile(`\bapi/([a-z0-9]+)#`)
)

// Denied says which of the matching calls a variant of their controller's IAM policy does not allow.
// It passes over controllers with no policy in services/, and over STS, which gives the credentials.
func (p *Proxy) Denied(variant Variant, match Match) ([]string, error) {
	var denied []string
	policies := map[string]*policy{}
	for _, record := range p.Calls(match) {
		caller := agentService.FindStringSubmatch(record.UserAgent)
		// A call for a web identity's credentials is unsigned, so only its SDK package names the service.
		if caller == nil || record.Service == "sts" || strings.Contains(record.UserAgent, "api/sts#") {
			continue
		}
		service := caller[1]
		if _, loaded := policies[service]; !loaded {
			var err error
			if policies[service], err = loadPolicy(service, variant); err != nil {
				return nil, fmt.Errorf("the IAM policy of %s: %w", service, err)
			}
		}
		if policies[service] == nil {
			continue
		}
		lack, err := policies[service].lacks(&record.Call)
		if err != nil {
			return nil, err
		}
		if lack != "" {
			denied = append(denied, fmt.Sprintf("the %s IAM policy of %s does not allow %s", variant, service, lack))
		}
	}
	slices.Sort(denied)
	return slices.Compact(denied), nil
}

type policy struct {
	// needs holds actions by SDK package and operation, as in "s3:HeadBucket".
	needs map[string][]string
	// allowed lists the actions that are allowed with no condition.
	allowed []string
}

// loadPolicy returns nil if the service has no policies.
func loadPolicy(service string, variant Variant) (*policy, error) {
	dir, err := process.ServiceDir(service)
	if err != nil {
		return nil, err
	}
	folder, p := os.DirFS(filepath.Join(dir, "iam-policy")), &policy{}
	text, err := fs.ReadFile(folder, "operations.yaml")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err := errors.Join(err, yaml.Unmarshal(text, &p.needs)); err != nil {
		return nil, err
	}
	names, _ := fs.Glob(folder, string(variant)+"*.json") // The pattern is well formed.
	for _, name := range names {
		var document struct {
			Statement []struct {
				Action    []string
				Condition json.RawMessage
			}
		}
		text, err := fs.ReadFile(folder, name)
		if err := errors.Join(err, json.Unmarshal(text, &document)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, statement := range document.Statement {
			if statement.Condition == nil {
				p.allowed = append(p.allowed, statement.Action...)
			}
		}
	}
	return p, nil
}

// lacks says what the policy would have to allow for a call; nothing if it allows the call.
func (p *policy) lacks(call *Call) (string, error) {
	name := agentSDK.FindStringSubmatch(call.UserAgent)
	if name == nil {
		return "", fmt.Errorf("the User-Agent %q of %s names no SDK package", call.UserAgent, call.Operation)
	}
	operation := name[1] + ":" + call.Operation
	if call.SDKOperation != "" {
		operation = name[1] + ":" + call.SDKOperation
	} else if p.needs[operation] == nil {
		sdk, err := loadSDK(name[1])
		if err != nil {
			return "", err
		}
		operation = name[1] + ":" + sdk.operationOf(call)
	}
	if p.needs[operation] == nil {
		return "the operation " + operation + ", which operations.yaml lacks; run make generate", nil
	}
	for _, action := range p.needs[operation] {
		if !slices.Contains(p.allowed, action) {
			return action, nil
		}
	}
	return "", nil
}
