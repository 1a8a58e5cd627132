package main

import (
	"io"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/source"
)

func TestASubsetIsPrinted(t *testing.T) {
	var page strings.Builder
	if err := run(t.Context(), []string{"accessanalyzer", "sts"}, &page, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"from 2 default models", "| triples that are kinds | 2 |", "| `accessanalyzer` | 2 | 2 | 2 |", "nor a kind: sts."} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q:\n%s", want, &page)
		}
	}
}

func TestFailuresAreAllReported(t *testing.T) {
	_, err := sweepAll(t.Context(), []source.Default{{Package: "first", File: "absent.json"}, {Package: "second", File: "absent.json"}}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "first: ") || !strings.Contains(err.Error(), "second: ") {
		t.Errorf("error = %v", err)
	}
	if err := run(t.Context(), []string{"sqz"}, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "did you mean") {
		t.Errorf("error = %v", err)
	}
}
