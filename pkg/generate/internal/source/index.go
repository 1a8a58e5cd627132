package source

import (
	_ "embed"
	"slices"
	"strings"
)

// IndexPath is where `make sweep` writes the index, from the root of the checkout.
const IndexPath = "pkg/generate/internal/source/index.tsv"

// indexText is built in, so that listing and completing names need not download the models.
//
//go:embed index.tsv
var indexText string

// Indexed is one line of the index of default models.
type Indexed struct{ Package, Folder, Title string }

// Index lists the default models, in order of package.
func Index() []Indexed {
	var index []Indexed
	for line := range strings.Lines(indexText) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		index = append(index, Indexed{cells[0], cells[1], cells[2]})
	}
	return index
}

// FormatIndex returns the text that Index reads.
func FormatIndex(index []Indexed) []byte {
	var lines []string
	for _, entry := range index {
		lines = append(lines, entry.Package+"\t"+entry.Folder+"\t"+strings.Join(strings.Fields(entry.Title), " ")+"\n")
	}
	slices.Sort(lines)
	return []byte(strings.Join(lines, ""))
}
