package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// SkippedValue stands for the member's text in the reason for a skip.
const SkippedValue = "${value}"

// Skip is a config.Skip with the way from an item to its member.
type Skip struct {
	config.Skip
	Path SDKPath
}

func bindSkips(inventory *Inventory, skips []config.Skip, pos config.Pos) error {
	for index, skip := range skips {
		pos := pos.In(strconv.Itoa(index))
		if inventory.List.Operation == nil {
			return pos.Errorf("skip has no effect when a hook replaces the list")
		}
		path, err := sdkPath(inventory.List.Resource.Shape(), skip.Member, pos.In("member"))
		if err != nil {
			return err
		}
		ways := slices.DeleteFunc([]bool{skip.ManagedBy != "", skip.Unfit != "", skip.Ignored}, func(set bool) bool {
			return !set
		})
		needsText := len(skip.Is) > 0 || strings.Contains(skip.ManagedBy+skip.Unfit, SkippedValue)
		switch {
		case len(ways) != 1:
			return pos.Errorf("an entry of skip needs one of managedBy, unfit and ignored")
		case len(path.Segments) == 0 || path.Each() > 0 ||
			!isText(path.Shape()) && (needsText || path.Shape().Kind != model.Bool):
			return pos.In("member").
				Errorf("%s must be a text or, without is and %s, a boolean", skip.Member, SkippedValue)
		}
		inventory.Skips = append(inventory.Skips, Skip{skip, path})
	}
	return nil
}
