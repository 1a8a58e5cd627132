package elasticache_test

import (
	"testing"
	"time"

	"github.com/ackord/ackord/services/elasticache/fakeelasticache"
	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/moto"
)

func TestUpgradeLeavesADefaultParameterGroupBehind(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]string{"omitted": "", "filled": ", cacheParameterGroupName: default.redis6.x"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachCache(t, `engine: redis, engineVersion: "6.2.6"`+spec, func(s *suite.Simulation, cache suite.Object) {
				operation := "Modify" + cache.GetKind() + " "
				edit(s, cache, `engineVersion: "7.1.0"`, operation+"CacheParameterGroupName=default.redis7&EngineVersion=7.1")
				edit(s, cache, `engine: valkey, engineVersion: "8.0"`,
					operation+"CacheParameterGroupName=default.valkey8&Engine=valkey&EngineVersion=8.0")
				wantSettled(s)

				s.Patch(cache, "spec: {cacheParameterGroupName: default.valkey9}")
				s.WaitTerminal(cache, "AWSError", "family valkey8")
			})
		})
	}
}

func TestUpgradeToAnOlderFamilyNamesItsDefaultGroup(t *testing.T) {
	t.Parallel()
	eachCache(t, `engine: redis, engineVersion: "4.0.10"`, func(s *suite.Simulation, cache suite.Object) {
		operation := "Modify" + cache.GetKind() + " "
		edit(s, cache, `engineVersion: "5.0.6"`, operation+"CacheParameterGroupName=default.redis5.0&EngineVersion=5.0.6")
		edit(s, cache, `engineVersion: "6.0"`, operation+"CacheParameterGroupName=default.redis6.x&EngineVersion=6.0")
		edit(s, cache, `engineVersion: "6.2"`, operation+"EngineVersion=6.2")
	})
}

func TestAutomaticMinorUpgradeSatisfiesSpec(t *testing.T) {
	t.Parallel()
	eachCache(t, `engine: redis, engineVersion: "7.0"`, func(s *suite.Simulation, cache suite.Object) {
		moto.Fake(s.AWS, func(f *fakeelasticache.Fake) { f.RunUpgradeCampaign("7.1.0") })
		s.Run(11 * time.Minute)
		s.WaitReady(cache)
		s.WantCalls(awsproxy.Match{Operation: "Modify" + cache.GetKind()}, 0)

		s.Patch(cache, "spec: {autoMinorVersionUpgrade: false}")
		s.WaitTerminal(cache, "InvalidSpec", "cannot go back from 7.1.0")
	})
}

func TestClusterModeInOneEdit(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ edit, sent string }{
		"default parameters": {"", ""},
		"own parameters":     {", cacheParameterGroupName: sharded", "CacheParameterGroupName=sharded&"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := simulate(t)
			g := group(s, "sessions", "cacheParameterGroupName: default.redis7")
			s.WaitReady(g, parameters(s, "sharded", `{parameterName: cluster-enabled, parameterValue: "yes"}`))
			edit(s, g, "clusterMode: enabled, numNodeGroups: 2, replicasPerNodeGroup: 1, automaticFailoverEnabled: true"+c.edit,
				"IncreaseReplicaCount NewReplicaCount=1", modify+"AutomaticFailoverEnabled=true",
				modify+c.sent+"ClusterMode=compatible", modify+"ClusterMode=enabled",
				"ModifyReplicationGroupShardConfiguration NodeGroupCount=2")
			wantSettled(s)
		})
	}
}

func TestEncryptionInTransitIsSwitchedOffInOneEdit(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", "transitEncryptionEnabled: true, transitEncryptionMode: required")
	s.WaitReady(g)
	edit(s, g, "transitEncryptionEnabled: false", modify+"TransitEncryptionMode=preferred", modify+"TransitEncryptionEnabled=false")
	wantSettled(s)
}

func TestUsersGiveWayToAToken(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	g := group(s, "sessions", "transitEncryptionEnabled: true, userGroupIDs: [shop]")
	s.WaitReady(g)

	// The users stay for as long as there is no token to take their place.
	since := time.Now()
	s.Patch(g, "spec: {userGroupIDs: [], authToken: {name: login, key: token}}")
	s.Run(20 * time.Minute)
	s.WantCalls(awsproxy.Match{Writes: true, Since: since}, 0)

	setSecret(s, "first-token-of-the-test")
	s.WaitReady(g)
	wantWrites(s, since, tokenWrite("first", "ROTATE")+"&RemoveUserGroups=true", tokenWrite("first", "SET"))
	wantSettled(s)
}

func TestUserGroupMovesToValkeyAndDropsTheDefaultUser(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.WaitReady(s.Make("User", "shop", "userID: shop, userName: shop, engine: redis, accessString: on ~* +get, authenticationMode: {type: iam}"))
	g := s.Make("UserGroup", "shop", "userGroupID: shop, engine: redis, userIDs: [default, shop]")
	s.WaitReady(g)
	edit(s, g, "engine: valkey, userIDs: [shop]", "ModifyUserGroup Engine=valkey&UserGroupId=shop&UserIdsToRemove.member.1=default")
}
