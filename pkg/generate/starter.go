package generate

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/output"
	"github.com/ackord/ackord/pkg/generate/internal/standalone"
)

// makeModule adds to a request all else that makes the output folder a module.
func (j *job) makeModule(ctx context.Context, request *output.Request) error {
	arguments, err := regenerateArguments(j.Options)
	if err != nil {
		return err
	}
	if err := j.addStarters(request); err != nil {
		return err
	}
	return j.workspace.own.Complete(ctx, request, arguments)
}

// starterConfig returns the config of a service outside a host. A folder that has none starts with the
// named one, or else with all the hand-written files of the shipped service.
func (j *job) starterConfig(ctx context.Context) (*config.Config, error) {
	if j.Config != "" {
		cfg, err := loadConfig(j.Config)
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(j.Config)
		// The folder's own config is never overwritten, and its Makefile would go back to it.
		if own, readErr := os.ReadFile(filepath.Join(j.Output, configName)); err == nil && readErr == nil && !bytes.Equal(own, text) {
			return nil, fmt.Errorf("%s has a %s of its own, which differs from %s; edit or remove it, or leave out --config", j.Output, configName, j.Config)
		}
		j.starters = output.Files{configName: text}
		return cfg, err
	}
	if exists(filepath.Join(j.Output, configName)) {
		return loadConfig("", j.Output)
	}
	importPath, err := j.workspace.importPath(ctx, j.Output)
	if err != nil {
		return nil, err
	}
	if j.starters, err = standalone.Shipped(j.Shipped, j.Service, importPath); err != nil {
		return nil, err
	}
	return config.Parse(fmt.Sprintf("the built-in %s of %s", configName, j.Service), j.starters[configName])
}

// addStarters adds the starters, a commented config if there is none, and an example of each kind that has none.
func (j *job) addStarters(request *output.Request) (err error) {
	files, service := request.Once, j.service
	request.Edited["generator.schema.json"] = []byte(ConfigSchema())
	maps.Copy(files, j.starters)
	if _, ok := files[configName]; !ok {
		if files[configName], err = standalone.StarterConfig(service); err != nil {
			return err
		}
	}
	shown := shownKinds(files, j.Output)
	for _, kind := range service.Kinds {
		if slices.Contains(shown, kind.Name) {
			continue
		}
		name, text, err := standalone.Example(service.Service, kind)
		if err != nil {
			return fmt.Errorf("the example of %s: %w", kind.Name, err)
		}
		files[name] = text
	}
	return nil
}

var kindLine = regexp.MustCompile(`(?m)^kind: *(\w+)`)

// shownKinds lists the kinds in the examples that a folder has, or is about to get.
func shownKinds(files output.Files, folder string) []string {
	examples := maps.Clone(files)
	names, _ := fs.Glob(os.DirFS(folder), "examples/*.yaml") // The pattern is well formed.
	for _, name := range names {
		examples[name], _ = os.ReadFile(filepath.Join(folder, name)) // One that cannot be read shows no kind.
	}
	var kinds []string
	for name, text := range examples {
		if path.Dir(name) == "examples" {
			for _, match := range kindLine.FindAllSubmatch(text, -1) {
				kinds = append(kinds, string(match[1]))
			}
		}
	}
	return kinds
}

// regenerateArguments returns the arguments that repeat a run from within its output folder.
func regenerateArguments(options Options) ([]string, error) {
	arguments := []string{"all", options.Service, "--output", "."}
	if options.Model == "" {
		return arguments, nil
	}
	folder, err := filepath.Abs(options.Output)
	if err != nil {
		return nil, err
	}
	modelPath, err := filepath.Abs(options.Model)
	if err != nil {
		return nil, err
	}
	relative, err := filepath.Rel(folder, modelPath)
	return append(arguments, "--model", relative), err
}
