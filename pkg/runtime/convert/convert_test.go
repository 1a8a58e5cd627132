package convert_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNilPassesThrough(t *testing.T) {
	equal(t, convert.Ptr(nil, strconv.Itoa), nil)
	equal(t, convert.Slice(nil, strconv.Itoa), nil)
	equal(t, convert.Map(nil, strconv.Itoa), nil)
	equal(t, convert.ListOf[int](nil), nil)
	equal(t, convert.Head[int](nil), nil)
	equal(t, convert.Lookup[int](nil, "a"), nil)
	equal(t, convert.Pluck(nil, convert.NonZero[int]), nil)
	equal(t, convert.FromEntries(nil, func(key, _ string) string { return key }), nil)
	equal(t, convert.Value[int](nil), 0)
	equal(t, convert.NonZero(""), nil)
}

func TestEmptyAndZeroAreValues(t *testing.T) {
	equal(t, convert.Ptr(new(0), strconv.Itoa), new("0"))
	equal(t, convert.Slice([]int{}, strconv.Itoa), []string{})
	equal(t, convert.Map(map[string]int{}, strconv.Itoa), map[string]string{})
	equal(t, convert.ListOf(new("")), []string{""})
	equal(t, convert.Lookup(map[string]string{"a": ""}, "a"), new(""))
}

func TestLists(t *testing.T) {
	items := []int{3, 0, 1}
	equal(t, convert.Slice(items, strconv.Itoa), []string{"3", "0", "1"})
	equal(t, convert.Head(items), new(3))
	equal(t, convert.Pluck(items, convert.NonZero), []int{3, 1})
	equal(t, convert.Where(items, func(item int) bool { return item < 2 }), []int{0, 1})
	equal(t, items, []int{3, 0, 1})
}

func TestEntries(t *testing.T) {
	entries := map[string]string{"b": "2", "a": "", "c": "3"}
	items := convert.FromEntries(entries, func(key, value string) [2]*string { return [2]*string{&key, convert.NonZero(value)} })
	equal(t, items, [][2]*string{{new("a"), nil}, {new("b"), new("2")}, {new("c"), new("3")}})
	equal(t, convert.ToEntries(items, func(item [2]*string) (_, _ *string) { return item[0], item[1] }), entries)
	equal(t, convert.Map(map[string]int{"a": 1}, strconv.Itoa), map[string]string{"a": "1"})

	key, value := convert.OnlyEntry(map[string]string{"a": "1"})
	equal(t, key+value, "a1")
}

func TestHoldersAreMadeOnceAndOnlyForAValue(t *testing.T) {
	var values map[string]int
	convert.Put(&values, "unset", nil)
	equal(t, values, nil)
	convert.Put(&values, "a", new(0))
	convert.Put(&values, "b", new(2))
	equal(t, values, map[string]int{"a": 0, "b": 2})

	type point struct{ X, Y int }
	var one *point
	convert.Ensure(&one).X = 1
	convert.Ensure(&one).Y = 2
	equal(t, one, &point{1, 2})

	var list []point
	convert.EnsureItem(&list).X = 1
	convert.EnsureItem(&list).Y = 2
	equal(t, list, []point{{1, 2}})
}

func TestMatching(t *testing.T) {
	a, b := new("a"), new("b")
	equal(t, []bool{convert.Fits(nil, a), convert.Fits(a, new("a")), convert.Fits(a, b), convert.Fits(a, nil)}, []bool{true, true, false, false})
	equal(t, []bool{convert.OneOf(a, "b", "a"), convert.OneOf(a, "b"), convert.OneOf(nil, "")}, []bool{true, false, false})
}

func TestTimeReachesAWSInUTC(t *testing.T) {
	local := time.Date(2030, 1, 1, 0, 30, 0, 0, time.FixedZone("", 3600))
	equal(t, convert.TimeToSDK(convert.TimeFromSDK(local)).Format(time.RFC3339), "2029-12-31T23:30:00Z")
}
