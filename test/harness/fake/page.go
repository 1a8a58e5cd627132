package fake

import (
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// Page returns the items from a token on, at most size of them, and the token of the next page; nil after the last.
func Page[T any](items []T, token *string, size int) (page []T, next *string) {
	start, _ := strconv.Atoi(aws.ToString(token))
	if end := start + size; end < len(items) {
		return items[start:end], new(strconv.Itoa(end))
	}
	return items[min(start, len(items)):], nil
}
