package model

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// markMember copies to m what the Go types don't show. ownerName is the model's name for owner.
func (a *apiModel) markMember(owner *Shape, m *Member, ownerName string, ref apiRef) {
	// No member refers to an input or output, so its own mark passes to its members.
	inherited := owner.TopLevel && a.Shapes[ownerName].Sensitive
	m.Sensitive = m.Sensitive || inherited || a.isSensitive(ref)
	m.IdempotencyToken = m.IdempotencyToken || ref.IdempotencyToken
	m.OnlyARN = m.OnlyARN || admitsOnlyARNs(a.Shapes[ref.Shape].Pattern)
	limits := ref.or(a.Shapes[ref.Shape].bounds)
	if m.Limits == "" {
		m.Limits = describeLimits(a.Shapes[ref.Shape].Type, limits)
	}
	if most := limits.Max; m.Most == 0 && most != nil {
		m.Most = int(max(0, min(*most, math.MaxInt32)))
	}
}

func (a *apiModel) isSensitive(ref apiRef) bool {
	for range maxNesting {
		shape := a.Shapes[ref.Shape]
		sensitiveKey := shape.Type == "map" && (shape.Key.Sensitive || a.Shapes[shape.Key.Shape].Sensitive)
		if ref.Sensitive || shape.Sensitive || sensitiveKey {
			return true
		}
		if ref = shape.element(); ref.Shape == "" {
			break
		}
	}
	return false
}

func describeLimits(shapeType string, limits bounds) string {
	subject := "Value"
	switch shapeType {
	case "string", "blob":
		subject = "Length"
	case "list":
		subject = "Items"
	case "map":
		subject = "Entries"
	}
	number := func(n *float64) string { return strconv.FormatFloat(*n, 'f', -1, 64) }
	hasMin := limits.Min != nil && (*limits.Min != 0 || subject == "Value")
	switch {
	case hasMin && limits.Max != nil && *limits.Min == *limits.Max:
		return subject + ": exactly " + number(limits.Min) + "."
	case hasMin && limits.Max != nil:
		return subject + ": " + number(limits.Min) + " to " + number(limits.Max) + "."
	case hasMin:
		return subject + ": at least " + number(limits.Min) + "."
	case limits.Max != nil:
		return subject + ": at most " + number(limits.Max) + "."
	}
	return ""
}

// overlay walks the SDK's shapes beside a model's and copies traits across.
type overlay struct {
	svc     *Service
	api     *apiModel
	visited map[*Shape]bool
}

// addTraits pairs shapes by position first, since AWS renames them between
// releases, and then by name, for those that only newer operations reach.
func addTraits(svc *Service, api *apiModel) {
	o := overlay{svc: svc, api: api, visited: map[*Shape]bool{}}
	for _, name := range sortedKeys(api.Operations) {
		from, op := api.Operations[name], svc.Operations[exported(name)]
		if op != nil && from.Input != nil {
			o.walk(op.Input, from.Input.Shape)
		}
		if op != nil && from.Output != nil {
			o.walk(op.Output, from.Output.Shape)
		}
	}
	for _, name := range sortedKeys(api.Shapes) {
		if shape := svc.Shapes[exported(name)]; shape != nil {
			o.walk(shape, name)
		}
	}
}

func (o overlay) walk(shape *Shape, name string) {
	from := o.api.Shapes[name]
	if shape.Elem != nil {
		if shape.Kind == Map && shape.Keys == nil {
			shape.Keys = o.enumValues(from.Key.Shape)
		}
		o.walk(shape.Elem, from.element().Shape)
		return
	}
	if len(from.Members) == 0 || o.visited[shape] {
		return
	}
	o.visited[shape] = true
	for _, memberName := range sortedKeys(from.Members) {
		if m := findMember(shape, memberName); m != nil {
			o.api.markMember(shape, m, name, from.Members[memberName])
			o.walk(m.Shape, from.Members[memberName].Shape)
		}
	}
}

func (o overlay) enumValues(name string) []string {
	if shape := o.svc.Shapes[exported(name)]; shape != nil && shape.Kind == Enum {
		return shape.Values
	}
	return o.api.Shapes[name].Enum
}

func (a *apiModel) errorsOf(op apiOperation) []Error {
	var errs []Error
	for _, ref := range op.Errors {
		e := Error{Name: exported(ref.Shape), Code: a.Shapes[ref.Shape].Error.Code, HTTPStatus: a.Shapes[ref.Shape].Error.HTTPStatusCode}
		if e.Code == "" {
			e.Code = e.Name
		}
		errs = append(errs, e)
	}
	return sortErrors(errs)
}

func sortErrors(errs []Error) []Error {
	slices.SortStableFunc(errs, func(a, b Error) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(errs, func(a, b Error) bool { return a.Name == b.Name })
}
