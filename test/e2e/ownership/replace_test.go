package ownership_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/test/e2e/suite"
)

func TestReplacingAnAdoptedObjectWithItsShortManifestChangesNothing(t *testing.T) {
	t.Parallel()
	s := suite.New(t, "dynamodb")
	full := strings.Replace(table, "attributeDefinitions: [", "attributeDefinitions: [{attributeName: shop, attributeType: S}, ", 1) +
		`, deletionProtectionEnabled: true, continuousBackups: {pointInTimeRecoveryEnabled: true}, tags: {team: a},
  globalSecondaryIndexes: [{indexName: by-shop, keySchema: [{attributeName: shop, keyType: HASH}], projection: {projectionType: ALL}}]`
	s.DeleteAndWait(ready(s, "dynamodb/Table", "maker", full, "deletion-policy: retain"))
	short := manifest("dynamodb/Table", "orders", "tableName: orders", "adoption-policy: adopt")
	o := s.Apply(short)
	s.WaitReady(o)
	s.WaitEvent(o, "Adopted", o.Field(arn))
	if o.Field("spec.globalSecondaryIndexes") == "" {
		t.Fatalf("adoption filled in only %s", o.Field("spec"))
	}

	since := time.Now()
	file := filepath.Join(t.TempDir(), "short.yaml")
	s.Must(os.WriteFile(file, []byte(short), 0o600))
	s.Kubectl("replace", "-f", file)
	s.WaitReady(o)
	s.WaitAdvisory(o, "spec.globalSecondaryIndexes", "spec.deletionProtectionEnabled", "spec.continuousBackups")
	s.WantIdle()

	s.DeleteAndWait(o)
	s.WaitEvent(o, "Retained", o.Field(arn), "adopted")
	wantWrites(s, since)
}
