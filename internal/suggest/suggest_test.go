package suggest

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := []string{"sqs", "sns", "ecr", "s3", "dynamodb", "deletion-policy", "QueueName"}
	reversed := slices.Clone(candidates)
	slices.Reverse(reversed)
	for word, want := range map[string]string{
		"sqs":            "sqs",
		"SQS":            "sqs",
		"sqss":           "sqs",
		"erc":            "ecr",
		"sxs":            "sns", // a tie goes to the first in the alphabet
		"dynamo":         "dynamodb",
		"deleton_policy": "deletion-policy",
		"queuename":      "QueueName",
		"iam":            "",
		"s9":             "",
		"kubernetes":     "",
		"":               "",
	} {
		for _, list := range [][]string{candidates, reversed} {
			if got, ok := Nearest(word, list); got != want || ok != (want != "") {
				t.Errorf("Nearest(%q, %q) = %q, %v; want %q", word, list, got, ok, want)
			}
		}
	}
}

func TestHint(t *testing.T) {
	if got, want := Hint("sqz", []string{"sqs"}), `; did you mean "sqs"?`; got != want {
		t.Errorf("Hint = %q, want %q", got, want)
	}
	if got := Hint("sqz", nil); got != "" {
		t.Errorf("Hint without candidates = %q", got)
	}
}
