package logs

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestRecordsAreShownAsKubectlAsks(t *testing.T) {
	at, long := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), strings.Repeat("x", 3*longestText)
	records := slices.Concat(Encode(at, []byte(long+"\n\nb")), Encode(at.Add(time.Second), []byte("c\nd")))
	for _, c := range []struct {
		view    View
		records []byte
		want    string
	}{
		{View{}, records, long + "\n\nbc\nd"},
		{View{}, LastLines(records, 0), ""},
		{View{}, LastLines(records, 3), "\nbc\nd"},
		{View{}, LastBytes(records, 40), "[ackord: earlier output was not kept]\nd"},
		{View{LimitBytes: 2}, records, "xx"},
		{View{Since: at.Add(time.Second)}, records, "c\nd"},
		{View{Timestamps: true}, LastLines(records, 2),
			"2030-01-01T00:00:00.000000000Z bc\n2030-01-01T00:00:01.000000000Z d"},
	} {
		var got strings.Builder
		if err := c.view.Render(&got, bytes.NewReader(c.records)); err != nil || got.String() != c.want {
			t.Errorf("got %.80q, %v; want %.80q", got.String(), err, c.want)
		}
	}
}

func TestAFileKeepsItsLastTwoSegments(t *testing.T) {
	file := NewFile(t.TempDir(), 1)
	defer file.Discard()
	for i := range 5 {
		fmt.Fprintln(file, i)
	}
	file.Finish()
	var records, got bytes.Buffer
	if err := file.Copy(t.Context(), &records, bytes.Clone, true); err != nil {
		t.Fatal(err)
	}
	if err := (View{}).Render(&got, &records); err != nil || got.String() != "3\n4\n" {
		t.Errorf("got %q, %v", got.String(), err)
	}
}
