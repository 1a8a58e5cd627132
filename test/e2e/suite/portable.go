package suite

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// placeBound matches an account id, a region and an ARN, but not the ARN of a policy of AWS's own.
var placeBound = regexp.MustCompile(`\b\d{12}\b|\b[a-z]{2}(-[a-z]+)+-\d\b|arn:[^:]*:[^:]*:[^:]*:([^a]|$)`)

// integration starts the name of a task that Step Functions offers, which is no resource.
const integration = "arn:$(aws.partition):states:::"

// WantPortable requires that the manifests in a folder spell out no account, region or ARN.
func WantPortable(t *testing.T, folder string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder, "*.yaml")) // The pattern is well formed.
	if len(files) == 0 {
		t.Fatalf("%s has no manifests", folder)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text = bytes.ReplaceAll(text, []byte(integration), nil)
		if found := placeBound.FindAll(text, -1); len(found) > 0 {
			t.Errorf("%s spells out %q", file, found)
		}
	}
}
