package remote

import (
	"regexp"

	"github.com/ackord/ackord/pkg/runtime/internal/awserr"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// neverAPrincipal matches a refusal that quotes what no wait makes valid: a service, a group or a wildcard.
var neverAPrincipal = regexp.MustCompile(`"SERVICE":"|"AWS":"[^"]*(:group/|\*)`)

// Awaited turns a refusal that passes by itself into a wait. It stays a refusal too.
func Awaited(kind *parts.Kind, err error) error {
	if outcome.IsWait(err) {
		return err
	}
	for _, await := range kind.Awaits {
		if parts.HasMessage(err, await.Code, await.Messages...) {
			return parts.Awaiting(await.What, err)
		}
	}
	if awserr.UnknownPrincipal(err) && !neverAPrincipal.MatchString(err.Error()) {
		return parts.Awaiting("a principal that the policy names", err)
	}
	return err
}
