package resolve_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/source"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestATemplateFindsWhatIsReadByItsARN(t *testing.T) {
	sources, err := source.Locate(t.Context(), toys.Checkout(), "sns", "")
	if err != nil {
		t.Fatal(err)
	}
	service, err := model.Load(sources)
	if err != nil {
		t.Fatal(err)
	}
	good, err := os.ReadFile(filepath.Join(toys.Checkout(), "services", "sns", "generator.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	// An adoption by ARN has no name to fill the template with, so the read must not.
	if topic := kindOf(t, service, string(good), "Topic"); len(topic.Find.ARN) == 0 || len(topic.Read.ARN) > 0 {
		t.Errorf("find makes %v and read makes %v", topic.Find.ARN, topic.Read.ARN)
	}
	_, err = resolveText(service, strings.Replace(string(good), ":${spec.name}", ":${status.owner}", 1))
	if err == nil || !strings.Contains(err.Error(), "nothing that a read returns") {
		t.Errorf("a template that needs status gives %v", err)
	}
}
