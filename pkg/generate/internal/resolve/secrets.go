package resolve

import (
	"regexp"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// decideSecrets picks the top-level fields of spec whose values come from Secrets.
func (b *builder) decideSecrets() error {
	for _, field := range b.kind.Spec.Fields {
		path := placeOf(Spec, field).Path()
		cfg := b.config.Fields[path]
		// What addresses the resource must be known without a Secret, or it could not be deleted.
		addresses := slices.Contains(b.config.Identity, path) ||
			slices.ContainsFunc([]*model.Operation{b.read, b.remove}, func(operation *model.Operation) bool {
				return operation != nil && slices.ContainsFunc(operation.Input.Members, func(member *model.Member) bool { return field.Is(member.Name) })
			})
		pos := b.fieldPos(path)
		plain := addresses || cfg.Reference != nil || cfg.Holds != "" || b.isReportedText(field)
		if err := field.DecideSecret(cfg.Secret, cfg.Policy, plain, pos); err != nil {
			return err
		}
		if addresses && field.Type.IsSecret() {
			return pos.In("secret").Errorf("%s addresses the resource, so it cannot come from a Secret", path)
		}
	}
	return nil
}

var credentialName = regexp.MustCompile(`(?i)password|passphrase|secret|token|credential|key|^value$`)

// isReportedText reports whether the read returns a field that is not named like a credential. The models
// mark much as sensitive that is only private, such as a definition. From a Secret, its drift would go unseen.
func (b *builder) isReportedText(field *api.Field) bool {
	return !b.configured && !credentialName.MatchString(field.JSON) && b.describes(b.read, b.resource, placeOf(Spec, field))
}

var issuedSecret = regexp.MustCompile(`(Password|Passphrase|Secret|Secret(Access)?Key|PrivateKey|ActivationCode|ApiKey|(^|Auth|Access|Session|Refresh)Token)$`)

// isUnmarkedSecret reports whether a member of a reply is named like a credential. Not every model marks those.
func (b *builder) isUnmarkedSecret(member *model.Member) bool {
	return !b.configured && member.Shape.Kind == model.String && issuedSecret.MatchString(member.Name)
}

// checkSecretDepth refuses a secret within a field that can hold itself. The runtime fills secrets
// by their paths, which end at such a field, so it would send this one empty.
func (b *builder) checkSecretDepth() error {
	for _, policy := range b.kind.Policies {
		if policy.Field.Recursive && policy.Field.ReachesSecret() {
			return b.pos.Errorf("%s can hold itself, so no value within it can come from a Secret; under shapes, omit that member or set secret: false", policy.Path)
		}
	}
	return nil
}
