package convert

import (
	"context"
	"errors"
)

// Pages calls a paged operation until it has every page, and returns them merged into the first.
// token points at the input's token field, and next returns a page's token.
func Pages[Input, Output, Options any](
	ctx context.Context, operation func(context.Context, *Input, ...func(*Options)) (*Output, error), input *Input,
	token **string, next func(page *Output) *string, merge func(all, page *Output),
) (*Output, error) {
	all, err := operation(ctx, input)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for page := all; Value(next(page)) != ""; merge(all, page) {
		*token = next(page)
		if seen[**token] {
			// Stopping here would pass off part of a list as the whole.
			return nil, errors.New("AWS returned the same page token twice")
		}
		seen[**token] = true
		if page, err = operation(ctx, input); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Paginator is one of the SDK's paginators.
type Paginator[Page, Options any] interface {
	HasMorePages() bool
	NextPage(context.Context, ...func(*Options)) (*Page, error)
}

// All returns the items of every page.
func All[Page, Options, Item any](ctx context.Context, pages Paginator[Page, Options], items func(*Page) []Item) ([]Item, error) {
	var all []Item
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, items(page)...)
	}
	return all, nil
}
