package v1alpha1

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestScalar(t *testing.T) {
	for text, want := range map[string]Scalar{`"1.10"`: "1.10", `30`: "30", `-1`: "-1", `true`: "true", `null`: ""} {
		var got Scalar
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{`1.5`, `[]`, `{}`} {
		if err := json.Unmarshal([]byte(text), new(Scalar)); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%s: got the error %v", text, err)
		}
	}
}

func TestTagsKeepAnyForm(t *testing.T) {
	for _, text := range []string{`{"a":1.10}`, `[{"key":"a"}]`, `"malformed"`} {
		var tags Tags
		if err := json.Unmarshal([]byte(text), &tags); err != nil {
			t.Fatal(err)
		}
		if got, err := json.Marshal(tags); err != nil || string(got) != text {
			t.Errorf("%s came back as %s, %v", text, got, err)
		}
	}
	if got, err := json.Marshal([]*Tags{{}, NewTags(map[string]string{"a": "b"})}); err != nil || string(got) != `[null,{"a":"b"}]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDeepCopySharesNothing(t *testing.T) {
	const at = `"2020-01-01T00:00:00Z"`
	checkCopy[ResourceStatus](t, `{"ackResourceMetadata":{"arn":"a"},"conditions":[{"lastTransitionTime":`+at+`}],"observed":{"a":1},"published":["a"],
		"preview":{"changes":[{"from":"a","to":"b"}]},"substitutions":{"a":"b"},
		"ownership":{"identity":{"a":"b"},"intent":{"time":`+at+`},"createdAt":`+at+`,"fields":["a"],"tagKeys":["a"],"applied":{"a":"b"},"tasks":[{}],
			"filled":{"fields":{"a":"b"},"tags":{"a":"b"}}}}`)
	checkCopy[Reference](t, `{"from":{"name":"a"}}`)
	checkCopy[Substitution](t, `{"objectFieldRef":{"name":"a"},"configMapKeyRef":{"name":"b"}}`)
	checkCopy[Tags](t, `{"a":"b"}`)
}

func checkCopy[T any, P interface {
	*T
	DeepCopyInto(*T)
}](t *testing.T, text string) {
	var original, copied T
	if err := json.Unmarshal([]byte(text), &original); err != nil {
		t.Fatal(err)
	}
	P(&original).DeepCopyInto(&copied)
	if !reflect.DeepEqual(original, copied) {
		t.Fatalf("the copy of %+v is %+v", original, copied)
	}
	checkApart(t, reflect.TypeFor[T]().Name(), reflect.ValueOf(original), reflect.ValueOf(copied))
}

// checkApart fails on a nil too, so that a new field cannot go untested.
func checkApart(t *testing.T, path string, a, b reflect.Value) {
	kind := a.Kind()
	if (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && a.Pointer() == b.Pointer() {
		t.Errorf("%s is shared, or missing from the sample", path)
		return
	}
	switch {
	case kind == reflect.Pointer:
		checkApart(t, path, a.Elem(), b.Elem())
	case kind == reflect.Slice:
		checkApart(t, path+"[]", a.Index(0), b.Index(0))
	case kind == reflect.Struct && a.Type() != reflect.TypeFor[time.Time]():
		for i := range a.NumField() {
			checkApart(t, path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))
		}
	}
}
