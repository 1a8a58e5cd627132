package chart

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"strings"
)

const (
	// Helm stores a release, with its chart, in a Secret, which holds 1 MiB. The rest is for what the chart renders.
	mostStored = 768 << 10
	// A subchart's name is a key of its parent's values, and a combined chart has this one anyway.
	subchart = "services"
)

// FitRelease returns a combined chart that Helm can store. If the chart is too large, its CRDs and each service's
// named templates go in a subchart: Helm installs and reads those as it does the chart's own, and does not store them.
func FitRelease(files map[string][]byte) (map[string][]byte, error) {
	if size, err := storedSize(files); err != nil || size <= mostStored {
		return files, err
	}
	folder := path.Join("charts", subchart)
	fitted := maps.Clone(files)
	for name, text := range files {
		isNamedTemplate, _ := path.Match("templates/*/_*", name) // The pattern is well formed.
		if isNamedTemplate || strings.HasPrefix(name, "crds/") {
			delete(fitted, name)
			fitted[path.Join(folder, name)] = text
		}
	}
	fitted[path.Join(folder, "Chart.yaml")] = fmt.Appendf(nil, "# %s\napiVersion: v2\nname: %s\nversion: 1.0.0\n", header, subchart)
	fitted["Chart.yaml"] = fmt.Appendf(bytes.Clone(files["Chart.yaml"]), "dependencies:\n  - {name: %s, version: 1.0.0}\n", subchart)
	return fitted, nil
}

// storedSize encodes the files as Helm does: JSON, gzip, base64.
func storedSize(files map[string][]byte) (int, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := json.NewEncoder(writer).Encode(files); err != nil {
		return 0, err
	}
	err := writer.Close()
	return base64.StdEncoding.EncodedLen(packed.Len()), err
}
