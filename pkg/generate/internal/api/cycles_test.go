package api

import (
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

func TestACycleIsCutAsLateAsItCanBe(t *testing.T) {
	test, negation, limit := &model.Shape{}, &model.Shape{}, &model.Shape{}
	not, limited := &model.Member{Name: "Not", Shape: negation}, &model.Member{Name: "Limit", Shape: limit}
	inner, text := &model.Member{Name: "Test", Shape: test}, &model.Member{Name: "Text", Shape: &model.Shape{}}
	test.Members = []*model.Member{not, limited, text}
	negation.Members, limit.Members = []*model.Member{inner}, []*model.Member{inner, text}
	for _, c := range []struct {
		holder *model.Shape
		member *model.Member
		want   bool
	}{{test, text, false}, {test, not, true}, {test, limited, false}, {limit, inner, true}, {negation, inner, true}} {
		if got := cutsCycle(c.holder, c.member); got != c.want {
			t.Errorf("%s: got %t", c.member.Name, got)
		}
	}
}
