package iampolicy

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func TestAnObserveOnlyKindIsGrantedOnlyReads(t *testing.T) {
	bin := &bind.Kind{
		Name: "Bin", ObserveOnly: "it is in doubt", Read: binding("InspectBin"), Create: binding("MakeBin"),
		Tagging: &bind.Tagging{AtCreate: true, Read: binding("ShowTags"), Add: binding("Tag")},
		Spec:    &api.Struct{Fields: []*api.Field{{Go: "ServiceRoleARN", Type: api.Text}}},
	}
	lid := &bind.Kind{Name: "Lid", Read: binding("GetLid"), Create: binding("CreateLid"), Spec: &api.Struct{}}
	all := map[*bind.Kind][]string{
		bin: {"InspectBin", "ShowTags", "MakeBin", "DeleteBin", "Paint", "Tag"}, lid: {"CreateLid", "GetLid", "Paint"},
	}
	for _, c := range []struct {
		kinds []*bind.Kind
		want  []string
	}{
		{[]*bind.Kind{bin}, []string{"toys:InspectBin", "toys:ShowTags"}},
		{[]*bind.Kind{bin, lid}, []string{"toys:CreateLid", "toys:GetLid", "toys:InspectBin", "toys:Paint", "toys:ShowTags"}},
	} {
		calls := map[*bind.Kind][]string{}
		for _, kind := range c.kinds {
			calls[kind] = all[kind]
		}
		service := &bind.Service{Model: &model.Service{Package: "toys", ARNNamespace: "toys"}, Kinds: c.kinds}
		files, err := Render(fstest.MapFS{}, service, calls)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range statementsOf(t, files["full.json"]) {
			if got = append(got, s.Action...); len(s.Action) == 0 {
				t.Errorf("the statement %s has no action", s.Sid)
			}
		}
		if !slices.Equal(without(sortedSet(got), driftFeed.Action), c.want) || files["owned.json"] != nil {
			t.Errorf("got %q, want %q and no owned.json", got, c.want)
		}
	}
}
