// Command servicesdoc writes docs/services.md. It lies under test/ because it reads the fakes
// and the test data. Run it from the root of the checkout.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/test/harness/cloudformation"
	"github.com/ackord/ackord/test/harness/trail"
)

//go:embed services.md.tmpl
var pageText string

var page = template.Must(template.New("").Funcs(template.FuncMap{"list": list}).Parse(pageText))

type service struct {
	generate.Survey
	Kinds []kind
	// Used counts the service's own operations that some kind calls.
	Used int
}

type kind struct {
	generate.KindSurvey
	TestedOn string
	// Rules counts the fake's rules for the kind's operations, by source.
	Rules string
	// Schema is CloudFormation's type for the kind, and Explained counts the differences from it.
	Schema    string
	Explained int
	// Unnamed says why events only bring the re-check forward; empty if they wake the object.
	Unnamed string
}

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "servicesdoc:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	configs, _ := filepath.Glob("services/*/generator.yaml") // The pattern is well formed.
	if len(configs) == 0 {
		return errors.New("found no services; run this from the root of the checkout")
	}
	var services []service
	for _, config := range configs {
		s, err := describe(ctx, filepath.Dir(config))
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Dir(config), err)
		}
		services = append(services, s)
	}
	var text bytes.Buffer
	if err := page.Execute(&text, services); err != nil {
		return err
	}
	return os.WriteFile("docs/services.md", text.Bytes(), 0o644)
}

func describe(ctx context.Context, dir string) (service, error) {
	survey, err := generate.Describe(ctx, filepath.Base(dir))
	if err != nil {
		return service{}, err
	}
	tested, err := testedKinds(os.DirFS("."), survey.Service)
	if err != nil {
		return service{}, err
	}
	code, err := readFake(os.DirFS("."), survey.Service)
	if err != nil {
		return service{}, err
	}
	schemas, err := cloudformation.Load(dir)
	if err != nil {
		return service{}, err
	}
	unnamed, err := trail.Unnamed(dir)
	if err != nil {
		return service{}, err
	}
	inMemory := slices.ContainsFunc(code["Service"], func(d *declaration) bool { return slices.Contains(d.uses, "InMemory") })
	s, used := service{Survey: survey}, map[string]bool{}
	for _, surveyed := range survey.Kinds {
		k := kind{KindSurvey: surveyed, Rules: code.rulesOf(surveyed.Used), Schema: schemas[surveyed.Name].Type}
		for _, reason := range schemas[k.Name].Reasons {
			k.Explained += len(reason.For)
		}
		for _, operation := range k.Used {
			if !strings.Contains(operation, ":") {
				used[operation] = true
			}
		}
		k.Unnamed = unnamed[k.Name]
		k.TestedOn = testedOn(k, slices.Contains(tested, k.Name), inMemory)
		s.Kinds = append(s.Kinds, k)
	}
	s.Used = len(used)
	return s, nil
}

func list(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }
