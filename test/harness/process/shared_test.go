package process

import (
	"errors"
	"testing"
)

func TestOnlyASuccessIsSharedAndOnlyUnderItsKey(t *testing.T) {
	folder := t.TempDir()
	if _, err := onceIn(folder, "a", func() ([]byte, error) { return nil, errors.New("failed") }); err == nil {
		t.Error("the failure is lost")
	}
	for _, step := range []struct{ key, gives, want string }{{"a", "1", "1"}, {"a", "2", "1"}, {"b", "3", "3"}} {
		got, err := onceIn(folder, step.key, func() ([]byte, error) { return []byte(step.gives), nil })
		if err != nil || string(got) != step.want {
			t.Errorf("%+v: got %q, %v", step, got, err)
		}
	}
}
