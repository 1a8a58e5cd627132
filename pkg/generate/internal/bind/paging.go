package bind

import (
	"slices"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var usualTokens = []model.Paging{
	{InputToken: "NextToken", OutputToken: "NextToken"},
	{InputToken: "ContinuationToken", OutputToken: "NextContinuationToken"},
	{InputToken: "Marker", OutputToken: "NextMarker"},
	{InputToken: "Marker", OutputToken: "Marker"},
	{InputToken: "NextMarker", OutputToken: "NextMarker"},
	{InputToken: "PageToken", OutputToken: "NextPageToken"},
	{InputToken: "NextPageToken", OutputToken: "NextPageToken"},
}

// cursorTokens pairs each ExclusiveStartX of an input with the LastEvaluatedX that would feed it.
func cursorTokens(input *model.Shape) []model.Paging {
	var tokens []model.Paging
	for _, member := range input.Members {
		if cursor, ok := strings.CutPrefix(member.Name, "ExclusiveStart"); ok {
			tokens = append(tokens, model.Paging{InputToken: member.Name, OutputToken: "LastEvaluated" + cursor})
		}
	}
	return tokens
}

// bindPaging follows pages when the binding reads a list. The SDK has no paginator for some
// operations that page, so the tokens are also known by name.
func bindPaging(binding *Binding, pos config.Pos) error {
	operation := binding.Operation
	if binding.Resource != nil && binding.Resource.Wrapper() != nil {
		binding.Paging = pagingWithin(binding.Resource.Wrapper(), operation.Input)
		return nil
	}
	fromList := func(path SDKPath) bool {
		return len(path.Segments) == 0 || path.Segments[0].Member.Shape.Kind == model.List ||
			path.Segments[0].Member.Shape.Kind == model.Map
	}
	readsList := binding.After != "" ||
		slices.ContainsFunc(binding.Outputs, func(m Mapping) bool { return fromList(m.SDK) })
	if binding.Resource != nil {
		readsList = fromList(*binding.Resource)
	}
	if !readsList {
		return nil
	}
	candidates := slices.Concat(usualTokens, cursorTokens(operation.Input))
	if operation.Paging != nil {
		candidates = []model.Paging{*operation.Paging}
	}
	for _, paging := range candidates {
		if isToken(operation.Input.Member(paging.InputToken)) && isToken(operation.Output.Member(paging.OutputToken)) {
			binding.Paging = &paging
			return nil
		}
	}
	if operation.Paging != nil && binding.Hook == "" {
		return pos.Errorf("%s pages by a token that is not a top-level string; read it in a hook", operation.Name)
	}
	return nil
}

// pagingWithin returns the tokens of a list whose wrapper holds the next one too; nil if it has none.
func pagingWithin(wrapper *model.Member, input *model.Shape) *model.Paging {
	for _, paging := range usualTokens {
		if isToken(input.Member(paging.InputToken)) && isToken(wrapper.Shape.Member(paging.OutputToken)) {
			return &model.Paging{InputToken: paging.InputToken, OutputToken: wrapper.Name + "." + paging.OutputToken}
		}
	}
	return nil
}

func isToken(member *model.Member) bool {
	return member != nil && member.Pointer && member.Shape.Kind == model.String
}
