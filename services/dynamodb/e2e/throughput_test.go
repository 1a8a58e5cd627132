package dynamodb_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/ackord/ackord/test/e2e/suite"
)

func capacity(reads, writes int) string {
	return fmt.Sprintf("provisionedThroughput: {readCapacityUnits: %d, writeCapacityUnits: %d}", reads, writes)
}

func indexNamed(table *types.TableDescription, name string) types.GlobalSecondaryIndexDescription {
	for _, index := range table.GlobalSecondaryIndexes {
		if *index.IndexName == name {
			return index
		}
	}
	return types.GlobalSecondaryIndexDescription{}
}

func TestAnIndexsCapacityIsLeftToTheAutoscaler(t *testing.T) {
	s := simulate(t)
	o := s.Apply(provisioned + indexes(index("shop", capacity(1, 1))))
	s.Annotate(o, "services.k8s.aws/ignore-field-drift", "spec.globalSecondaryIndexes.provisionedThroughput")
	s.WaitReady(o)
	_, err := client(s).UpdateTable(t.Context(), &dynamodb.UpdateTableInput{
		TableName: new("orders"),
		GlobalSecondaryIndexUpdates: []types.GlobalSecondaryIndexUpdate{{Update: &types.UpdateGlobalSecondaryIndexAction{
			IndexName: new("by-shop"),
			ProvisionedThroughput: &types.ProvisionedThroughput{
				ReadCapacityUnits: new(int64(40)), WriteCapacityUnits: new(int64(30)),
			},
		}}},
	})
	s.Must(err)
	s.WantIdle()
	s.WaitReady(o)

	got := converge(s, provisioned+indexes(index("shop", capacity(1, 1)), index("customer", capacity(2, 2))))
	suite.Want(t, "the scaled capacity", *indexNamed(got, "by-shop").ProvisionedThroughput.ReadCapacityUnits, 40)
	suite.Want(t, "the new index's capacity", *indexNamed(got, "by-customer").ProvisionedThroughput.ReadCapacityUnits, 2)
	s.WantCalls(updateTable, 1)

	got = converge(s, provisioned+indexes(index("shop", capacity(9, 9)), index("customer", capacity(2, 2))))
	suite.Want(t, "the edited capacity", *indexNamed(got, "by-shop").ProvisionedThroughput.ReadCapacityUnits, 9)
}

func TestASwitchToProvisionedSendsCapacityWhoseDriftIsIgnored(t *testing.T) {
	s := simulate(t)
	o := s.Apply(onDemand + indexes(index("shop")))
	s.Annotate(o, "services.k8s.aws/ignore-field-drift",
		"spec.provisionedThroughput,spec.globalSecondaryIndexes.provisionedThroughput")
	s.WaitReady(o)
	got := converge(s, provisioned+"  billingMode: PROVISIONED\n"+indexes(index("shop", capacity(2, 3))))
	suite.Want(t, "the index's writes", *got.GlobalSecondaryIndexes[0].ProvisionedThroughput.WriteCapacityUnits, 3)
	s.WantIdle()
	s.WantCalls(updateTable, 1)
}

func TestTheOtherBillingModesSettingsMayStayInSpec(t *testing.T) {
	s := simulate(t)
	const maximum = "onDemandThroughput: {maxReadRequestUnits: 50}"
	both := provisioned + "  " + maximum + "\n" + indexes(index("shop", capacity(2, 2), maximum))
	for _, mode := range []string{"PAY_PER_REQUEST", "PROVISIONED", "PAY_PER_REQUEST"} {
		o := s.Apply(both + "  billingMode: " + mode)
		s.WaitReady(o)
		got := describe(s, o)
		suite.Want(t, "the mode", string(got.BillingModeSummary.BillingMode), mode)
		suite.Want(t, "a maximum", got.GlobalSecondaryIndexes[0].OnDemandThroughput != nil, mode == "PAY_PER_REQUEST")
		s.WantIdle()
	}
}

func TestAnIndexIsReplacedInTheEditThatSwitchesToProvisioned(t *testing.T) {
	s := simulate(t)
	converge(s, onDemand+indexes(index("shop")))
	got := converge(s, provisioned+indexes(index("customer", capacity(2, 2))))
	suite.Want(t, "the indexes", indexNames(got), "by-customer")
	s.WantCalls(updateTable, 3)
}

func TestHalfOfAnIndexsCapacityCanBeSet(t *testing.T) {
	s := simulate(t)
	converge(s, provisioned+indexes(index("shop", capacity(2, 3))))
	got := converge(s, provisioned+indexes(index("shop", "provisionedThroughput: {readCapacityUnits: 7}")))
	units := got.GlobalSecondaryIndexes[0].ProvisionedThroughput
	suite.Want(t, "the capacity", fmt.Sprint(*units.ReadCapacityUnits, *units.WriteCapacityUnits), "7 3")
}

func TestWhatAWSHasAnywayIsNotAskedOfANewTableOrIndex(t *testing.T) {
	s := simulate(t)
	const (
		none = "onDemandThroughput: {maxReadRequestUnits: -1, maxWriteRequestUnits: -1}"
		cool = "warmThroughput: {readUnitsPerSecond: 100, writeUnitsPerSecond: 5000}"
	)
	manifest := onDemand + "  " + none + "\n  " + cool + "\n"
	converge(s, manifest+indexes(index("shop", none, cool)))
	got := converge(s, manifest+indexes(index("shop", none, cool), index("customer", none, cool)))
	suite.Want(t, "the warm writes", *indexNamed(got, "by-customer").WarmThroughput.WriteUnitsPerSecond, 5000)
	s.Run(time.Hour)
	s.WantCalls(updateTable, 1)
}
