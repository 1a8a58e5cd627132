package bind

import (
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Undescribed is the list in which a read's reply says why it leaves resources out.
type Undescribed struct {
	List *model.Member
	// Reason and Detail lead from an item to its texts. Detail may be nil.
	Reason, Detail *SDKPath
	// NotFound is the reason that means the resource is not there.
	NotFound string
}

func bindUndescribed(binding *Binding, cfg *config.Failures, pos config.Pos) error {
	if cfg == nil {
		return nil
	}
	if cfg.Reason == "" || cfg.NotFound == "" {
		return pos.Errorf("failures needs reason and notFound")
	}
	path, err := sdkPath(binding.Operation.Output, cfg.Reason, pos.In("reason"))
	if err != nil {
		return err
	}
	if path.Each() != 1 || len(path.Segments) != 2 || !isText(path.Shape()) {
		return pos.In("reason").Errorf("%s must be a text in the items of a list, such as Failures[].Reason", cfg.Reason)
	}
	list, item := path.Segments[0].Member, path.Segments[0].Member.Shape.Elem
	binding.Undescribed = &Undescribed{
		List: list, Reason: new(MemberPath(item, path.Segments[1].Member)), NotFound: cfg.NotFound,
	}
	for _, member := range item.Members {
		if slices.Contains([]string{"Detail", "ErrorMessage", "Message"}, member.Name) && isText(member.Shape) {
			binding.Undescribed.Detail = new(MemberPath(item, member))
		}
	}
	return nil
}

func isText(shape *model.Shape) bool { return shape.Kind == model.String || shape.Kind == model.Enum }
