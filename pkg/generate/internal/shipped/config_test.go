package shipped_test

import (
	"path/filepath"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/config"
)

// The cautious answers are for kinds that nobody has looked at.
func TestEveryShippedKindStatesItsDataAndWhatProtects(t *testing.T) {
	for _, service := range serviceNames(t) {
		file := filepath.Join(folderOf(service), "generator.yaml")
		cfg, err := config.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		if cfg.Infer || len(cfg.Kinds) == 0 {
			t.Errorf("%s ships kinds that it does not list", file)
		}
		for name, kind := range cfg.Kinds {
			if kind.Data == "" {
				t.Error(cfg.Pos.In("kinds", name).Errorf("%s does not set data", name))
			}
			if kind.Protects == nil {
				t.Error(cfg.Pos.In("kinds", name).Errorf("%s does not set protects", name))
			}
		}
	}
}
