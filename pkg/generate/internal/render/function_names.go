package render

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/names"
)

// functionNames returns what a binding's function may be called, the best first. Where several updates share an
// operation, each does only part of its work, so none is called after the operation alone.
func functionNames(kind *bind.Kind, binding *bind.Binding) []string {
	plain := names.Unexported(binding.Operation.Name)
	var isOfUpdate, isShared bool
	for _, update := range kind.Updates {
		bindings := bindingsOfUpdate(update)
		if slices.Contains(bindings, binding) {
			isOfUpdate = true
		} else if slices.ContainsFunc(bindings, func(b *bind.Binding) bool {
			return b != nil && b.Operation == binding.Operation
		}) {
			isShared = true
		}
	}
	if isOfUpdate && isShared {
		return []string{plain + "To" + binding.Role}
	}
	return []string{plain, plain + "To" + binding.Role}
}

func bindingsOfUpdate(update *bind.Update) []*bind.Binding {
	return []*bind.Binding{
		update.Read, update.ReadItem, update.Write, update.Finish, update.Delete, update.Add, update.Change, update.Remove,
	}
}

// createsAlike returns the create's function if that is just what a later binding's would be, as when one Put both
// creates and updates; empty if it is not.
func (p *kindPackage) createsAlike(binding *bind.Binding) string {
	name := p.functions[p.Create]
	if name == "" || binding.Operation != p.Create.Operation {
		return ""
	}
	source := func(of *bind.Binding) string {
		var text strings.Builder
		_ = goTemplates.ExecuteTemplate(&text, "operation", p.operation(name, of)) // Writing the file reports a fault.
		return text.String()
	}
	if source(binding) != source(p.Create) {
		return ""
	}
	return name
}
