package database

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// maxStem leaves room for the suffix within the 63 characters of a cluster snapshot's name.
const maxStem = 44

// FinalSnapshot returns the name of the snapshot to take at deletion; nil for none. The default
// is the same on every attempt, and differs for a later database of the same name.
func FinalSnapshot(annotations map[string]string, identifier, resourceID *string) *string {
	if annotations["skip-final-snapshot"] == "true" {
		return nil
	}
	if name, set := annotations["final-db-snapshot-identifier"]; set {
		return &name
	}
	stem := strings.ToLower(aws.ToString(identifier))
	stem = strings.TrimRight(stem[:min(len(stem), maxStem)], "-")
	digest := sha256.Sum256([]byte(aws.ToString(resourceID)))
	return new(fmt.Sprintf("%s-final-%x", stem, digest[:6]))
}

// DeleteAutomatedBackups returns what the user asked for; nil leaves it to RDS.
func DeleteAutomatedBackups(annotations map[string]string) *bool {
	if value, set := annotations["delete-automated-backups"]; set {
		return new(value == "true")
	}
	return nil
}
