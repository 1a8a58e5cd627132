package policy_test

import (
	"context"
	"errors"
	"maps"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/ackord/ackord/services/iam/internal/policy"
)

func TestDecode(t *testing.T) {
	for text, want := range map[string]string{
		"%7B%22a%22%3A%20%22b+c%2541%22%7D": `{"a": "b+c%41"}`,
		`{"a": "%41"}`:                      `{"a": "%41"}`,
		"%zz":                               "%zz",
	} {
		if got := *policy.Decode(&text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if policy.Decode(nil) != nil {
		t.Error("no document became one")
	}
}

type pages [][]string

func (p *pages) HasMorePages() bool { return len(*p) > 0 }

func (p *pages) NextPage(context.Context, ...func(*iam.Options)) (*[]string, error) {
	page := (*p)[0]
	*p = (*p)[1:]
	return &page, nil
}

func TestReadInline(t *testing.T) {
	throttled := errors.New("throttled")
	read := func(list pages) (map[string]string, error) {
		return policy.ReadInline(t.Context(), &list, func(page *[]string) []string { return *page }, func(name *string) (*string, error) {
			return new("%7B" + *name), map[string]error{"gone": &types.NoSuchEntityException{}, "slow": throttled}[*name]
		})
	}
	if got, err := read(pages{{"a", "gone"}, {"b"}}); err != nil || !maps.Equal(got, map[string]string{"a": "{a", "b": "{b"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := read(pages{{"a", "slow"}}); !errors.Is(err, throttled) {
		t.Errorf("a failed read gave %v, %v", got, err)
	}
}
