package v1alpha1

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

// Tags holds tags as the user wrote them: a map, or a list of keys and values.
// The API server cannot validate both forms, so decoding never fails.
type Tags struct {
	// Raw is the JSON text.
	Raw []byte `json:"-"`
}

// NewTags returns tags in their map form.
func NewTags(tags map[string]string) *Tags {
	raw, _ := json.Marshal(tags) // A map of strings always encodes.
	return &Tags{Raw: raw}
}

// MarshalJSON implements json.Marshaler.
func (t Tags) MarshalJSON() ([]byte, error) {
	if len(t.Raw) == 0 {
		return []byte("null"), nil
	}
	return t.Raw, nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Tags) UnmarshalJSON(data []byte) error {
	t.Raw = bytes.Clone(data)
	return nil
}

// Scalar is text that holds an integer or a boolean, and so may be written without quotes.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	text := string(data)
	if _, err := strconv.ParseInt(text, 10, 64); err == nil || text == "true" || text == "false" {
		*s = Scalar(text)
		return nil
	}
	if err := json.Unmarshal(data, (*string)(s)); err != nil {
		return fmt.Errorf("%s is not a string, an integer or a boolean", text)
	}
	return nil
}
