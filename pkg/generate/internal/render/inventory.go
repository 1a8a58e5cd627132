package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// InventoryFolder holds the package that lists a service's resources. No controller imports it.
const InventoryFolder = "pkg/inventory"

// kindList is what the template sees of one kind's inventory.
type kindList struct {
	*bind.Inventory
	Kind, Function string
	// Call fills the input. Items is the expression for the reply's items, and Fields names the resource of one.
	Call          operation
	Items, Fields string
	// Judgements holds the statements that mark an item as skipped.
	Judgements []string
}

// Run returns the list as the runtime takes it.
func (l kindList) Run() string {
	if l.Across == "" {
		return "parts.RunList(" + l.Function + ")"
	}
	return fmt.Sprintf("parts.RunListAcross(%s, %q,\n%s, %s)",
		l.Function, l.Across, stringList(l.Values), quoteAll(l.List.NotFound))
}

// UsualJSON returns Usual's values as Go.
func (l kindList) UsualJSON() map[string]string {
	quoted := map[string]string{}
	for path, texts := range l.Usual {
		var values []string
		for _, text := range texts {
			values = append(values, quoteJSON(text))
		}
		quoted[path] = "{" + strings.Join(values, ", ") + "}"
	}
	return quoted
}

// DerivedPaths returns Derived as Go.
func (l kindList) DerivedPaths() string { return "[]parts.Path{" + quoteAll(l.Derived) + "}" }

func inventory(service *bind.Service, importPath string) ([]byte, error) {
	c := &converters{names: namer{"call": true}}
	for _, kind := range service.Kinds {
		if kind.Inventory != nil {
			c.names[kind.Inventory.List.Hook], c.names[kind.Inventory.List.After] = true, true
		}
	}
	var lists []kindList
	for _, kind := range service.Kinds {
		if kind.Inventory != nil {
			lists = append(lists, c.kindList(kind))
		}
	}
	return execute("inventory.go.tmpl", struct {
		*bind.Service
		Import string
		Lists  []kindList
	}{service, importPath, lists})
}

func (c *converters) kindList(kind *bind.Kind) kindList {
	binding := kind.Inventory.List
	l := kindList{Inventory: kind.Inventory, Kind: kind.Name, Function: binding.Hook, Call: operation{Binding: binding}}
	if binding.Operation == nil {
		return l
	}
	l.Function = c.names.take("listEach" + kind.Name)
	for _, skip := range l.Skips {
		l.Judgements = append(l.Judgements, c.judgement(skip))
	}
	c.addInputs(&l.Call)
	c.addResource(&l.Call)
	var fields []string
	for _, output := range binding.Outputs {
		key, value := strconv.Quote(output.Place.Path()), "item"
		if output.Place.Root == bind.ARN {
			key = "parts.PathARN"
		}
		if binding.Resource.Shape().Kind != model.String {
			value = plain(c.readValue("item", output.SDK, api.Text))
		}
		fields = append(fields, fmt.Sprintf("%s: %s,\n", key, value))
	}
	l.Items, l.Fields = l.Call.Matches, "map[parts.Path]string{\n"+strings.Join(fields, "")+"}"
	return l
}
