package diff

import "github.com/ackord/ackord/pkg/runtime/internal/tree"

// SameStatement reports whether two statements of a policy mean the same.
func SameStatement(a, b tree.Value) bool {
	return canonicalStatement(quoteScalars(a)).Equal(canonicalStatement(quoteScalars(b)))
}
