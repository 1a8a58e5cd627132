package v1alpha1

import (
	"bytes"
	"encoding/json"
	"fmt"

	"sigs.k8s.io/yaml"
)

// A statement within a statement is an object or, as in ACK, a string that holds one in YAML or JSON.

// UnmarshalJSON takes an object or its text.
func (s *AndStatement) UnmarshalJSON(data []byte) error {
	type fields AndStatement
	return decodeNested("andStatement", data, (*fields)(s))
}

// UnmarshalJSON takes an object or its text.
func (s *OrStatement) UnmarshalJSON(data []byte) error {
	type fields OrStatement
	return decodeNested("orStatement", data, (*fields)(s))
}

// UnmarshalJSON takes an object or its text.
func (s *NotStatement) UnmarshalJSON(data []byte) error {
	type fields NotStatement
	return decodeNested("notStatement", data, (*fields)(s))
}

// UnmarshalJSON takes an object or its text.
func (s *Statement) UnmarshalJSON(data []byte) error {
	type fields Statement
	return decodeNested("statement", data, (*fields)(s))
}

// decodeNested ignores the case of keys, so that AWS's own JSON fits. It refuses an unknown key, since a rule without
// that part would match other requests.
func decodeNested[T any](name string, data []byte, into *T) (err error) {
	if text := ""; bytes.HasPrefix(data, []byte(`"`)) && json.Unmarshal(data, &text) == nil {
		data, err = yaml.YAMLToJSONStrict([]byte(text))
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
