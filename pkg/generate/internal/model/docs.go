package model

import (
	"go/ast"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// apiDocs is a docs-2.json file. Refs are keyed "Struct$member", under the member's shape.
type apiDocs struct {
	Operations map[string]string `json:"operations"`
	Shapes     map[string]struct {
		Base string            `json:"base"`
		Refs map[string]string `json:"refs"`
	} `json:"shapes"`
}

// paragraphs collects text with each paragraph on one line.
type paragraphs []string

func (p *paragraphs) add(text string) {
	if text = strings.Join(strings.Fields(text), " "); text != "" {
		*p = append(*p, text)
	}
}

func (p paragraphs) String() string { return strings.Join(p, "\n\n") }

func htmlToText(source string) string {
	if source == "" {
		return ""
	}
	var (
		out    paragraphs
		text   strings.Builder
		bullet string
	)
	flush := func() {
		if strings.TrimSpace(text.String()) != "" {
			out.add(bullet + text.String())
			bullet = ""
		}
		text.Reset()
	}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
			continue
		}
		switch tag, _ := tokens.TagName(); string(tag) {
		case "li":
			flush()
			if bullet = ""; kind == html.StartTagToken {
				bullet = "- "
			}
		case "p", "br", "ul", "ol", "dt", "dd", "note", "important", "fullname":
			flush()
		}
	}
	flush()
	return out.String()
}

var (
	linkDefinition = regexp.MustCompile(`(?m)^\[(.+)\]: \S+://.*$`)
	link           = regexp.MustCompile(`\[([^\[\]]+)\](\w*)`)
)

// comment is a doc comment of the SDK, apart from the markers that its generator adds.
type comment struct {
	text                 string
	required, deprecated bool
}

func readComment(group *ast.CommentGroup) comment {
	source := group.Text()
	source, _, _ = strings.Cut(source, "The following types satisfy this interface:")
	links := map[string]bool{}
	if strings.Contains(source, "]: ") {
		for _, match := range linkDefinition.FindAllStringSubmatch(source, -1) {
			links[strings.TrimSpace(match[1])] = true
		}
		source = linkDefinition.ReplaceAllString(source, "")
	}
	var (
		c   comment
		out paragraphs
	)
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(source, "\n  - ", "\n\n- "), "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		if paragraph == "This member is required." {
			c.required = true
			continue
		}
		c.deprecated = c.deprecated || strings.HasPrefix(paragraph, "Deprecated:")
		out.add(unlink(strings.TrimPrefix(paragraph, "# "), links))
	}
	c.text = out.String()
	return c
}

// unlink drops the brackets of links. The SDK often loses the space after a
// link, and repeats the text of one that was set as code.
func unlink(paragraph string, links map[string]bool) string {
	if len(links) == 0 {
		return paragraph
	}
	return link.ReplaceAllStringFunc(paragraph, func(match string) string {
		text, next, _ := strings.Cut(match[1:], "]")
		switch {
		case !links[strings.TrimSpace(text)]:
			return match
		case next == "" || next == strings.TrimSpace(text):
			return text
		}
		return text + " " + next
	})
}
