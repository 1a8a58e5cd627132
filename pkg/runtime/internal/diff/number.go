package diff

import (
	"strconv"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

func atLeast(desired, observed tree.Value) bool {
	want, wantErr := strconv.ParseInt(desired.JSON(), 10, 64)
	have, haveErr := strconv.ParseInt(observed.JSON(), 10, 64)
	return wantErr == nil && haveErr == nil && have >= want
}
