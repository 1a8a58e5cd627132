package resolve

import (
	"slices"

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
		if err := field.DecideSecret(cfg.Secret, cfg.Policy, addresses || cfg.Reference != nil || cfg.Holds != "", pos); err != nil {
			return err
		}
		if addresses && field.Type.IsSecret() {
			return pos.In("secret").Errorf("%s addresses the resource, so it cannot come from a Secret", path)
		}
	}
	return nil
}
