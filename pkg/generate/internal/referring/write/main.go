// Command write lists the kinds and references of every shipped service. It runs at the root of a checkout.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/referring"
	"github.com/ackord/ackord/pkg/generate/internal/resolve"
	"github.com/ackord/ackord/pkg/generate/internal/source"
)

func main() {
	if err := write(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context) error {
	configs, _ := filepath.Glob("services/*/generator.yaml") // The pattern is well formed.
	var kinds []catalog.Kind
	var targets []referring.Target
	for _, path := range configs {
		name := filepath.Base(filepath.Dir(path))
		service, err := load(ctx, name, path)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		kinds = append(kinds, referring.CatalogOf(service.Service)...)
		targets = append(targets, referring.TargetsOf(service.Service)...)
	}
	listed, err := referring.FormatCatalog(kinds)
	if err != nil {
		return err
	}
	const folder = "pkg/generate/internal/referring/"
	return errors.Join(
		update("internal/catalog/zz_generated.go", listed),
		update(folder+"targets.tsv", []byte(referring.FormatTargets(targets))))
}

// update leaves a file that is right as it is. A new time on the catalog would have every end-to-end test run again.
func update(path string, text []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, text) {
		return nil
	}
	return os.WriteFile(path, text, 0o644)
}

func load(ctx context.Context, name, configPath string) (*resolve.Service, error) {
	sources, err := source.Locate(ctx, ".", name, "")
	if err != nil {
		return nil, err
	}
	service, err := model.Load(sources)
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(configPath)
	if err != nil {
		return nil, err
	}
	service.Alias = cmp.Or(cfg.Group, service.Alias)
	return resolve.Resolve(service, cfg)
}
