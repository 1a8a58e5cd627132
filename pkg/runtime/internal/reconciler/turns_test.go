package reconciler

import (
	"testing"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

func TestOnlyABatchByKeysIsHalvedForItsTags(t *testing.T) {
	readsTags := &parts.Tagging{Read: &parts.Binding{}}
	for name, c := range map[string]struct {
		kind parts.Kind
		want int
	}{
		"by keys, tags apart":   {parts.Kind{Batching: parts.BatchByKeys, Tagging: readsTags}, 25},
		"by keys, tags in read": {parts.Kind{Batching: parts.BatchByKeys, Tagging: &parts.Tagging{}}, 50},
		"by keys, no tags":      {parts.Kind{Batching: parts.BatchByKeys}, 50},
		"by list, tags apart":   {parts.Kind{Batching: parts.BatchByList, Tagging: readsTags}, 50},
	} {
		if got := recheckBatch(&c.kind); got != c.want {
			t.Errorf("%s: a batch of %d, want %d", name, got, c.want)
		}
	}
}
