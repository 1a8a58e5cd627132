package model

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// fileNames lists what a model is called in the folders of aws-sdk-go and botocore.
var fileNames = []string{"api-2.json", "api-2.json.gz", "service-2.json", "service-2.json.gz"}

// FileIn returns the model in dir, or else that in dir/<date> for the latest date, or else "".
func FileIn(dir string) string {
	entries, _ := os.ReadDir(dir) // What is no folder holds no model.
	if name := modelAmong(entries); name != "" {
		return filepath.Join(dir, name)
	}
	for _, date := range slices.Backward(entries) {
		files, _ := os.ReadDir(filepath.Join(dir, date.Name()))
		if name := modelAmong(files); name != "" {
			return filepath.Join(dir, date.Name(), name)
		}
	}
	return ""
}

func modelAmong(entries []fs.DirEntry) string {
	for _, entry := range slices.Backward(entries) {
		if slices.Contains(fileNames, entry.Name()) {
			return entry.Name()
		}
	}
	return ""
}
