package manifest

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	nodes "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

const unrendered = "this is a template, not yet a manifest: " + renderChart

var (
	yamlPrefix    = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	// ofGrammar matches the problems that the libraries report with lines counted from 0. All others count from 1.
	ofGrammar = regexp.MustCompile(`^(did not find expected (key|node content|'-' indicator|',' or|<)|` +
		`found (undefined tag|duplicate %|incompatible))`)
	// leftOpen matches those that show only some lines after the mistake.
	leftOpen     = regexp.MustCompile(`^(could not find expected ':'|found unexpected (end of stream|document))`)
	notClosed    = regexp.MustCompile(`^did not find expected ',' or`)
	templateLine = regexp.MustCompile(`^[^#"']*\{\{`)
	tabbedLine   = regexp.MustCompile(`^ *\t`)
)

// syntaxError finds the line of a YAML error. Of the two libraries, one names where the broken construct began and the
// other where it broke. Neither names a first line, so they are asked again with a blank one in front.
func syntaxError(text []byte, firstLine int, err error) error {
	if nesting(err) == tooDeep {
		line, _ := located(err)
		return at(firstLine-1+max(line, 1), "%s", tooDeep)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	padded := append([]byte("\n"), text...)
	began, problem := located(nodes.Unmarshal(padded, &nodes.Node{}))
	began--
	line := began
	if !leftOpen.MatchString(problem) {
		if broke, same := located(yaml.Unmarshal(padded, &struct{}{})); same == problem {
			line = broke - 1
		}
	}
	if anchor := unknownAnchor.FindStringSubmatch(problem); anchor != nil {
		alias := regexp.MustCompile(`^([^#]*[\s\[{,])?\*` + regexp.QuoteMeta(anchor[1]) + `([^\w-]|$)`)
		line = 1 + slices.IndexFunc(lines, alias.MatchString)
		problem = "no anchor " + quote(anchor[1]) + " comes before this alias in its document"
	} else if line < 0 {
		line = 1 + slices.IndexFunc(lines, func(s string) bool { return strings.ContainsFunc(s, notInYAML) })
	}
	line = min(max(line, 1), len(lines))
	if template := slices.IndexFunc(lines[:line], templateLine.MatchString); template >= 0 &&
		(template == 0 || template+1 >= began) {
		return at(firstLine+template, "%s", unrendered)
	}
	switch {
	case tabbedLine.MatchString(lines[line-1]):
		problem = "a tab indents this line; YAML takes only spaces"
	case notClosed.MatchString(problem) && began != line:
		problem += " for the bracket at line " + strconv.Itoa(firstLine-1+began)
	case problem == "found unexpected end of stream":
		problem = "a quote is not closed"
	}
	return at(firstLine-1+line, "invalid YAML: %s", problem)
}

// located splits a library's error into its line, counted from 1, and the problem. The line is 0 if it names none.
func located(err error) (int, string) {
	if err == nil {
		return 0, ""
	}
	message := strings.TrimPrefix(err.Error(), "error converting YAML to JSON: ")
	prefix := yamlPrefix.FindStringSubmatch(message)
	if prefix == nil {
		return 0, message
	}
	problem := message[len(prefix[0]):]
	line, _ := strconv.Atoi(prefix[1])
	if line > 0 && ofGrammar.MatchString(problem) {
		line++
	}
	return line, problem
}

// lineAfter returns the line of what follows a document's end, from the error of reading on.
func lineAfter(text []byte, err error) int {
	line, _ := located(err)
	return min(max(line, 1), lineAt(text, len(bytes.TrimRight(text, "\n"))))
}

// notInYAML reports the characters that JSON may hold and YAML may not.
func notInYAML(r rune) bool { return r >= 0x7F && r <= 0x9F && r != 0x85 || r == 0xFFFE || r == 0xFFFF }
