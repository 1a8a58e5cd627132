package shipped_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
)

func TestATemplateFindsWhatIsReadByItsARN(t *testing.T) {
	service, good := modelOf(t, "sns"), configOf(t, "sns")
	// An adoption by ARN has no name to fill the template with, so the read must not.
	if topic := resolvetest.KindOf(t, service, good, "Topic"); len(topic.Find.ARN) == 0 || len(topic.Read.ARN) > 0 {
		t.Errorf("find makes %v and read makes %v", topic.Find.ARN, topic.Read.ARN)
	}
	_, err := resolvetest.Resolve(service, strings.Replace(good, ":${spec.name}", ":${status.owner}", 1))
	if err == nil || !strings.Contains(err.Error(), "nothing that a read returns") {
		t.Errorf("a template that needs status gives %v", err)
	}
}
