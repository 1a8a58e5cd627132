package output

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFilesWithNoMarker(t *testing.T) {
	dir := t.TempDir()
	request := func(text string) Request {
		return Request{Once: Files{"a/once": []byte(text), "empty": nil}, Edited: Files{"edited": []byte(text)}, Owned: []string{"."}}
	}
	holds := func(once, edited string) {
		t.Helper()
		for name, want := range map[string]string{"a/once": once, "edited": edited, "empty": ""} {
			if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != want {
				t.Errorf("%s holds %q, want %q: %v", name, got, want, err)
			}
		}
	}
	for _, text := range []string{"first", "second"} {
		if _, err := request(text).Write(dir); err != nil {
			t.Fatal(err)
		}
		holds("first", text)
	}

	failing := request("third")
	failing.Once["last"] = nil
	if _, err := failing.write(dir, func(root *os.Root, from, to string) error {
		if to == "last" {
			return errors.New("the disk is full")
		}
		return root.Rename(from, to)
	}); err == nil {
		t.Fatal("the write did not fail")
	}
	holds("first", "second")

	if _, err := (Request{Once: Files{"../outside": nil}}).Write(dir); err == nil {
		t.Error("a file outside the folder was accepted")
	}
}
