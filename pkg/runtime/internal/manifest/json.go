package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
)

// jsonStart matches text that was meant as JSON rather than as YAML in braces.
var jsonStart = regexp.MustCompile(`^\s*\{\s*"`)

// parseJSON returns the values of a stream, up to the first error.
func parseJSON(text []byte, firstLine int) ([]document, error) {
	var found []document
	values := json.NewDecoder(bytes.NewReader(text))
	tokens := &jsonOutliner{text: text, line: firstLine, decoder: json.NewDecoder(bytes.NewReader(text))}
	tokens.decoder.UseNumber()
	for {
		var raw json.RawMessage
		var syntax *json.SyntaxError
		start := int(values.InputOffset())
		switch err := values.Decode(&raw); {
		case errors.Is(err, io.EOF):
			return found, nil
		case errors.As(err, &syntax) && errors.As(json.Unmarshal(text[start:], &raw), &syntax):
			// Unlike a stream's, this offset is exact.
			return found, at(firstLine-1+lineAt(text, start+int(syntax.Offset)-1), "invalid JSON: %s", nesting(syntax))
		case err != nil:
			return found, at(firstLine-1+lineAt(text, len(bytes.TrimRight(text, " \t\n"))), "invalid JSON: %v", err)
		}
		shape, err := tokens.value(1)
		if err != nil {
			return found, err
		}
		found = append(found, document{raw, shape})
	}
}

// jsonOutliner finds the lines of valid JSON.
type jsonOutliner struct {
	text    []byte
	decoder *json.Decoder
	// offset and line are those of the last token's end.
	offset, line int
}

func (j *jsonOutliner) token() (json.Token, error) {
	token, err := j.decoder.Token()
	end := int(j.decoder.InputOffset())
	j.line += bytes.Count(j.text[j.offset:end], []byte("\n"))
	j.offset = end
	return token, err
}

func (j *jsonOutliner) value(depth int) (*outline, error) {
	token, err := j.token()
	shape := &outline{line: j.line}
	if _, opens := token.(json.Delim); !opens {
		return shape, err
	}
	if depth > MaxDepth {
		return nil, at(j.line, "%s", tooDeep)
	}
	if token == json.Delim('{') {
		shape.fields = map[string]field{}
	}
	for j.decoder.More() {
		var key string
		if shape.fields != nil {
			if token, err = j.token(); err != nil {
				return nil, err
			}
			key, _ = token.(string)
			if earlier, ok := shape.fields[key]; ok {
				return nil, repeatedKey(key, j.line, earlier.line)
			}
		}
		keyLine := j.line
		child, err := j.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if shape.fields != nil {
			shape.fields[key] = field{keyLine, child}
		} else {
			shape.items = append(shape.items, child)
		}
	}
	_, err = j.token()
	return shape, err
}
