// Package constraints checks the SDK's inputs against what AWS's API model allows: enums, ranges, lengths and patterns.
// Enums are the pinned SDK's. The rest comes from the models in aws-sdk-go v1, since the SDK does not keep it.
package constraints

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/ackord/ackord/test/harness/process"
)

// Model is one service's constraints.
type Model struct {
	Operations map[string]struct{ Input reference }
	Shapes     map[string]*shape
}

type reference struct{ Shape string }

type shape struct {
	Members            map[string]reference
	Member, Key, Value reference
	Min, Max           *float64
	Pattern            string

	compile sync.Once
	pattern *regexp.Regexp
}

var modelsDir = sync.OnceValues(func() (string, error) {
	text, err := process.OncePerRun("find the API models",
		exec.Command("go", "mod", "download", "-json", "github.com/aws/aws-sdk-go").Output)
	if err != nil {
		return "", fmt.Errorf("finding the API models: %w", err)
	}
	var module struct{ Dir string }
	err = json.Unmarshal(text, &module)
	return filepath.Join(module.Dir, "models", "apis"), err
})

// Load reads the model in a folder such as "sqs/2012-11-05". The shapes in widened lose their constraints.
func Load(folder string, widened []string) (*Model, error) {
	dir, err := modelsDir()
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, folder, "api-2.json"))
	if err != nil {
		return nil, err
	}
	model := &Model{}
	if err := json.Unmarshal(text, model); err != nil {
		return nil, fmt.Errorf("the model %s: %w", folder, err)
	}
	for _, name := range widened {
		s := model.Shapes[name]
		if s == nil {
			return nil, fmt.Errorf("the model %s has no shape %s", folder, name)
		}
		s.Min, s.Max, s.Pattern = nil, nil, ""
	}
	return model, nil
}

var javaEscape = regexp.MustCompile(`\\u([0-9A-Fa-f]{4})`)

// allows matches the whole text, as AWS does. A pattern that Go cannot express, such as one that looks ahead, allows all.
func (s *shape) allows(text string) bool {
	s.compile.Do(func() {
		if s.Pattern != "" {
			s.pattern, _ = regexp.Compile(`^(?s:` + javaEscape.ReplaceAllString(s.Pattern, `\x{$1}`) + `)$`)
		}
	})
	return s.pattern == nil || s.pattern.MatchString(text)
}
