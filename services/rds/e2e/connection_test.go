package rds_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/services/rds/pkg/resource"
	"github.com/ackord/ackord/test/e2e/suite"
)

// detailsOf reads the fields that spec.connection hands out, since a simulation publishes none.
func detailsOf(s *suite.Simulation, o suite.Object) map[string]string {
	s.T.Helper()
	s.Must(s.Refresh(o))
	details := map[string]string{}
	for _, kind := range resource.Service().Kinds {
		if kind.Name == o.GetKind() {
			for key, path := range kind.Connection.Details {
				details[key] = o.Field(string(path))
			}
		}
	}
	return details
}

func TestConnectionDetailsHaveTheUserTheDatabaseAndTheSecret(t *testing.T) {
	s := simulate(t)
	wantDetails := func(o suite.Object, user, database string, secretOf suite.Object) {
		t.Helper()
		s.WaitReady(o, secretOf)
		details := detailsOf(s, o)
		suite.Equal(s, details["username"]+" "+details["database"], user+" "+database)
		suite.Equal(s, details["secretARN"], secretOf.Field("status.masterUserSecret.secretARN"))
		suite.Equal(s, strings.Contains(details["secretARN"], ":secret:rds!"), true)
	}
	db := instance(s, "orders", postgres+ownLogin+"dbName: sales")
	wantDetails(db, "app", "sales", db)
	shop := cluster(s, "shop", ownLogin+"databaseName: goods")
	wantDetails(shop, "app", "goods", shop)
	writer := member(s, "shop-1", "")
	wantDetails(writer, "app", "goods", shop)

	restored := instance(s, "copy", postgres+"manageMasterUserPassword: true, dbSnapshotRef: {from: {name: before}}")
	s.Make("DBSnapshot", "before", "dbSnapshotIdentifier: before, dbInstanceIdentifier: orders")
	wantDetails(restored, "app", "sales", restored)

	applyPassword(s)
	s.Edit(shop, password+"manageMasterUserPassword: false")
	s.Run(recheck)
	suite.Equal(s, detailsOf(s, shop)["secretARN"]+detailsOf(s, writer)["secretARN"], "")
}
