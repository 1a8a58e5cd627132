package model

import (
	"bytes"
	"encoding/json"
)

// smithyModel is a file in Smithy's JSON AST, version 1 or 2. Shapes are keyed "namespace#Name".
type smithyModel struct {
	Shapes map[string]*smithyShape `json:"shapes"`
}

type smithyShape struct {
	Type   string       `json:"type"`
	Traits smithyTraits `json:"traits"`
	Mixins []smithyRef  `json:"mixins"`

	Members map[string]smithyRef `json:"members"`
	Member  smithyRef            `json:"member"`
	Key     smithyRef            `json:"key"`
	Value   smithyRef            `json:"value"`

	// Of an operation. A service's errors belong to all its operations.
	Input  smithyRef   `json:"input"`
	Output smithyRef   `json:"output"`
	Errors []smithyRef `json:"errors"`

	// Of a service or a resource.
	Operations           []smithyRef          `json:"operations"`
	CollectionOperations []smithyRef          `json:"collectionOperations"`
	Resources            []smithyRef          `json:"resources"`
	Rename               map[string]string    `json:"rename"`
	Identifiers          map[string]smithyRef `json:"identifiers"`
	Create               smithyRef            `json:"create"`
	Put                  smithyRef            `json:"put"`
	Read                 smithyRef            `json:"read"`
	Update               smithyRef            `json:"update"`
	Delete               smithyRef            `json:"delete"`
	List                 smithyRef            `json:"list"`
}

type smithyRef struct {
	Target string        `json:"target"`
	Traits *smithyTraits `json:"traits"`
}

func (r smithyRef) traits() smithyTraits {
	if r.Traits == nil {
		return smithyTraits{}
	}
	return *r.Traits
}

// mark is a trait that says all by being there.
type mark = *struct{}

type smithyTraits struct {
	Documentation    string       `json:"smithy.api#documentation"`
	Title            string       `json:"smithy.api#title"`
	Pattern          string       `json:"smithy.api#pattern"`
	Required         mark         `json:"smithy.api#required"`
	Sensitive        mark         `json:"smithy.api#sensitive"`
	Deprecated       mark         `json:"smithy.api#deprecated"`
	Streaming        mark         `json:"smithy.api#streaming"`
	IdempotencyToken mark         `json:"smithy.api#idempotencyToken"`
	Length           bounds       `json:"smithy.api#length"`
	Range            bounds       `json:"smithy.api#range"`
	HTTPError        int          `json:"smithy.api#httpError"`
	Paginated        *smithyPages `json:"smithy.api#paginated"`
	// EnumValue is a number in an intEnum.
	EnumValue json.RawMessage `json:"smithy.api#enumValue"`
	Enum      []struct {
		Value string `json:"value"`
	} `json:"smithy.api#enum"`
	Waitable map[string]struct {
		Acceptors []smithyAcceptor `json:"acceptors"`
	} `json:"smithy.waiters#waitable"`
	QueryError struct {
		Code   string `json:"code"`
		Status int    `json:"httpResponseCode"`
	} `json:"aws.protocols#awsQueryError"`
	Service struct {
		SDKID          string `json:"sdkId"`
		ARNNamespace   string `json:"arnNamespace"`
		EndpointPrefix string `json:"endpointPrefix"`
	} `json:"aws.api#service"`
	SigV4 struct {
		Name string `json:"name"`
	} `json:"aws.auth#sigv4"`
}

type smithyPages struct {
	InputToken  string `json:"inputToken"`
	OutputToken string `json:"outputToken"`
}

type smithyAcceptor struct {
	State   string `json:"state"`
	Matcher struct {
		Output *struct {
			Path       string `json:"path"`
			Expected   string `json:"expected"`
			Comparator string `json:"comparator"`
		} `json:"output"`
		Success   *bool  `json:"success"`
		ErrorType string `json:"errorType"`
	} `json:"matcher"`
}

// smithyOrder is the same file again, for the order of an enum's members, which a map loses.
type smithyOrder struct {
	Shapes map[string]struct {
		Members orderedKeys `json:"members"`
	} `json:"shapes"`
}

type orderedKeys []string

// UnmarshalJSON implements json.Unmarshaler.
func (k *orderedKeys) UnmarshalJSON(object []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); open != json.Delim('{') {
		return err
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		*k = append(*k, key)
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	return nil
}
