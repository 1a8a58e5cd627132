package model

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// fileNames lists what a model is called in the folders of aws-sdk-go and botocore.
var fileNames = []string{"api-2.json", "api-2.json.gz", "service-2.json", "service-2.json.gz"}

// FileIn returns the model in dir, or else that in dir/<date> for the latest date, or else "".
func FileIn(dir string) string {
	for _, folder := range []string{".", "*"} {
		var matches []string
		for _, name := range fileNames {
			found, _ := fs.Glob(os.DirFS(dir), path.Join(folder, name)) // The pattern is well formed.
			matches = append(matches, found...)
		}
		if len(matches) > 0 {
			return filepath.Join(dir, slices.Max(matches))
		}
	}
	return ""
}
