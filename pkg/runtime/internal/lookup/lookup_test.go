package lookup

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	aws "github.com/ackord/ackord/pkg/runtime/internal/awsop/awsoptest"
)

func TestAnswersLastUntilAWriteOrTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache Cache
		client := aws.New(func(operation string) bool { return operation == aws.Read }, cache.Install)
		ctx, asked := cache.Use(t.Context(), "role"), 0
		want := func(ctx context.Context, when, question, want string) {
			t.Helper()
			got, err := Get(ctx, question, func() (string, error) { asked++; return strconv.Itoa(asked), nil })
			if got != want || err != nil {
				t.Fatalf("%s: got answer %q, %v; want %q", when, got, err, want)
			}
		}
		want(ctx, "at first", "a", "1")
		if err := client.Read(ctx); err != nil {
			t.Fatal(err)
		}
		time.Sleep(lifetime - time.Second)
		want(ctx, "after a read", "a", "1")
		want(ctx, "another question", "b", "2")
		want(cache.Use(ctx, "other"), "another role", "a", "3")
		want(t.Context(), "with no cache", "a", "4")
		time.Sleep(time.Second)
		want(ctx, "too late", "a", "5")
		if client.Write(ctx) == nil {
			t.Fatal("the write was to fail")
		}
		want(ctx, "after a write", "a", "6")

		_, _ = Get(ctx, "c", func() (string, error) { return "", nil })
		_, _ = Get(ctx, "c", func() (string, error) { return "partial", errors.New("failed") })
		_, _ = Get(ctx, "c", func() (string, error) { _ = client.Write(ctx); return "from before the write", nil })
		want(ctx, "after nothing, an error and an overtaken answer", "c", "7")
	})
}
