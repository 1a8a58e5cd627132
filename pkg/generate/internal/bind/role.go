package bind

import (
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/deref"
	"github.com/ackord/ackord/pkg/names"
)

// subjectOf words what an update covers, for the roles of its bindings. One field never stands for several.
func subjectOf(cfg config.Update, fields []*api.Field) string {
	namedForWrite := cfg.Name != "" && strings.EqualFold(cfg.Name, deref.OrZero(cfg.Write).Operation)
	switch {
	case len(fields) == 0:
		return "Status"
	case len(fields) == 1:
		return names.Go(fields[0].JSON)
	case cfg.Name != "" && !namedForWrite:
		return names.Go(cfg.Name)
	case len(fields) == 2:
		return names.Go(fields[0].JSON) + "And" + names.Go(fields[1].JSON)
	case cfg.Rest || namedForWrite:
		return "TheRest"
	}
	return names.Go(fields[0].JSON) + "AndMore"
}
