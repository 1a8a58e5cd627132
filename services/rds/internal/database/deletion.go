package database

import (
	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/ackord/ackord/services/internal/finalsnapshot"
)

// FinalSnapshot returns the name of the snapshot to take at deletion; nil for none.
func FinalSnapshot(annotations map[string]string, identifier, resourceID *string) *string {
	return finalsnapshot.Name(annotations, "final-db-snapshot-identifier", aws.ToString(identifier), aws.ToString(resourceID))
}

// DeleteAutomatedBackups returns what the user asked for; nil leaves it to RDS.
func DeleteAutomatedBackups(annotations map[string]string) *bool {
	if value, set := annotations["delete-automated-backups"]; set {
		return new(value == "true")
	}
	return nil
}
