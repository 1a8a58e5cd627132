package dynamodb_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestAnIndexIsReplacedOnATableThatHasNoRoomForAnother(t *testing.T) {
	s := simulate(t)
	var full []string
	for i := range 20 {
		full = append(full, strings.Replace(index("shop"), "by-shop", fmt.Sprint("index-", i), 1))
	}
	converge(s, onDemand+indexes(full...))

	// Nothing goes for an index that only adds to the others.
	s.WaitNotReady(s.Apply(onDemand+indexes(append(full, index("customer"))...)), "AWSError", "per-table limit")
	deletions := awsproxy.Match{Operation: "UpdateTable", Contains: `"Delete"`}
	s.WantCalls(deletions, 0)

	names := indexNames(converge(s, onDemand+indexes(append(full[1:], index("customer"))...)))
	suite.Want(t, "that the new index is there", strings.Contains(names, "by-customer"), true)
	suite.Want(t, "that the old index is there", strings.Contains(names, "index-0"), false)
	s.WantCalls(deletions, 1)
}

func TestOnlyTheOrderWithinAKeyCounts(t *testing.T) {
	s := simulate(t)
	const (
		id       = "{attributeName: id, keyType: HASH}"
		shop     = "{attributeName: shop, keyType: RANGE}"
		customer = "{attributeName: customer, keyType: RANGE}"
	)
	sortKeyFirst := func(indexKeys ...string) string {
		return strings.Replace(onDemand, id, shop+", "+id, 1) +
			"  localSecondaryIndexes: [{indexName: local, keySchema: [" + customer + ", " + id + "], " +
			"projection: {projectionType: ALL}}]\n" +
			indexes(strings.Replace(index("id"), id, strings.Join(indexKeys, ", "), 1))
	}
	got := converge(s, sortKeyFirst(shop, customer, id))
	suite.Want(t, "the partition key", *got.KeySchema[0].AttributeName, "id")
	converge(s, sortKeyFirst(id, shop, customer))
	s.WaitTerminal(s.Apply(sortKeyFirst(id, customer, shop)), "InvalidSpec", "the keys", "by-id")
	s.WantCalls(updateTable, 0)
}
