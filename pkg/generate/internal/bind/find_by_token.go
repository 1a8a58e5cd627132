package bind

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// TokenSearch finds what an earlier create made, where AWS refuses to see that create's token again.
type TokenSearch struct {
	// Refusals holds the errors of the create after which the search is made.
	Refusals []string
	List     *Binding
}

func (d *Draft) bindTokenSearch() error {
	cfg, pos := d.config.FindByToken, d.pos.In("findByToken")
	if cfg == nil {
		return nil
	}
	create, search := d.Kind.Create, &TokenSearch{}
	token := slices.IndexFunc(create.Inputs, func(m Mapping) bool { return m.Place.Root == Token })
	if token < 0 || d.Named() || slices.ContainsFunc(create.Inputs[token+1:], func(m Mapping) bool {
		return m.SDK.String() == create.Inputs[token].SDK.String()
	}) {
		return pos.Errorf("findByToken is for a kind whose id AWS picks, and whose create is always sent the runtime's token")
	}
	for _, e := range create.Operation.Errors {
		if strings.Contains(e.Name, "Already") {
			search.Refusals = append(search.Refusals, e.Name)
		}
	}
	if len(search.Refusals) == 0 {
		return pos.Errorf("no error of %s says that a resource exists already", create.Name())
	}
	if err := pos.Only("a search by token", "operation", "resource", "input", "constants"); err != nil {
		return err
	}
	operation, err := d.operation(cfg, pos)
	if err != nil {
		return err
	}
	reply, err := ReplyOf(operation, cfg, pos)
	if err != nil {
		return err
	}
	item := reply.Path.Shape()
	echo := item.Member(create.Inputs[token].SDK.String())
	if reply.Path.Each() == 0 || echo == nil || echo.Shape.Kind != model.String {
		return pos.Errorf("%s lists no resources with their tokens", operation.Name)
	}
	if search.List, err = d.bind("FindByToken", operation, *cfg, sending{search: true}, pos); err != nil {
		return err
	}
	list := search.List
	list.readAs(reply)
	list.Conditions = []Condition{{Mapping: Mapping{MemberPath(item, echo), Place{Root: Token, Type: api.Text}}}}
	if err := d.bindOutputs(list, *cfg, receiving{status: d.Status.Fields, arn: true}, pos); err != nil {
		return err
	}
	for _, handle := range d.Kind.Handles {
		if !list.Fills(handle) {
			return pos.Errorf("%s does not return %s", operation.Name, handle)
		}
	}
	d.Kind.TokenSearch = search
	return bindPaging(list, pos)
}
