package kubeversion_test

import (
	"strings"
	"testing"

	"github.com/ackord/ackord/services/eks/internal/kubeversion"
)

func TestNext(t *testing.T) {
	for _, c := range []struct{ want, have, next, refusal string }{
		{want: "1.32", have: "1.31", next: "1.32"},
		{want: "1.34", have: "1.31", next: "1.32"},
		{want: "1.10", have: "1.9", next: "1.10"},
		{want: "1.4", have: "1.31", refusal: "never lowered"},
		{want: "1.32.1", have: "1.31", refusal: "a major and a minor version"},
		{want: "v1.32", have: "1.31", refusal: "a major and a minor version"},
		{want: "latest", have: "1.31", refusal: "a major and a minor version"},
	} {
		next, err := kubeversion.Next(c.want, c.have)
		if next != c.next || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %q, %v", c, next, err)
		}
	}
}
