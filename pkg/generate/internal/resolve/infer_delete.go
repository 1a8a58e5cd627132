package resolve

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// inferDeleteOptions lets the force-delete annotation set the member that means as much.
func (b *builder) inferDeleteOptions() error {
	for _, member := range b.unsentToDelete() {
		if member.Shape.Kind == model.Bool && (member.Name == "Force" || member.Name == "ForceDelete") {
			force := Place{Root: ForceDelete, Type: requestValues[ForceDelete]}
			b.kind.Delete.Inputs = append(b.kind.Delete.Inputs, Mapping{memberPath(b.remove.Input, member), force})
		}
	}
	return nil
}

// unsentToDelete returns the members that inference has found nothing for.
func (b *builder) unsentToDelete() []*model.Member {
	if b.configured || b.remove == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.remove.Input.Members), b.kind.Delete.fillsMember)
}

func (binding *Binding) fillsMember(member *model.Member) bool {
	return slices.ContainsFunc(binding.Inputs, func(m Mapping) bool { return m.SDK.is(member) })
}

var deletionTime = regexp.MustCompile(`^Delet(ed?|ion)(At|Date|Time|DateTime)$`)

var lingers = regexp.MustCompile(`(?i)^cancels |\bsoft.delet|can still retrieve|\bas deprecated in|permanently deleted after`)

// checkDelete refuses a delete that may reach more than the resource, or whose success no read would show.
func (b *builder) checkDelete() error {
	if b.configured || b.remove == nil {
		return nil
	}
	for _, member := range b.unsentToDelete() {
		how, rank, own := b.ownKey(member.Name)
		isKey := own && (how != byNoun || rank == 0 || strings.HasSuffix(member.Name, "Version"))
		madeByCreate := !strings.Contains(member.Name, "Expected") && slices.ContainsFunc(b.describing(b.create, b.created), func(m *model.Member) bool { return m.Name == member.Name })
		if b.key == nil && (isKey || madeByCreate) {
			return b.doubt("%s takes %s, which nothing supplies; without it, another resource may be deleted", b.remove.Name, member.Name)
		}
	}
	dated := slices.ContainsFunc(b.describing(b.read, b.resource), func(member *model.Member) bool { return deletionTime.MatchString(member.Name) })
	if lifecycle := orZero(b.kind.Lifecycle); len(lifecycle.Gone)+len(lifecycle.Deleting) == 0 && (dated || lingers.MatchString(b.remove.Doc)) {
		return b.doubt("what %s deletes may still be read, and no state is known to tell it from what is there", b.remove.Name)
	}
	return nil
}
