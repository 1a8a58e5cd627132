package key

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"
	tagging "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi"
	taggingtypes "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi/types"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/middleware"

	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/kms/apis/v1alpha1"
)

const (
	enabled = types.KeyStateEnabled
	pending = types.KeyStatePendingDeletion
)

type fakeKey struct {
	id, owner string
	state     types.KeyState
	created   int64
	// closed keys refuse to show their tags, and empty ones have no material.
	closed, empty bool
	// lag is how many calls of EnableKey miss a cancellation.
	lag int
	// refusal is the code of the error that the next call of EnableKey gets.
	refusal string
}

// fakeKMS follows the developer guide's table of key states.
type fakeKMS []*fakeKey

func (keys fakeKMS) key(id *string) *fakeKey {
	return keys[slices.IndexFunc(keys, func(key *fakeKey) bool { return key.id == *id })]
}

func (keys fakeKMS) answer(input any) (any, error) {
	switch in := input.(type) {
	case *sdk.ListKeysInput:
		out := &sdk.ListKeysOutput{}
		for _, key := range keys {
			out.Keys = append(out.Keys, types.KeyListEntry{KeyId: &key.id, KeyArn: &key.id})
		}
		return out, nil
	case *sdk.ListResourceTagsInput:
		key := keys.key(in.KeyId)
		if key.closed {
			return nil, &smithy.GenericAPIError{Code: "AccessDeniedException"}
		}
		return &sdk.ListResourceTagsOutput{Tags: []types.Tag{{TagKey: new(parts.OwnerTag), TagValue: &key.owner}}}, nil
	case *sdk.DescribeKeyInput:
		key := keys.key(in.KeyId)
		return &sdk.DescribeKeyOutput{KeyMetadata: &types.KeyMetadata{
			KeyId: &key.id, KeyState: key.state, CreationDate: new(time.Unix(key.created, 0)),
		}}, nil
	case *sdk.CancelKeyDeletionInput:
		key := keys.key(in.KeyId)
		if key.state != pending {
			return nil, &types.KMSInvalidStateException{}
		}
		if key.state = types.KeyStateDisabled; key.empty {
			key.state = types.KeyStatePendingImport
		}
		return &sdk.CancelKeyDeletionOutput{}, nil
	case *sdk.EnableKeyInput:
		key := keys.key(in.KeyId)
		if code := key.refusal; code != "" {
			key.refusal = ""
			return nil, &smithy.GenericAPIError{Code: code}
		}
		if key.lag--; key.lag >= 0 || key.state == pending || key.empty {
			return nil, &types.KMSInvalidStateException{}
		}
		key.state = enabled
		return &sdk.EnableKeyOutput{}, nil
	case *tagging.GetResourcesInput:
		out := &tagging.GetResourcesOutput{}
		for _, key := range keys {
			if values := in.TagFilters[0].Values; values == nil || slices.Contains(values, key.owner) {
				out.ResourceTagMappingList = append(out.ResourceTagMappingList, taggingtypes.ResourceTagMapping{
					ResourceARN: &key.id, Tags: []taggingtypes.Tag{{Key: new(parts.OwnerTag), Value: &key.owner}},
				})
			}
		}
		return out, nil
	}
	return nil, fmt.Errorf("unexpected %T", input)
}

// call returns one whose clients are answered before they would send anything.
func (keys fakeKMS) call(owner string) *call {
	answer := middleware.InitializeMiddlewareFunc("fake", func(
		_ context.Context, in middleware.InitializeInput, _ middleware.InitializeHandler,
	) (middleware.InitializeOutput, middleware.Metadata, error) {
		result, err := keys.answer(in.Parameters)
		return middleware.InitializeOutput{Result: result}, middleware.Metadata{}, err
	})
	config := aws.Config{Region: "us-west-2", APIOptions: []func(*middleware.Stack) error{
		func(stack *middleware.Stack) error { return stack.Initialize.Add(answer, middleware.Before) },
	}}
	return &call{
		Request: parts.Request{Owner: owner}, Client: sdk.NewFromConfig(config), Config: config,
		Status: &api.KeyStatus{},
	}
}

func TestFind(t *testing.T) {
	const ours, anyCluster = "prod/shop/key", parts.AnyCluster + "/shop/key"
	live := &fakeKey{id: "live", owner: ours, state: enabled, created: 1}
	older := &fakeKey{id: "older", owner: ours, state: pending, created: 2}
	newer := &fakeKey{id: "newer", owner: ours, state: pending, created: 3}
	moved := &fakeKey{id: "moved", owner: "old/shop/key", state: enabled}
	closed := &fakeKey{id: "closed", owner: ours, state: enabled, closed: true}
	theirs := &fakeKey{id: "theirs", owner: "prod/workshop/key", state: enabled, closed: true}
	for name, c := range map[string]struct {
		keys         fakeKMS
		owner        string
		want, wantIn string
	}{
		"a scheduled key":                 {keys: fakeKMS{moved, theirs, older}, owner: ours, want: "older"},
		"a live key before a scheduled":   {keys: fakeKMS{older, live, newer}, owner: ours, want: "live"},
		"the newest of those scheduled":   {keys: fakeKMS{older, newer, older}, owner: ours, want: "newer"},
		"not another cluster's":           {keys: fakeKMS{moved}, owner: ours},
		"any cluster's":                   {keys: fakeKMS{theirs, moved}, owner: anyCluster, want: "moved"},
		"no guess between clusters":       {keys: fakeKMS{live, moved}, owner: anyCluster, wantIn: "2 resources"},
		"a closed key before a scheduled": {keys: fakeKMS{older, closed}, owner: ours, wantIn: "closed is this"},
		"any cluster's closed key":        {keys: fakeKMS{theirs, closed}, owner: anyCluster, wantIn: "closed is this"},
		"not another object's closed key": {keys: fakeKMS{theirs}, owner: anyCluster},
	} {
		call := c.keys.call(c.owner)
		err := findByOwnerTag(t.Context(), call)
		got := aws.ToString(call.Status.KeyID)
		if got != c.want || errors.Is(err, parts.ErrNotFound) != (c.want+c.wantIn == "") ||
			c.want != "" && err != nil || !strings.Contains(fmt.Sprint(err), c.wantIn) {
			t.Errorf("%s: found %q, %v", name, got, err)
		}
	}
}

func TestRestore(t *testing.T) {
	for name, c := range map[string]struct {
		key   fakeKey
		want  types.KeyState
		fails bool
	}{
		"scheduled":                {key: fakeKey{state: pending}, want: enabled},
		"cancelled already":        {key: fakeKey{state: types.KeyStateDisabled}, want: enabled},
		"slow to show":             {key: fakeKey{state: pending, lag: 3}, want: enabled},
		"never shown":              {key: fakeKey{state: pending, lag: 100}, want: types.KeyStateDisabled, fails: true},
		"waiting for its material": {key: fakeKey{state: pending, empty: true}, want: types.KeyStatePendingImport},
		"throttled":                {key: fakeKey{state: pending, refusal: "ThrottlingException"}, want: enabled},
		"denied": {
			key: fakeKey{state: pending, refusal: "AccessDeniedException"}, want: types.KeyStateDisabled, fails: true,
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			call := fakeKMS{&c.key}.call("")
			call.Status.KeyID = &c.key.id
			if err := cancelAndEnable(t.Context(), call); (err != nil) != c.fails || c.key.state != c.want {
				t.Errorf("%s: the key is %s, %v", name, c.key.state, err)
			}
		})
	}
}
