package convert_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

type (
	listInput  struct{ Token *string }
	listOutput struct {
		Items []int
		Next  *string
	}
)

var errThrottled = errors.New("throttled")

// list reads pages by their tokens; a token with no page fails.
func list(t *testing.T, pages map[string]listOutput) (*listOutput, error) {
	input := &listInput{}
	operation := func(_ context.Context, input *listInput, _ ...func(*struct{})) (*listOutput, error) {
		if page, ok := pages[convert.Value(input.Token)]; ok {
			return &page, nil
		}
		return nil, errThrottled
	}
	return convert.Pages(t.Context(), operation, input, &input.Token,
		func(page *listOutput) *string { return page.Next },
		func(all, page *listOutput) { all.Items = append(all.Items, page.Items...) })
}

func TestPagesMergesEveryPageOnce(t *testing.T) {
	for name, pages := range map[string]map[string]listOutput{
		"one page":         {"": {Items: []int{1, 2, 3}}},
		"empty last token": {"": {[]int{1, 2, 3}, new("")}},
		"three pages":      {"": {[]int{1}, new("a")}, "a": {[]int{2}, new("b")}, "b": {Items: []int{3}}},
		"empty pages":      {"": {nil, new("a")}, "a": {[]int{1, 2, 3}, new("b")}, "b": {}},
	} {
		if got, err := list(t, pages); err != nil || !slices.Equal(got.Items, []int{1, 2, 3}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestPagesNeverReturnsPartOfAList(t *testing.T) {
	for name, pages := range map[string]map[string]listOutput{"first page fails": {}, "later page fails": {"": {[]int{1}, new("a")}}} {
		if got, err := list(t, pages); got != nil || !errors.Is(err, errThrottled) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	got, err := list(t, map[string]listOutput{"": {nil, new("a")}, "a": {nil, new("b")}, "b": {nil, new("a")}})
	if got != nil || err == nil || !strings.Contains(err.Error(), "same page token twice") {
		t.Errorf("tokens in a loop: got %v, %v", got, err)
	}
}
