package tree

import (
	"slices"
	"strings"
	"testing"
)

func TestPath(t *testing.T) {
	for _, c := range []struct {
		path, top, parent Path
		name              string
	}{
		{"spec.a", "spec.a", "spec", "a"},
		{"spec.a.b", "spec.a", "spec.a", "b"},
		{"spec.a[].b", "spec.a", "spec.a[]", "b"},
		{"status.a{}", "status.a", "status", "a{}"},
	} {
		if parent, name := c.path.Split(); c.path.Top() != c.top || parent != c.parent || name != c.name || parent.Child(name) != c.path {
			t.Errorf("%s: top %s, parent %s, name %s", c.path, c.path.Top(), parent, name)
		}
	}
	for path, want := range map[Path]bool{"spec.a": true, "spec.a.b": true, "spec.a[]": true, "spec.a{}": true, "spec.ab": false, "spec": false} {
		if path.Within("spec.a") != want {
			t.Errorf("%s within spec.a: want %v", path, want)
		}
	}
}

func TestEditsLeaveTheOriginal(t *testing.T) {
	const original = `{"a":{"b":{"c":"x"}},"l":[{"k":"x"},{}],"m":{"p.q":"x"}}`
	upper := func(v Value) Value { return String(strings.ToUpper(v.Text())) }
	drop := func(Value) Value { return Value{} }
	v := MustParse(original)
	for name, c := range map[string]struct {
		got  Value
		want string
	}{
		"With makes parents":         {v.With("n.o", String("y")).Field("n"), `{"o":"y"}`},
		"With absent keeps parents":  {v.With("a.b.c", Value{}).Field("a"), `{"b":{}}`},
		"With absent makes nothing":  {v.With("n.o", Value{}), original},
		"Without prunes parents":     {v.Without("a.b.c").Field("a"), `null`},
		"Without what is not there":  {v.Without("a.b.z"), original},
		"Update in a list":           {v.Update("l[].k", upper).Field("l"), `[{"k":"X"},{}]`},
		"Update under a dotted key":  {v.Update("m{}", upper).Field("m"), `{"p.q":"X"}`},
		"Update drops items":         {v.Update("l[]", drop).Field("l"), `[]`},
		"Update of the wrong shape":  {v.Update("a[].b", upper).Update("a.b.c.d", upper), original},
		"Select skips missing parts": {List(v.Select("l[].k")...), `["x"]`},
	} {
		if c.got.JSON() != c.want {
			t.Errorf("%s: got %s, want %s", name, c.got.JSON(), c.want)
		}
	}
	if v.JSON() != original || !slices.Equal(v.Strings(), []string{"x", "x", "x"}) {
		t.Errorf("the original is now %s, with the strings %q", v.JSON(), v.Strings())
	}
}

func TestValue(t *testing.T) {
	for _, c := range []struct {
		json, text   string
		exists, zero bool
	}{
		{`null`, "", false, true},
		{`""`, "", true, true},
		{`0`, "0", true, true},
		{`false`, "false", true, true},
		{`[]`, "[]", true, true},
		{`{"a":{"b":0}}`, `{"a":{"b":0}}`, true, true},
		{`[0]`, "[0]", true, false},
		{`"<a>"`, "<a>", true, false},
		{`9007199254740993`, "9007199254740993", true, false},
	} {
		if v := MustParse(c.json); v.Text() != c.text || v.Exists() != c.exists || v.IsZero() != c.zero {
			t.Errorf("%s: text %q, exists %v, zero %v", c.json, v.Text(), v.Exists(), v.IsZero())
		}
	}
	if digest := MustParse(`{"a":1,"b":2}`).Digest(); digest != MustParse(`{"b":2,"a":1}`).Digest() || digest == MustParse(`{"a":1}`).Digest() {
		t.Error("a digest must follow the value, and not the order of keys")
	}
}

func TestDecode(t *testing.T) {
	type spec struct {
		Size int64 `json:"size"`
	}
	v := MustParse(`{"size":3,"Size":4}`)
	if got, err := Decode[spec](v); err != nil || got.Size != 3 {
		t.Errorf("Decode: %v, %v", got, err)
	}
	if _, err := DecodeStrict[spec](v); err == nil || !strings.Contains(err.Error(), `"Size"`) {
		t.Errorf("DecodeStrict: %v", err)
	}
	if got, err := Encode(spec{3}); err != nil || !got.Equal(MustParse(`{"size":3}`)) {
		t.Errorf("Encode: %s, %v", got.JSON(), err)
	}
}
