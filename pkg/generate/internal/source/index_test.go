package source

import (
	"slices"
	"testing"
)

func TestTheIndexIsCurrent(t *testing.T) {
	defaults, err := Defaults(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	index := Index()
	if len(index) != len(defaults) || string(FormatIndex(index)) != indexText {
		t.Fatalf("the index has %d of %d models, or is out of order; run make sweep", len(index), len(defaults))
	}
	for _, d := range defaults {
		if !slices.ContainsFunc(index, func(i Indexed) bool { return i.Package == d.Package && i.Folder == d.Folder && i.Title != "" }) {
			t.Errorf("the index lacks %s; run make sweep", d.Folder)
		}
	}
}
