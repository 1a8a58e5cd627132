package render

import (
	"fmt"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// largestPage is the most items that the runtime takes from a list to answer a batch.
const largestPage = 1000

// batched holds the expressions of a read that can be batched.
type batched struct {
	ItemType, Items, Key, KeyOf, Select string
	Most, PageSize                      int
}

func (c *converters) batched(binding *bind.Binding, items string) *batched {
	batch := binding.Batch
	b := &batched{ItemType: sdkType(binding.Resource.Shape()), Items: items}
	if batch.Key.Place.Root == bind.Owner {
		b.KeyOf = c.readTags("item", batch.Key.SDK) + "[parts.OwnerTag]"
	} else {
		b.KeyOf = plain(c.readValue("item", batch.Key.SDK, api.Text))
	}
	// The key is taken from the request, which a hook may have changed.
	switch {
	case batch.Key.Place.Root == bind.Owner:
		b.Key = "c.ExactOwner()"
	case batch.Carrier == nil, batch.Exact():
		b.Key = plain(placeValue(batch.Key.Place))
	case batch.Carrier.Shape.Kind == model.List:
		b.Key = "convert.Value(convert.Head(input." + batch.Carrier.Name + "))"
	default:
		b.Key = "convert.Value(input." + batch.Carrier.Name + ")"
	}
	switch {
	case batch.Filter != nil:
		b.Select = c.addFilter(*batch.Filter, "keys")
	case batch.Selects():
		b.Select, b.Most = fmt.Sprintf("input.%s = keys", batch.Carrier.Name), batch.Most()
	}
	if batch.PageSize != nil {
		b.PageSize = min(batch.PageSize.Most, largestPage)
	}
	return b
}
