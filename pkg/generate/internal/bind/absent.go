package bind

import "github.com/ackord/ackord/pkg/generate/internal/model"

// bindAbsentWithout finds the members without which a read's reply describes nothing.
func (d *Draft) bindAbsentWithout() error {
	read := d.Kind.Read
	for _, name := range d.config.AbsentWithout {
		pos := d.pos.In("absentWithout", name)
		if read.Resource == nil || read.Lists() {
			return pos.Errorf("absentWithout is for a read that holds its one resource in a struct")
		}
		member := read.Resource.Shape().Member(name)
		if member == nil || !member.Pointer && member.Shape.Kind != model.Enum {
			return pos.Errorf("%s has no single value named %q", read.Resource.Shape().Name, name)
		}
		read.AbsentWithout = append(read.AbsentWithout, member)
	}
	return nil
}
