package life

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/test/harness/process"
)

// A plan is a service's file of test data.
type plan struct {
	// Moto is the service's folder in moto's source.
	Moto  string           `json:"moto"`
	Kinds map[string]story `json:"kinds"`
	// Lacks names, by kind, an operation that it needs and moto lacks. LeftOut gives any other reason not to test one.
	Lacks   map[string]string `json:"lacks"`
	LeftOut map[string]string `json:"leftOut"`
	// Amend corrects moto's replies to the controller: each pattern is replaced.
	Amend map[string]string `json:"amend"`
}

// A story is what one kind goes through.
type story struct {
	// Spec may hold what every account is given, such as ${subnet}, and a field of another
	// kind, which is then made first: ${UserPool.status.id}, or ${kinesis/Stream.arn}.
	Spec json.RawMessage `json:"spec"`
	// Edit is merged into spec. A kind that can change has one, unless moto lacks its only write: EditLacks.
	Edit      map[string]json.RawMessage `json:"edit"`
	EditLacks string                     `json:"editLacks"`
	// NotMade says why a kind that only observes could make no resource even if it were confirmed.
	NotMade string `json:"notMade"`
	// Before and After are patterns for what AWS reports around the edit. They default to "first" and "second".
	Before string `json:"before"`
	After  string `json:"after"`
	// Gone is a pattern for the read of a deleted resource, if AWS still names it there.
	Gone string `json:"gone"`
	// Missing is the error with which AWS answers the read of a missing resource, where moto crashes.
	Missing string `json:"missing"`
	// Correction names what makes up for a fault of moto's; corrections.go has them.
	Correction string `json:"correction"`
	// SameToken is how AWS answers a repeated create, where moto ignores the token: "reply", or an error's code.
	SameToken string `json:"sameToken"`
}

func loadPlan(file string) (p plan, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return p, err
	}
	if err := yaml.UnmarshalStrict(text, &p); err != nil {
		return p, fmt.Errorf("%s: %w", file, err)
	}
	return p, nil
}

// undo returns the patch that takes the edit back.
func (s story) undo() (map[string]json.RawMessage, error) {
	var spec map[string]json.RawMessage
	err := json.Unmarshal(s.Spec, &spec)
	undo := map[string]json.RawMessage{}
	for field := range s.Edit {
		undo[field] = spec[field]
	}
	return undo, err
}

var (
	motoSource = sync.OnceValues(func() (string, error) {
		server, err := process.FindTool("moto_server")
		if err != nil {
			return "", err
		}
		found, err := filepath.Glob(filepath.Join(filepath.Dir(server), "..", "lib", "python*", "site-packages", "moto"))
		if len(found) == 0 {
			return "", fmt.Errorf("found no source of moto beside %s", server)
		}
		return found[0], err
	})
	method = regexp.MustCompile(`def (\w+)\(`)
)

// motoHas reports whether moto has a handler for an operation.
func (p plan) motoHas(operation string) (bool, error) {
	source, err := motoSource()
	if err != nil {
		return false, err
	}
	text, err := os.ReadFile(filepath.Join(source, p.Moto, "responses.py"))
	return slices.ContainsFunc(method.FindAllStringSubmatch(string(text), -1), func(match []string) bool {
		return strings.EqualFold(strings.ReplaceAll(match[1], "_", ""), operation)
	}), err
}
