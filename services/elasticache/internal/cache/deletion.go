package cache

import (
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/services/internal/finalsnapshot"
)

// FinalSnapshot returns the name of the snapshot to take at deletion; nil for none. A cache that
// never came up has no data, and ElastiCache takes no snapshot of it.
func FinalSnapshot(annotations map[string]string, name, state *string, created *metav1.Time) *string {
	if convert.OneOf(state, "create-failed", "CREATE-FAILED", "restore-failed") {
		return nil
	}
	return finalsnapshot.Name(annotations, "final-snapshot-identifier", *name, strconv.FormatInt(convert.Value(created).Unix(), 10))
}
