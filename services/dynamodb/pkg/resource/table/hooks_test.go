package table

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/dynamodb/apis/v1alpha1"
)

func parse(t *testing.T, text string) *api.TableSpec {
	t.Helper()
	spec := &api.TableSpec{}
	if err := yaml.UnmarshalStrict([]byte(text), spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func newCall(t *testing.T, desired, observed string) *call {
	t.Helper()
	return &call{
		Request: parts.Request{Region: "us-west-2"},
		Spec:    parse(t, desired), Desired: parse(t, desired), Observed: parse(t, observed), Status: &api.TableStatus{},
	}
}

func wantSpec(t *testing.T, got *api.TableSpec, want string) {
	t.Helper()
	if changed(got, parse(t, want)) != nil {
		text, err := json.Marshal(got)
		t.Errorf("got %s (%v), want %s", text, err, want)
	}
}

// runHook returns the spec that the hook passes on; an empty one if it sends nothing.
func runHook(t *testing.T, hook func(context.Context, *call, op) error, c *call) (*api.TableSpec, error) {
	t.Helper()
	sent := &api.TableSpec{}
	err := hook(t.Context(), c, func(_ context.Context, c *call) error {
		sent = c.Spec
		return nil
	})
	return sent, err
}

func TestNormalize(t *testing.T) {
	for spec, want := range map[string]string{
		"{}": "{}",
		"provisionedThroughput: {readCapacityUnits: 0, writeCapacityUnits: 0}": "{}",
		"contributorInsights: ENABLED":                                         "contributorInsights: ENABLE",
		"contributorInsights: FAILED":                                          "contributorInsights: FAILED",
		"{contributorInsights: DISABLING, contributorInsightsMode: m}":         "contributorInsights: DISABLE",
	} {
		got := parse(t, spec)
		for range 2 {
			normalize(got)
			wantSpec(t, got, want)
		}
	}
}

func TestChangeIndexSendsOnlyWhatDiffers(t *testing.T) {
	index := func(members string) string { return "globalSecondaryIndexes: [{indexName: i, " + members + "}]" }
	const capacity = "provisionedThroughput: {readCapacityUnits: 1, writeCapacityUnits: 1}"
	for name, test := range map[string]struct{ want, have, sent string }{
		"unchanged capacity and units": {
			index(capacity + ", warmThroughput: {readUnitsPerSecond: 9, writeUnitsPerSecond: 4}"),
			index(capacity + ", warmThroughput: {readUnitsPerSecond: 8, writeUnitsPerSecond: 4}"),
			index("warmThroughput: {readUnitsPerSecond: 9}"),
		},
		"capacity left to an autoscaler": {index(""), index(capacity), "{}"},
		"a maximum that is lifted":       {index(""), index("onDemandThroughput: {maxReadRequestUnits: -1}"), "{}"},
		"projected in another order":     {index("projection: {nonKeyAttributes: [a, b]}"), index("projection: {nonKeyAttributes: [b, a]}"), "{}"},
	} {
		t.Run(name, func(t *testing.T) {
			sent, err := runHook(t, changeIndex, newCall(t, test.want, test.have))
			if err != nil {
				t.Fatal(err)
			}
			wantSpec(t, sent, test.sent)
		})
	}
	_, err := runHook(t, changeIndex, newCall(t,
		index("keySchema: [{attributeName: a}, {attributeName: b}]"), index("keySchema: [{attributeName: b}, {attributeName: a}]")))
	if _, invalid := errors.AsType[*parts.InvalidError](err); !invalid {
		t.Errorf("keys in another order give %v", err)
	}
}

func TestChangeReplicaSendsOnlyWhatDiffers(t *testing.T) {
	replica := func(members string) string { return "tableReplicas: [{regionName: r, " + members + "}]\n" }
	const table = "tableClass: STANDARD\nprovisionedThroughput: {readCapacityUnits: 5, writeCapacityUnits: 5}\n"
	const override = "{indexName: b, provisionedThroughputOverride: {readCapacityUnits: 2}}"
	for name, test := range map[string]struct{ want, have, sent string }{
		"nothing": {replica("kmsMasterKeyID: k"), replica("kmsMasterKeyID: k, tableClassOverride: STANDARD"), "{}"},
		"removed overrides": {
			replica(""), replica("tableClassOverride: COLD, provisionedThroughputOverride: {readCapacityUnits: 9}"),
			replica("tableClassOverride: STANDARD, provisionedThroughputOverride: {readCapacityUnits: 5}"),
		},
		"one index": {
			replica("globalSecondaryIndexes: [{indexName: a}, " + override + "]"),
			replica("tableClassOverride: STANDARD, globalSecondaryIndexes: [{indexName: a}, {indexName: b}]"),
			replica("globalSecondaryIndexes: [" + override + "]"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			sent, err := runHook(t, changeReplica, newCall(t, test.want, table+test.have))
			if err != nil {
				t.Fatal(err)
			}
			wantSpec(t, sent, test.sent)
		})
	}
}

func TestReplicasLeaveOutTheOwnRegionAndIndexesWithNoOverride(t *testing.T) {
	descriptions := []types.ReplicaDescription{
		{RegionName: new("us-west-2")},
		{RegionName: new("eu-west-1"), GlobalSecondaryIndexes: []types.ReplicaGlobalSecondaryIndexDescription{{IndexName: new("a")}, {IndexName: new("b")}}},
	}
	const listed = "tableReplicas: [{regionName: eu-west-1, globalSecondaryIndexes: [{indexName: b}]}]"
	c := newCall(t, listed, "{}")
	c.Observed.TableReplicas = convert.Slice(descriptions, tableReplicaFromReplicaDescription)
	observeReplicas(c, descriptions)
	wantSpec(t, c.Observed, listed)

	if err := checkReplicas(t.Context(), newCall(t, "tableReplicas: [{regionName: us-west-2}]", "{}")); err == nil {
		t.Error("the table's own region is taken as a replica")
	}
}

func TestDeletionLeavesUnlistedReplicasAndWaitsForListedOnes(t *testing.T) {
	const replicas = "tableReplicas: [{regionName: eu-west-1}]"
	sent, err := runHook(t, deleteReplicasFirst, newCall(t, "tableName: orders", replicas))
	if err != nil {
		t.Fatal(err)
	}
	wantSpec(t, sent, "tableName: orders")

	c := newCall(t, replicas, replicas)
	c.Busy = "the replica in eu-west-1 is DELETING"
	sent, err = runHook(t, deleteReplicasFirst, c)
	if err == nil || !strings.Contains(err.Error(), "DELETING") {
		t.Errorf("a busy replica gives %v", err)
	}
	wantSpec(t, sent, "{}")
}

func TestASwitchToProvisionedSendsCapacityWhoseDriftIsIgnored(t *testing.T) {
	input := &sdk.UpdateTableInput{BillingMode: types.BillingModeProvisioned}
	if err := prepareBilling(newCall(t, "{}", "{}"), input); err == nil {
		t.Error("a switch with no capacity is sent")
	}
	if err := prepareBilling(newCall(t, "provisionedThroughput: {readCapacityUnits: 3, writeCapacityUnits: 4}", "{}"), input); err != nil {
		t.Fatal(err)
	}
	if got := *input.ProvisionedThroughput.WriteCapacityUnits; got != 4 {
		t.Errorf("the write capacity is %d", got)
	}
}
