package kms_test

import (
	"testing"

	"github.com/ackord/ackord/test/e2e/suite"
	"github.com/ackord/ackord/test/harness/awsproxy"
)

func TestEmptyValuesAreAsGoodAsNone(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	key := s.Apply(manifest("Key", "main", `description: "", policy: "", customKeyStoreID: "", multiRegion: false, `+
		"enableKeyRotation: false, bypassPolicyLockoutSafetyCheck: false, tags: []"))
	grant := s.Apply(manifest("Grant", "main", "keyRef: {from: {name: main}}, operations: [Decrypt], "+
		"granteePrincipal: '"+role+`ours', name: "", retiringPrincipal: "", constraints: {}, grantTokens: []`))
	s.WaitReadyWithoutStalling(key)
	s.WaitReadyWithoutStalling(grant)
	s.WantIdle()
	s.WantCalls(awsproxy.Match{Writes: true}, 2)
}

func TestKeysThatCannotRotate(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	signing := s.Apply(manifest("Key", "signing", "keySpec: ECC_NIST_P256, keyUsage: SIGN_VERIFY, enableKeyRotation: false"))
	s.WaitReadyWithoutStalling(signing)
	s.Patch(signing, "spec: {enableKeyRotation: true}")
	s.WaitTerminal(signing, "AWSError", "spec.enableKeyRotation needs a symmetric encryption key")

	imported := s.Apply(manifest("Key", "imported", "origin: EXTERNAL, enableKeyRotation: false"))
	s.WaitNotReady(imported, "Busy", "PendingImport")
	s.Patch(imported, "spec: {description: edited}")
	s.WaitNotReady(imported, "Busy", "PendingImport")
	text, err := description(t.Context(), s.AWS.Config, keyID(imported))
	s.Must(err)
	suite.Want(t, "the description", text, "edited")
}

func TestAKeysTagsAreSwappedAtTheirQuota(t *testing.T) {
	t.Parallel()
	s := simulate(t)
	s.SwapAllTags(s.ApplyReady(manifest("Key", "main", "description: mine")))
	s.WantCalls(awsproxy.Operation("TagResource"), 2)
}
