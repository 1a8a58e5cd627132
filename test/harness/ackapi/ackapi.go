// Package ackapi reads the names and types of ACK's kinds and fields, from test/testdata/ack-api.
package ackapi

import (
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// Kind is what one of ACK's CRDs accepts.
type Kind struct {
	Plural string `json:"plural"`
	// Immutable lists the paths that ACK lets nobody edit.
	Immutable []string `json:"immutable"`
	// Fields gives the type of each leaf. In a path, [] is a list's item and {} a map's value.
	Fields map[string]string `json:"fields"`
}

// Read returns the kinds by service and name.
func Read(checkout string) (map[string]map[string]Kind, error) {
	dir := filepath.Join(checkout, "test", "testdata", "ack-api")
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	services := map[string]map[string]Kind{}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		var kinds map[string]Kind
		if err := yaml.UnmarshalStrict(text, &kinds); err != nil {
			return nil, err
		}
		services[strings.TrimSuffix(file.Name(), ".yaml")] = kinds
	}
	return services, nil
}
