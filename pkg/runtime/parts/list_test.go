package parts

import (
	"context"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"

	"github.com/ackord/ackord/pkg/runtime/internal/exchange"
)

func TestAListAcrossValuesPassesOverOnlyThoseThatTheRegionLacks(t *testing.T) {
	type client struct{}
	list := func(_ context.Context, c *ListCall[client]) ([]Listed, error) {
		if c.Parent == "Lacking" || c.Parent == "Denied" {
			return nil, &smithy.GenericAPIError{Code: c.Parent}
		}
		return []Listed{{Fields: map[Path]string{"spec.name": "a"}}}, nil
	}
	across := func(scopes ...string) (fields []map[Path]string, _ error) {
		run := RunListAcross(list, "spec.scope", scopes, "Lacking")
		found, err := run(t.Context(), exchange.NewClient(&client{}, aws.Config{}), ListRequest{})
		for _, listed := range found {
			fields = append(fields, listed.Fields)
		}
		return fields, err
	}
	const want = "[map[spec.name:a spec.scope:near] map[spec.name:a spec.scope:far]]"
	if got, err := across("near", "Lacking", "far"); err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := across("near", "Denied"); !HasCode(err, "Denied") || got != nil {
		t.Errorf("with a denial, got %v, %v", got, err)
	}
}
