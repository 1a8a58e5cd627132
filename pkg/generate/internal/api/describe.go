package api

import (
	"cmp"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

const (
	// summaryLength keeps the largest CRDs under the 256 KiB that kubectl apply can store.
	summaryLength = 500
	maxValues     = 25
)

// Summary returns the first paragraphs of AWS's documentation.
func Summary(doc string) string {
	var kept []string
	length := 0
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		if length += len(paragraph); length > summaryLength && len(kept) > 0 {
			break
		}
		kept = append(kept, paragraph)
	}
	// A paragraph that introduces a list is no use without it.
	if last := len(kept) - 1; last > 0 && strings.HasSuffix(kept[last], ":") {
		kept = kept[:last]
	}
	return strings.Join(kept, "\n\n")
}

// Describe returns a field's description. Values and limits grow over time, so they are
// described here and not enforced by the CRD.
func Describe(member *model.Member) string {
	shape := member.Shape
	for shape.Elem != nil {
		shape = shape.Elem
	}
	paragraphs := []string{cmp.Or(Summary(member.Doc), Summary(shape.Doc), "AWS's "+member.Name+".")}
	if count := len(shape.Values); count > 0 && count <= maxValues {
		paragraphs = append(paragraphs, "Known values: "+strings.Join(shape.Values, ", ")+".")
	}
	if member.Limits != "" {
		paragraphs = append(paragraphs, member.Limits)
	}
	return strings.Join(paragraphs, "\n\n")
}

// DescribeKey finds what the documentation of a map of attributes says of one key.
func DescribeKey(doc, key string) string {
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(paragraph), "- "+key+" "); ok {
			return strings.TrimLeft(rest, "–-: ")
		}
	}
	return ""
}
