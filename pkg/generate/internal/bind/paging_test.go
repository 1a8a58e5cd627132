package bind

import (
	"errors"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func TestAListWithNoPaginatorFollowsItsCursor(t *testing.T) {
	withText := func(name string) *model.Shape {
		return &model.Shape{Kind: model.Struct, Members: []*model.Member{{Name: name, Pointer: true, Shape: &model.Shape{Kind: model.String}}}}
	}
	binding := &Binding{
		Operation: &model.Operation{Input: withText("ExclusiveStartWidgetArn"), Output: withText("LastEvaluatedWidgetArn")},
		After:     "readWidgets",
	}
	if err := bindPaging(binding, config.Pos{}); err != nil {
		t.Fatal(err)
	}
	if got := binding.Paging; got == nil || got.InputToken != "ExclusiveStartWidgetArn" || got.OutputToken != "LastEvaluatedWidgetArn" {
		t.Errorf("the paging is %+v", got)
	}
}

func TestAListInAWrapperFollowsTheTokenBesideIt(t *testing.T) {
	text := func(name string) *model.Member {
		return &model.Member{Name: name, Pointer: true, Shape: &model.Shape{Kind: model.String}}
	}
	of := func(members ...*model.Member) *model.Shape { return &model.Shape{Kind: model.Struct, Members: members} }
	items := &model.Member{Name: "Items", Shape: &model.Shape{Kind: model.List, Elem: of(text("Id"))}}
	// The reply's Marker only repeats the request's.
	output := of(&model.Member{Name: "WidgetList", Pointer: true, Shape: of(items, text("Marker"), text("NextMarker"))})
	resource, err := sdkPath(output, "WidgetList.Items[]", config.Pos{})
	binding := &Binding{Operation: &model.Operation{Input: of(text("Marker")), Output: output}, Resource: &resource}
	if err := errors.Join(err, bindPaging(binding, config.Pos{})); err != nil {
		t.Fatal(err)
	}
	if got := binding.Paging; got == nil || got.InputToken != "Marker" || got.OutputToken != "WidgetList.NextMarker" {
		t.Errorf("the paging is %+v", got)
	}
}
