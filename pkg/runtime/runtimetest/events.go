package runtimetest

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/cloudtrail"
	"github.com/ackord/ackord/pkg/runtime/internal/cluster"
	"github.com/ackord/ackord/pkg/runtime/internal/drift"
	"github.com/ackord/ackord/pkg/runtime/internal/refs"
)

// Heed says what the drift feed would do for an object on some messages: wake it, or bring its re-check forward.
func (c *Controller) Heed(
	ctx context.Context, o *unstructured.Unstructured, messages []string,
) (woken, hastened bool, err error) {
	k := c.kindOf(o).cluster
	opened, err := k.Open(ctx, o, surroundings{c, o}, &cluster.Memory{})
	if err != nil {
		return false, false, err
	}
	req, err := opened.Request(ctx)
	if err != nil {
		return false, false, err
	}
	index, key := drift.NewIndex(k.Service), refs.Key{Service: k.Service.Name, Kind: o.GetKind(), Name: o.GetName()}
	index.Add(key, k.Kind, opened.Record, req.Spec.Desired)
	for _, message := range messages {
		event, err := cloudtrail.Parse(message)
		if err != nil {
			return false, false, err
		}
		named, unnamed := index.Match(event)
		woken, hastened = woken || slices.Contains(named, key), hastened || len(unnamed) > 0
	}
	return woken, hastened, nil
}
